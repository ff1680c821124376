// usage: bench [--no-peer] [--pictures DIRECTORY] [SCENE]
// Times frames of a headset whose head never rests, beside llvmpipe.
#include "bench/headset/llvmpipe.h"
#include "support/expect.h"
#include "wlr/renderer.h"
#include <png.h>
#include <string.h>

enum {
	ROUNDS = 5,
	// A round follows the head's whole path. llvmpipe takes every fifth step of it.
	STEPS = 30,
	PEER_STRIDE = 5,
};

struct scene {
	const char *name, *profile;
	int width, height, screens;
	double zoom, inset;
	float sway, roll; // scales the head's path; degrees added to it
	bool flat, video;
};

static const struct scene scenes[] = {
	{"desk", "vive", 2880, 1600, 3, .zoom = 1, .inset = 0.5, .sway = 1},
	{"tracked", "vive", 2880, 1600, 3, .zoom = 1, .inset = 0.25, .sway = 1},
	{"close", "vive", 2880, 1600, 3, .zoom = 2.4, .inset = 0.5, .sway = 1},
	{"close-tracked", "vive", 2880, 1600, 3, .zoom = 2.4, .inset = 0.25, .sway = 1},
	{"far", "vive", 2880, 1600, 9, .zoom = 0.3, .inset = 0.5, .sway = 1, .flat = true},
	{"tilted", "vive", 2880, 1600, 3, .zoom = 1, .inset = 0.5, .sway = 1, .roll = 40},
	{"dk2", "dk2", 1080, 1920, 3, .zoom = 1, .inset = 0.5, .sway = 1},
	{"glasses", "xreal-air", 3840, 1080, 3, .zoom = 1, .inset = 0.5, .sway = 0.1F, .video = true},
};

enum entrant {
	FOVEATED,
	SHARP,
	LLVMPIPE,
	ENTRANTS
};

struct race {
	const struct scene *scene;
	struct rig *rig;
	struct peer *peer; // may be NULL
	const char *pictures; // likewise
	double rounds[ENTRANTS][ROUNDS]; // milliseconds a frame
	int64_t fragments[ENTRANTS];
};

static struct rig *create_rig(const struct scene *scene) {
	struct rig *rig = rig_create((struct rig_options){scene->profile, scene->width, scene->height,
		scene->screens, 1920, 1080, .level = getenv("FOVEA_SIMD")});
	rig->room.settings.zoom = scene->zoom;
	rig->room.settings.flat = scene->flat;
	rig->foveation.inset = scene->inset;
	struct random random = {1};
	for (int i = 0; i < scene->screens; i++) {
		image_fill_junk(&rig->sources[i].image, &random);
		rig_damage(rig, i, picture_box(&rig->pictures[i]));
	}
	return rig;
}

static void draw_step(struct race *race, enum entrant entrant, int step) {
	const struct scene *scene = race->scene;
	float phase = 2 * GLM_PIf * (float)step / STEPS;
	race->rig->input.head.orientation = rig_orientation(25 * scene->sway * sinf(phase),
		4 * scene->sway * sinf(2 * phase), scene->roll + 3 * cosf(phase));
	if (entrant == LLVMPIPE) {
		peer_draw(race->peer, race->rig);
		return;
	}
	if (scene->video) {
		rig_damage(race->rig, scene->screens / 2, picture_box(race->rig->pictures));
	}
	rig_draw(race->rig);
	race->fragments[entrant] += race->rig->fragments;
}

static void write_picture(const struct race *race, enum entrant entrant) {
	const struct sgl_image *image =
		&race->rig->targets[(race->rig->frames - 1) % RIG_TARGETS].image;
	if (entrant == LLVMPIPE) {
		peer_read(image);
	}
	for (int i = 0; i < image->width * image->height; i++) {
		((uint32_t *)image->data)[i] |= SGL_OPAQUE;
	}
	char path[4096];
	snprintf(path, sizeof(path), "%s/%s-%s.png", race->pictures, race->scene->name,
		(const char *[]){"foveated", "sharp", "llvmpipe"}[entrant]);
	png_image png = {.version = PNG_IMAGE_VERSION,
		.width = image->width,
		.height = image->height,
		.format = PNG_FORMAT_BGRA,
		.flags = PNG_IMAGE_FLAG_FAST};
	expect_that(png_image_write_to_file(&png, path, 0, image->data, 0, NULL), "%s", png.message);
}

// The first frames find the caches full of another's data, and the swapchain out of date.
static void take_turn(struct race *race, enum entrant entrant, int round) {
	race->rig->foveation.mode = entrant == FOVEATED ? FOVEATION_ON : FOVEATION_OFF;
	rig_refresh(race->rig);
	int stride = entrant == LLVMPIPE ? PEER_STRIDE : 1;
	for (int step = entrant == LLVMPIPE ? -1 : -RIG_TARGETS; step < 0; step++) {
		draw_step(race, entrant, step);
	}
	race->fragments[entrant] = 0;
	int64_t start = now_ns();
	for (int step = 0; step < STEPS; step += stride) {
		draw_step(race, entrant, step);
	}
	race->rounds[entrant][round] = (double)(now_ns() - start) / 1e6 * stride / STEPS;
	if (race->pictures && round == 0) {
		draw_step(race, entrant, 2);
		write_picture(race, entrant);
	}
}

static int compare(const void *a, const void *b) {
	return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void run(const struct scene *scene, bool with_peer, const char *pictures) {
	struct race race = {scene, create_rig(scene), .pictures = pictures};
	race.peer = with_peer ? peer_create(race.rig) : NULL;
	for (int round = 0; round < ROUNDS; round++) {
		for (int entrant = 0; entrant < (with_peer ? ENTRANTS : LLVMPIPE); entrant++) {
			take_turn(&race, entrant, round);
		}
	}
	double medians[ENTRANTS];
	for (int i = 0; i < ENTRANTS; i++) {
		qsort(race.rounds[i], ROUNDS, sizeof(double), compare);
		medians[i] = race.rounds[i][ROUNDS / 2];
	}
	printf("%-14s %9.2f %9.2f %9.1f %9.1f %9.1f %9.2f %9.2f\n", scene->name, medians[FOVEATED],
		medians[SHARP], medians[LLVMPIPE], medians[LLVMPIPE] / medians[FOVEATED],
		medians[LLVMPIPE] / medians[SHARP], medians[SHARP] / medians[FOVEATED],
		(double)race.fragments[SHARP] / (double)race.fragments[FOVEATED]);
	fflush(stdout);
	if (race.peer) {
		peer_destroy(race.peer);
	}
	rig_destroy(race.rig);
}

int main(int argc, char **argv) {
	bool with_peer = true, found = false;
	const char *pictures = NULL, *name = NULL;
	for (int i = 1; i < argc; i++) {
		if (strcmp(argv[i], "--no-peer") == 0) {
			with_peer = false;
		} else if (strcmp(argv[i], "--pictures") == 0 && i + 1 < argc) {
			pictures = argv[++i];
		} else {
			name = argv[i];
		}
	}
	printf("%-14s %29s %19s %19s\n", "", "milliseconds a frame", "llvmpipe over", "sharp/foveated");
	printf("%-14s %9s %9s %9s %9s %9s %9s %9s\n", "scene", "foveated", "sharp", "llvmpipe",
		"foveated", "sharp", "time", "pixels");
	for (const struct scene *scene = scenes; scene < scenes + LENGTH(scenes); scene++) {
		if (name == NULL || strcmp(name, scene->name) == 0) {
			run(scene, with_peer, pictures);
			found = true;
		}
	}
	for (size_t i = 0; i < LENGTH(scenes) && !found; i++) {
		fprintf(stderr, "%s %s", i ? "," : "There is no such scene; there are", scenes[i].name);
	}
	if (!found) {
		fputc('\n', stderr);
	}
	return found ? EXIT_SUCCESS : EXIT_FAILURE;
}
