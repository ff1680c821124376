// A stereo scene that is bound by its fragment shader, with and without foveation.
#include "screen.h"
#include "stereo_scene.h"
#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char usage[] =
	"usage: stereo [OPTION]... [FILE.png | /dev/fb0]\n"
	"  --regular      draw each eye in turn\n"
	"  --multiview    draw both eyes in one pass\n"
	"  --foveated     draw a coarse periphery and a sharp inset for each eye (the default)\n"
	"  --ratio R      the periphery's scale and the inset's size, from 0.1 to 1 (0.5)\n"
	"  --no-stencil   also shade what the merge does not read\n"
	"  --red          tint the inset\n"
	"  --multisample  take 4 samples of each pixel\n"
	"  --octaves N    how heavy the shader is, from 0 to 1000 (20)\n"
	"  --side PIXELS  of an eye, from 16 to 4096 (1024)\n"
	"  --frames N     how many to draw (100)\n";

static double number(const char *option, double low, double high) {
	char *end;
	double value = strtod(optarg, &end);
	if (*end || !(value >= low && value <= high)) {
		errx(2, "--%s takes a number from %g to %g, not \"%s\"", option, low, high, optarg);
	}
	return value;
}

static int read_options(struct stereo_scene *scene, int argc, char **argv) {
	static const struct option options[] = {{"regular", 0, NULL, STEREO_REGULAR},
		{"multiview", 0, NULL, STEREO_MULTIVIEW}, {"foveated", 0, NULL, STEREO_FOVEATED},
		{"ratio", 1, NULL, 'r'}, {"no-stencil", 0, NULL, 'n'}, {"red", 0, NULL, 't'},
		{"multisample", 0, NULL, 'm'}, {"side", 1, NULL, 's'}, {"frames", 1, NULL, 'f'},
		{"octaves", 1, NULL, 'o'}, {"help", 0, NULL, 'h'}, {0}};
	int frames = 100;
	for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
		if (option == 'h' || option == '?') {
			fputs(usage, option == 'h' ? stdout : stderr);
			exit(option == 'h' ? 0 : 2);
		}
		scene->mode = option <= STEREO_FOVEATED ? (enum stereo_mode)option : scene->mode;
		scene->ratio = option == 'r' ? number("ratio", 0.1, 1) : scene->ratio;
		scene->side = option == 's' ? (int)number("side", 16, 4096) : scene->side;
		scene->octaves = option == 'o' ? (int)number("octaves", 0, 1000) : scene->octaves;
		scene->samples = option == 'm' ? 4 : scene->samples;
		scene->stencil &= option != 'n';
		scene->red |= option == 't';
		frames = option == 'f' ? (int)number("frames", 1, 1e9) : frames;
	}
	if (optind + 1 < argc) {
		errx(2, "there is only one place to draw to");
	}
	return frames;
}

static double now(void) {
	struct timespec time;
	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
	struct stereo_scene scene = {
		STEREO_FOVEATED, .side = 1024, .ratio = 0.5, .stencil = true, .octaves = STEREO_OCTAVES};
	int frames = read_options(&scene, argc, argv);
	struct sgl_image screen = screen_open(argv[optind], 2 * scene.side, scene.side);
	scene.side = screen.width / 2 < screen.height ? screen.width / 2 : screen.height;
	struct sgl_gl *gl = sglCreateContext(
		&(struct sgl_options){.samples = scene.mode == STEREO_MULTIVIEW ? 0 : scene.samples});
	if (gl == NULL) {
		err(1, "softgl");
	}
	scene.screen = screen;
	stereo_scene_init(&scene);

	double since = now();
	for (int frame = 1, reported = 0; frame <= frames; frame++) {
		stereo_scene_draw(&scene, (float)frame / 60);
		if (glGetError() != GL_NO_ERROR) {
			errx(1, "%s", sglGetErrorMessage());
		}
		if (now() - since >= 1 || frame == frames) {
			printf("%.1f frames a second\n", (frame - reported) / (now() - since));
			fflush(stdout);
			since = now();
			reported = frame;
		}
	}
	sglDestroyContext(gl);
	screen_close(argv[optind], &screen);
	return 0;
}
