// usage: test_against_llvmpipe COUNT [SCENE [FIRST-SEED]]
// Each channel must be within 2 of llvmpipe's, except on an edge: where llvmpipe's own value
// changes by more than that if the scene moves by a 32nd of a pixel.
#include "softgl/scenes.h"

enum {
	// Several tiles, with ragged ends.
	WIDTH = 151,
	HEIGHT = 133,
	BYTES = WIDTH * HEIGHT * 4,
	TOLERANCE = 2,
	// In a picture. The tip of a sliver can fall between all the moves.
	MAX_STRAYS = 1,
};

static void draw(struct api *gl, const struct scene_kind *kind, int seed, const float jitter[3],
	uint8_t pixels[BYTES]) {
	struct take take = {gl, {seed}, seed, kind->samples,
		.jitter = {jitter[0] / 16 / WIDTH, jitter[1] / 16 / HEIGHT, jitter[2] / 200}};
	api_begin(gl, WIDTH, HEIGHT, kind->samples);
	take_use(&take, PROGRAM_COLOR);
	take_clear(&take);
	kind->draw(&take);
	api_read(gl, pixels);
	api_end(gl);
}

static int difference(const uint8_t *a, const uint8_t *b, int pixel) {
	int most = 0;
	for (int i = 4 * pixel; i < 4 * pixel + 4; i++) {
		most = abs(a[i] - b[i]) > most ? abs(a[i] - b[i]) : most;
	}
	return most;
}

// Returns the number of pixels on edges.
static int check(struct api *llvmpipe, const struct scene_kind *kind, int seed, int *stray_count) {
	static uint8_t expected[BYTES], pixels[BYTES];
	bool on_edge[WIDTH * HEIGHT] = {0};
	int edge_count = 0;
	draw(llvmpipe, kind, seed, GLM_VEC3_ZERO, expected);
	for (int i = 0; i < 4; i++) {
		draw(llvmpipe, kind, seed, (vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i % 3 ? 1 : -1}, pixels);
		for (int j = 0; j < WIDTH * HEIGHT; j++) {
			edge_count += !on_edge[j] && difference(expected, pixels, j) > TOLERANCE;
			on_edge[j] |= difference(expected, pixels, j) > TOLERANCE;
		}
	}
	for (int level = 0; level <= (int)sgl_level_best(); level++) {
		struct api softgl = api_softgl(level, 3);
		draw(&softgl, kind, seed, GLM_VEC3_ZERO, pixels);
		int strays = 0;
		for (int i = 0; i < WIDTH * HEIGHT; i++) {
			strays += !on_edge[i] && difference(expected, pixels, i) > TOLERANCE;
			expect_that(strays <= MAX_STRAYS, "%s, seed %d, on %s: pixel %d,%d is off by %d",
				kind->name, seed, sgl_level_name(level), i % WIDTH, i / WIDTH,
				difference(expected, pixels, i));
		}
		*stray_count += strays;
	}
	return edge_count;
}

int main(int argc, char **argv) {
	expect(argc > 1);
	int count = atoi(argv[1]), first = argc > 3 ? atoi(argv[3]) : 0;
	struct api llvmpipe = api_llvmpipe();
	for (int list = 0; list < 2; list++) {
		for (const struct scene_kind *kind = list ? texture_scenes : shape_scenes; kind->name;
			kind++) {
			if (argc > 2 && strcmp(argv[2], kind->name) != 0) {
				continue;
			}
			double edges = 0;
			int strays = 0;
			for (int seed = first; seed < first + count; seed++) {
				edges += (double)check(&llvmpipe, kind, seed, &strays) / (WIDTH * HEIGHT) / count;
			}
			printf("%s: %.1f%% of the pixels compared, %d strays\n", kind->name, 100 * (1 - edges),
				strays);
			expect(edges < 0.25);
		}
	}
	return 0;
}
