// Triangles and box shaders on a foveated target.
#include "softgl/fragment.h"
#include "softgl/rig.h"
#include <stdatomic.h>

enum {
	WIDTH = 333,
	HEIGHT = 201,
	TRIANGLES = 12
};

static atomic_long shaded;

static void place(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	for (int i = 0; i < count; i++) {
		memcpy(vertices[i].position, sgl_attribute(attributes, 0, i), 4 * sizeof(float));
		memcpy(vertices[i].varyings, vertices[i].position, 3 * sizeof(float));
		vertices[i].point_size = 40;
	}
}

SGL_FRAGMENT_SHADER(paint) {
	shaded += LANES;
	return sgl_rgba(in->varyings[0] / 2 + 0.5F, in->varyings[1] / 2 + 0.5F, in->varyings[2], 0.5F);
}

SGL_FRAGMENT_SHADER(green) {
	return sgl_rgba(0, 1, 0, 1);
}

static struct rig open_rig(enum sgl_level level, int samples) {
	struct rig rig = rig_open(level, WIDTH, HEIGHT, (struct sgl_options){3, .samples = samples});
	glUseProgram(sglCreateProgram(&(struct sgl_program){place, paint, .varying_count = 3}));
	return rig;
}

// Opaque and translucent triangles, a scissored clear, a point, and a rectangle among them.
static void draw_scene(uint64_t seed, bool flushes) {
	static const float square[] = {-0.5F, -0.5F, 0.2F, -0.5F, -0.5F, 0.1F, 0.2F, 0.1F};
	struct random random = {seed};
	float corners[3 * TRIANGLES][3];
	for (int i = 0; i < 9 * TRIANGLES; i++) {
		corners[i / 3][i % 3] = (float)random_real(&random, i % 3 < 2 ? -1.3 : 0, 1);
	}
	GLint program;
	glGetIntegerv(GL_CURRENT_PROGRAM, &program);
	GLuint solid = sglCreateProgram(
		&(struct sgl_program){place, green, 3, SGL_IDIOM_SOLID, .uniform_size = 16});
	glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
	glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
	for (int i = 0; i < TRIANGLES; i++) {
		glUseProgram(program);
		glEnable(GL_DEPTH_TEST);
		(i % 4 == 3 ? glEnable : glDisable)(GL_BLEND);
		rig_array(0, 3, corners);
		glDrawArrays(i == 8 ? GL_POINTS : GL_TRIANGLES, 3 * i, 3);
		if (i == 2) {
			glEnable(GL_SCISSOR_TEST);
			glScissor(200, 30, seed % 2 ? 1 : 90, 80);
			glClear(GL_COLOR_BUFFER_BIT);
			glDisable(GL_SCISSOR_TEST);
		}
		if (i == 1) {
			glUseProgram(solid);
			glUniform4f(0, 0, 1, 0, 1);
			glDisable(GL_DEPTH_TEST);
			rig_array(0, 2, square);
			glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
		}
		if (flushes) {
			glFlush();
		}
	}
	glFinish();
}

// Whether each channel is within the range that the sharp picture has near the pixel.
static bool is_mix_of_neighbours(const uint32_t *sharp, int x, int y, uint32_t pixel) {
	bool within = true;
	for (int shift = 0; shift < 24; shift += 8) {
		int low = 255, high = 0, value = (int)(pixel >> shift & 255);
		for (int i = 0; i < 49; i++) {
			int column = sgl_clamp(x + i % 7 - 3, 0, WIDTH - 1);
			int row = sgl_clamp(y + i / 7 - 3, 0, HEIGHT - 1);
			int near = (int)(sharp[row * WIDTH + column] >> shift & 255);
			low = sgl_min(low, near);
			high = sgl_max(high, near);
		}
		within &= value >= low - 2 && value <= high + 2;
	}
	return within;
}

static void read_pixels(const struct rig *rig, uint32_t *pixels) {
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		pixels[i] = rig_pixel(rig, i % WIDTH, i / WIDTH) & 0xffffff;
	}
}

// The inset is exact, the periphery is close, and neither the stencil nor a flush changes a pixel.
static void test_triangles(enum sgl_level level, uint64_t seed) {
	static uint32_t sharp[WIDTH * HEIGHT], plain[WIDTH * HEIGHT], stencilled[WIDTH * HEIGHT];
	struct rig rig = open_rig(level, seed % 3 ? 0 : 4);
	struct random random = {seed};
	struct sgl_foveation foveation = {
		{random_real(&random, 0, WIDTH), random_real(&random, 0, HEIGHT),
			random_real(&random, 20, 90), random_real(&random, 1, 9)},
		.ratio = random_real(&random, 0.4, 0.9)};
	draw_scene(seed, false);
	read_pixels(&rig, sharp);
	sglFoveate(&foveation);
	draw_scene(seed, false);
	expect(sglGetFoveationReport().foveated);
	read_pixels(&rig, plain);
	foveation.stencil = true;
	sglFoveate(&foveation);
	// Other pixels first, so that stale ones would show.
	draw_scene(seed + 1, false);
	draw_scene(seed, true);
	read_pixels(&rig, stencilled);
	expect_that(memcmp(plain, stencilled, sizeof(plain)) == 0, "seed %d", (int)seed);

	int changed = 0, far_off = 0;
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		int x = i % WIDTH, y = i / WIDTH;
		double distance = hypot(x + 0.5 - foveation.inset.x, y + 0.5 - foveation.inset.y);
		expect_that(plain[i] == sharp[i] || distance > foveation.inset.radius - 0.01,
			"seed %d: %d,%d is not sharp", (int)seed, x, y);
		changed += plain[i] != sharp[i];
		far_off += plain[i] != sharp[i] && !is_mix_of_neighbours(sharp, x, y, plain[i]);
	}
	// The tip of a sliver may show in one image alone.
	expect_that(changed > 0 && far_off < WIDTH * HEIGHT / 500, "seed %d: %d pixels are far off",
		(int)seed, far_off);
	rig_close(&rig);
}

static long count_shaded(bool clears) {
	shaded = 0;
	if (clears) {
		glClear(GL_COLOR_BUFFER_BIT);
	}
	rig_cover(1);
	glFinish();
	return shaded;
}

// ARM's formula gives 40% for a square eye. A frame that does not clear stays sharp.
static void test_shaded_pixels(enum sgl_level level) {
	struct rig rig = rig_open(level, 512, 512, (struct sgl_options){2, .samples = 0});
	glUseProgram(sglCreateProgram(&(struct sgl_program){place, paint, .varying_count = 3}));
	long all = count_shaded(true);
	sglFoveate(&(struct sgl_foveation){{256, 256, .radius = 128}, 0.5, .stencil = true});
	expect(count_shaded(false) == all && !sglGetFoveationReport().foveated);
	long foveated = count_shaded(true);
	expect_that(
		foveated > all * 39 / 100 && foveated < all * 42 / 100, "%ld of %ld", foveated, all);
	rig_close(&rig);
}

// Red where it is sharp, and blue where it is reduced.
static int64_t tell_apart(const void *data, const struct sgl_box_request *request) {
	const struct sgl_image *image = &request->image;
	for (int i = 0; i < image->width * image->height; i++) {
		image_set_word(
			image, i % image->width, i / image->width, request->ratio > 0 ? 0xff : 0xff0000);
	}
	return sgl_box_area(request->box);
}

static void test_box_shader(enum sgl_level level) {
	struct rig rig = open_rig(level, 0);
	sglDrawBoxes(tell_apart, NULL);
	expect(rig_count(&rig, 0xffff0000) == WIDTH * HEIGHT);
	sglFoveate(&(struct sgl_foveation){{100, 50, .radius = 30}, .ratio = 0.3});
	sglDrawBoxes(tell_apart, NULL);
	int red = rig_count(&rig, 0xffff0000);
	expect(rig_pixel(&rig, 100, 50) == 0xffff0000 && abs(red - 2827) < 20);
	expect(red + rig_count(&rig, 0xff0000ff) == WIDTH * HEIGHT);

	// Another framebuffer is not the target.
	glBindTexture(GL_TEXTURE_2D, 1);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
	glBindFramebuffer(GL_FRAMEBUFFER, 1);
	glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 1, 0);
	sglDrawBoxes(tell_apart, NULL);
	uint8_t rgba[4];
	glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
	expect(rgba[0] == 255 && rgba[2] == 0);
	rig_close(&rig);
}

static void test_errors(void) {
	struct rig rig = open_rig(0, 0);
	const struct sgl_foveation good = {.ratio = 0.5},
							   bad[] = {{.ratio = 0}, {.ratio = NAN}, {.ratio = 1.1},
								   {.ratio = 1, .taps = 3}, {{.x = NAN}, .ratio = 1},
								   {{.radius = -1}, .ratio = 1}, {{.band = 1e9F}, .ratio = 1},
								   {.ratio = 1, .box_count = -1}};
	for (size_t i = 0; i < LENGTH(bad); i++) {
		expect_error(GL_INVALID_VALUE, sglFoveate(&bad[i]));
	}
	sglFoveate(&good);
	glClear(GL_COLOR_BUFFER_BIT);
	rig_cover(1);
	glFlush();
	expect_error(GL_INVALID_OPERATION, sglFoveate(NULL));
	expect_error(GL_INVALID_OPERATION, sglDrawBoxes(tell_apart, NULL));
	glFinish();
	expect_error(GL_NO_ERROR, sglFoveate(NULL));
	rig_close(&rig);
}

int main(void) {
	for (int level = 0; level <= (int)sgl_level_best(); level++) {
		for (int seed = 0; seed < 9; seed++) {
			test_triangles(level, 9 * level + seed);
		}
		test_shaded_pixels(level);
		test_box_shader(level);
	}
	test_errors();
}
