// usage: bench [SCENE | stereo | all [SIMD-LEVEL [FILE.png]]]
// softgl beside llvmpipe, in turns, each on all cores.
#include "bench/contender.h"
#include "bench/softgl/scenes.h"
#include "screen.h"
#include "stereo_scene.h"
#include "support/expect.h"

struct player {
	struct contender base;
	struct api gl;
	const struct gl_scene *scene;
	struct stereo_scene stereo;
	int count, frame;
};

static void draw_scene(struct contender *contender, const struct scene *unused, int target) {
	struct player *player = (struct player *)contender;
	struct api *gl = &player->gl;
	gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
	player->scene->draw(gl, player->count, player->frame++);
	api_resolve(gl);
	gl->Finish();
}

// The two must have drawn the same picture, bar edges.
static void expect_alike(struct player players[2]) {
	size_t size = (size_t)players->scene->width * players->scene->height * 4, different = 0;
	uint8_t *pixels = malloc(2 * size);
	expect(pixels);
	for (int i = 0; i < 2; i++) {
		players[i].frame = 0;
		draw_scene(&players[i].base, NULL, 0);
		api_read(&players[i].gl, pixels + i * size);
	}
	for (size_t i = 0; i < size; i++) {
		different += abs(pixels[i] - pixels[size + i]) > 8;
	}
	expect_that(different < size / 20, "%s: %zu bytes differ", players->scene->name, different);
	free(pixels);
}

static void race_scene(const struct gl_scene *scene, const struct api *llvmpipe,
	enum sgl_level level, const char *picture) {
	struct player players[2] = {{.gl = api_softgl(level, 0)}, {.gl = *llvmpipe}};
	for (struct player *player = players; player < players + 2; player++) {
		player->base.draw = draw_scene;
		player->scene = scene;
		api_begin(&player->gl, scene->width, scene->height, scene->samples);
		player->gl.ClearColor(0.1F, 0.1F, 0.2F, 1);
		player->count = scene->load(&player->gl);
	}
	expect_alike(players);
	race((struct contender *[]){&players[0].base, &players[1].base, NULL}, NULL, 0.4);
	double ours = players[0].base.milliseconds, theirs = players[1].base.milliseconds;
	printf(
		"%-15s %8.3f %9.3f %6.1f×  %s\n", scene->name, ours, theirs, theirs / ours, scene->content);
	screen_close(picture, &players[0].gl.image);
	api_end(&players[0].gl);
	api_end(&players[1].gl);
}

static void draw_stereo(struct contender *contender, const struct scene *unused, int target) {
	struct player *player = (struct player *)contender;
	sglMakeCurrent(player->gl.context);
	stereo_scene_draw(&player->stereo, (float)player->frame++ / 60);
	api_expect_no_error(&player->gl);
}

static void race_stereo(enum sgl_level level, int octaves) {
	static const char *const names[] = {"regular", "multiview", "foveated", "with stencil"};
	struct player players[LENGTH(names)];
	struct contender *contenders[LENGTH(names) + 1] = {0};
	for (size_t i = 0; i < LENGTH(names); i++) {
		players[i] = (struct player){.base.draw = draw_stereo,
			.gl = api_softgl(level, 0),
			.stereo = {i < STEREO_FOVEATED ? i : STEREO_FOVEATED, 1024, 0.5F, .stencil = i == 3,
				.octaves = octaves}};
		api_begin(&players[i].gl, 2048, 1024, 1);
		players[i].stereo.screen = players[i].gl.image;
		stereo_scene_init(&players[i].stereo);
		contenders[i] = &players[i].base;
	}
	race(contenders, NULL, 0.4);
	printf("\nstereo, two eyes of 1024×1024, ratio 0.5, %d octaves\n", octaves);
	for (size_t i = 0; i < LENGTH(names); i++) {
		double milliseconds = players[i].base.milliseconds;
		printf("%-15s %8.3f %16.1f×\n", names[i], milliseconds,
			players->base.milliseconds / milliseconds);
		api_end(&players[i].gl);
	}
}

int main(int argc, char **argv) {
	const char *name = argc > 1 ? argv[1] : "all";
	enum sgl_level level = sgl_level_best();
	expect_that(argc < 3 || (sgl_level_parse(argv[2], &level) && sgl_level_supported(level)),
		"this CPU has no level %s", argv[2]);
	struct api llvmpipe = api_llvmpipe();
	printf("Milliseconds a frame, on %s\n%-15s %8s %9s\n", sgl_level_name(level), "", "softgl",
		"llvmpipe");
	bool all = strcmp(name, "all") == 0, found = all || strcmp(name, "stereo") == 0;
	for (const struct gl_scene *scene = gl_scenes; scene->name; scene++) {
		if (all || strcmp(name, scene->name) == 0) {
			race_scene(scene, &llvmpipe, level, argc > 3 ? argv[3] : NULL);
			found = true;
		}
	}
	expect_that(found, "there is no scene %s", name);
	if (all || strcmp(name, "stereo") == 0) {
		race_stereo(level, STEREO_OCTAVES * 4);
		race_stereo(level, STEREO_OCTAVES);
	}
	return 0;
}
