// The rectangle kernels against the triangle rasteriser, and the extensions that a compositor uses.
#include "softgl/corner_shader.h"
#include "softgl/fragment.h"
#include "softgl/rig.h"
#include <pthread.h>
#include <stdatomic.h>

enum {
	WIDTH = 128,
	HEIGHT = 128,
	SIDE = 32, // of the texture
};

static atomic_long shader_calls;

SGL_FRAGMENT_SHADER(solid) {
	const float *color = in->uniforms;
	shader_calls++;
	return sgl_rgba(color[0], color[1], color[2], color[3]);
}

SGL_FRAGMENT_SHADER(textured) {
	struct sgl_vec4 color = sgl_texture_2d(in, 0, in->varyings[0], in->varyings[1]);
	float opacity = *(const float *)in->uniforms;
	shader_calls++;
	return sgl_rgba(color.r * opacity, color.g * opacity, color.b * opacity, color.a * opacity);
}

static GLuint create_program(bool has_texture, bool has_idiom) {
	enum sgl_idiom idiom = has_texture ? SGL_IDIOM_TEXTURE : SGL_IDIOM_SOLID;
	return sglCreateProgram(&(struct sgl_program){place_corners, has_texture ? textured : solid,
		.varying_count = 2, .idiom = has_idiom ? idiom : SGL_IDIOM_NONE, .uniform_size = 16});
}

// In the order of a strip.
static void make_corners(
	float corners[4][4], struct sgl_box box, const float texels[4], bool turn) {
	for (int i = 0; i < 4; i++) {
		corners[i][0] = (float)(i % 2 ? box.x2 : box.x1) * 2 / WIDTH - 1;
		corners[i][1] = (float)(i / 2 ? box.y2 : box.y1) * 2 / HEIGHT - 1;
		corners[i][2] = texels[(turn ? i / 2 : i % 2) * 2];
		corners[i][3] = texels[(turn ? i % 2 : i / 2) * 2 + 1];
	}
}

static void draw_box(struct sgl_box box, const float texels[4]) {
	float corners[4][4];
	make_corners(corners, box, texels, false);
	rig_array(0, 4, corners);
	glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void set(GLenum capability, bool on) {
	(on ? glEnable : glDisable)(capability);
}

// Mostly what the kernels can draw, and now and then each thing that they cannot.
static void set_random_state(struct random *random, struct sgl_box scissors[2]) {
	static const GLenum wraps[] = {GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
	set(GL_BLEND, one_in(random, 2));
	glBlendFunc(one_in(random, 8) ? GL_SRC_ALPHA : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
	set(GL_CULL_FACE, one_in(random, 4));
	set(GL_DEPTH_TEST, one_in(random, 8));
	glColorMask(true, !one_in(random, 8), true, true);
	set(GL_SCISSOR_TEST, one_in(random, 4));
	glScissor(random_int(random, 0, 40), 9, 70, 100);
	int cut = random_int(random, 0, WIDTH);
	scissors[0] = (struct sgl_box){0, 20, cut, HEIGHT};
	scissors[1] = (struct sgl_box){cut, -5, WIDTH + 5, 90};
	sglScissorList(one_in(random, 3) ? scissors : NULL, 2);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, (GLint)wraps[random_int(random, 0, 2)]);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, (GLint)wraps[random_int(random, 0, 2)]);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
		one_in(random, 4) ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
}

static void draw_random_shape(struct random *random) {
	struct sgl_box box;
	float texels[4], corners[4][4];
	for (int i = 0; i < 4; i++) {
		*(int *[]){&box.x1, &box.y1, &box.x2, &box.y2}[i] = random_int(random, -20, WIDTH + 20);
		texels[i] = (float)random_int(random, -4, SIDE + 4) / SIDE;
	}
	make_corners(corners, box, texels, one_in(random, 3));
	if (one_in(random, 6)) {
		corners[3][random_int(random, 0, 3)] += 0.25F;
	}
	rig_array(0, 4, corners);
	if (one_in(random, 2)) {
		glDrawArrays(GL_TRIANGLE_STRIP, 0, one_in(random, 6) ? 3 : 4);
	} else if (one_in(random, 2)) {
		glDrawElements(GL_TRIANGLE_FAN, 4, GL_UNSIGNED_BYTE, (GLubyte[]){0, 1, 3, 2});
	} else {
		// The second pair of indices faces the other way.
		glDrawElements(GL_TRIANGLES, 6, GL_UNSIGNED_SHORT,
			one_in(random, 3) ? (GLushort[]){0, 1, 2, 1, 2, 3} : (GLushort[]){0, 1, 2, 2, 1, 3});
	}
}

static struct rig draw_random(enum sgl_level level, uint64_t seed, bool has_idiom) {
	struct random random = {seed};
	struct rig rig = rig_open(level, WIDTH, HEIGHT, (struct sgl_options){.threads = 2});
	uint32_t texels[SIDE * SIDE];
	for (int i = 0; i < SIDE * SIDE; i++) {
		texels[i] = (random_word(&random) & 0x3f7f7f7f) | 0x80000000;
	}
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
	glGenerateMipmap(GL_TEXTURE_2D);
	GLuint programs[2] = {create_program(false, has_idiom), create_program(true, has_idiom)};
	struct sgl_box scissors[2];
	for (int i = 0; i < 8; i++) {
		set_random_state(&random, scissors);
		float alpha = (float)random_real(&random, 0.5, 1);
		if (one_in(&random, 5)) {
			glClearColor(0.1F, alpha, 0.7F, 1);
			glClear(GL_COLOR_BUFFER_BIT | (one_in(&random, 2) ? GL_DEPTH_BUFFER_BIT : 0));
		} else {
			glUseProgram(programs[one_in(&random, 2)]);
			glUniform4f(0, alpha, alpha / 2, 0.1F, alpha);
			draw_random_shape(&random);
		}
	}
	glFinish();
	return rig;
}

// Returns whether the kernels drew anything.
static bool test_both_ways_draw_the_same(enum sgl_level level, uint64_t seed) {
	struct rig rigs[2];
	long calls[2];
	for (int i = 0; i < 2; i++) {
		shader_calls = 0;
		rigs[i] = draw_random(level, seed, i);
		calls[i] = shader_calls;
	}
	const uint8_t *triangles = rigs[0].target.image.data, *rectangles = rigs[1].target.image.data;
	for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
		expect_that(abs(triangles[i] - rectangles[i]) <= 3, "seed %d: byte %d is %d, not %d",
			(int)seed, i, rectangles[i], triangles[i]);
	}
	for (int i = 0; i < 2; i++) {
		sglMakeCurrent(rigs[i].gl);
		rig_close(&rigs[i]);
	}
	return calls[1] < calls[0];
}

// No float holds a third, yet the copy must be exact. The default wrap mode repeats.
static void test_part_of_an_atlas_is_copied_without_the_shader(enum sgl_level level) {
	static uint32_t atlas[90][90];
	for (int i = 0; i < 90 * 90; i++) {
		atlas[i / 90][i % 90] = i * 2654435761U;
	}
	struct rig rig = rig_open(level, WIDTH, HEIGHT, (struct sgl_options){0});
	glTexImage2D(GL_TEXTURE_2D, 0, GL_BGRA_EXT, 90, 90, 0, GL_BGRA_EXT, GL_UNSIGNED_BYTE, atlas);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
	glUseProgram(create_program(true, true));
	glUniform1f(0, 1);
	shader_calls = 0;
	draw_box((struct sgl_box){7, 11, 67, 41}, (float[]){1 / 3.0F, 1 / 3.0F, 1, 2 / 3.0F});
	// The waiting draw still reads the old texels.
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_UNSIGNED_BYTE, atlas);
	for (int i = 0; i < 60 * 30; i++) {
		expect(rig_pixel(&rig, 7 + i % 60, 11 + i / 60) == atlas[30 + i / 60][30 + i % 60]);
	}
	expect(shader_calls == 0);
	rig_close(&rig);
}

static void *draw_frame(void *frame) {
	expect(sglDrawFrame(frame) == WIDTH * HEIGHT);
	return NULL;
}

static void test_another_thread_draws_a_borrowed_image(enum sgl_level level) {
	struct sgl_gl *owner = sglCreateContext(&(struct sgl_options){.threads = 3});
	struct rig rig = {
		sglCreateContextOnPool(&(struct sgl_options){.simd = sgl_level_name(level)}, sglGetPool()),
		image_create((struct image_shape){WIDTH, HEIGHT, .format = SGL_ARGB8888})};
	uint16_t texels[2] = {0, 0};
	sglSetTarget(&rig.target.image);
	sglBindImage(&(struct sgl_image){texels, 4, 2, 1, SGL_RGB565}, GL_NEAREST);
	glUseProgram(create_program(true, true));
	glUniform1f(0, 1);
	glClearColor(0, 0, 1, 1);
	glClear(GL_COLOR_BUFFER_BIT);
	draw_box((struct sgl_box){0, 0, 10, 10}, (float[]){1, 0, 2, 1});
	struct sgl_frame *frame = sglFlushFrame();
	// Nothing has been read or written yet.
	expect(image_word(&rig.target.image, WIDTH - 1, 0) == 0);
	texels[1] = 0xf800;
	pthread_t thread;
	expect(
		pthread_create(&thread, NULL, draw_frame, frame) == 0 && pthread_join(thread, NULL) == 0);
	expect(
		rig_count(&rig, 0xffff0000) == 100 && rig_count(&rig, 0xff0000ff) == WIDTH * HEIGHT - 100);
	rig_close(&rig);
	sglDestroyContext(owner);
}

static void test_triangles_reach_the_end_of_the_largest_target(enum sgl_level level, bool wide) {
	struct rig rig =
		rig_open(level, wide ? SGL_MAX_SIZE : 2, wide ? 2 : SGL_MAX_SIZE, (struct sgl_options){0});
	glUseProgram(create_program(false, false));
	glUniform4f(0, 0.2F, 0.2F, 0.2F, 0.2F);
	glEnable(GL_BLEND);
	glBlendFunc(GL_ONE, GL_ONE);
	draw_box((struct sgl_box){-900, -900, 900, 900}, (float[4]){0});
	draw_box((struct sgl_box){0, 0, WIDTH, HEIGHT}, (float[4]){0});
	expect(rig_count(&rig, 0x66666666) == 2 * SGL_MAX_SIZE);
	rig_close(&rig);
}

static void test_misuse_is_refused(void) {
	struct rig rig = rig_open(sgl_level_best(), WIDTH, HEIGHT, (struct sgl_options){0});
	uint32_t texel;
	expect_error(
		GL_INVALID_VALUE, sglBindImage(&(struct sgl_image){&texel, 4, 2, 1, 0}, GL_LINEAR));
	expect_error(GL_INVALID_ENUM, sglBindImage(&(struct sgl_image){&texel, 4, 1, 1, 0}, GL_REPEAT));
	expect_error(GL_INVALID_VALUE, sglScissorList(NULL, -1));
	expect_error(GL_INVALID_VALUE,
		sglCreateProgram(&(struct sgl_program){place_corners, solid, .idiom = SGL_IDIOM_SOLID}));
	rig_close(&rig);
}

int main(void) {
	test_misuse_is_refused();
	// This file's shaders are built for the lowest level, and run under every one.
	for (int level = 0; level <= (int)sgl_level_best(); level++) {
		int recognised = 0;
		for (int seed = 0; seed < 200; seed++) {
			recognised += test_both_ways_draw_the_same(level, 200 * level + seed);
		}
		expect(recognised > 100);
		test_part_of_an_atlas_is_copied_without_the_shader(level);
		test_another_thread_draws_a_borrowed_image(level);
		test_triangles_reach_the_end_of_the_largest_target(level, true);
		test_triangles_reach_the_end_of_the_largest_target(level, false);
		printf("rectangles are right on %s\n", sgl_level_name(level));
	}
	return 0;
}
