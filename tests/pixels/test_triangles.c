// Triangles, varyings and a program's own fragment shader, in a context like the renderer's.
#include "pixels/pass.h"
#include "shaders/shaders.h"
#include "softgl/run/pool.h"
#include "support/expect.h"
#include <math.h>
#include <string.h>

enum {
	SIDE = 100
};

struct corner {
	float position[4], texel[2];
};

struct rig {
	struct sgl_gl *gl;
	// fovea's own, but taking positions in clip space.
	struct sgl_program surface, solid;
	struct test_image target;
};

static void pass_through(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	for (int i = 0; i < count; i++) {
		memcpy(
			vertices[i].position, attributes[0].data + i * attributes[0].stride, 4 * sizeof(float));
		memcpy(
			vertices[i].varyings, attributes[1].data + i * attributes[1].stride, 2 * sizeof(float));
	}
}

static struct corner at(double x, double y) {
	return (struct corner){.position = {x / SIDE * 2 - 1, y / SIDE * 2 - 1, 0, 1}};
}

static void begin(struct rig *rig, const struct sgl_program *program, const float uniforms[4]) {
	image_fill(&rig->target.image, 0);
	quad_begin(rig->gl, &rig->target.image);
	glUseProgram(sglCreateProgram(program));
	glUniform4fv(0, 1, uniforms);
	glEnable(GL_BLEND);
}

static void draw(GLenum mode, const struct corner *corners, int count) {
	glVertexAttribPointer(0, 4, GL_FLOAT, false, sizeof(*corners), corners->position);
	glVertexAttribPointer(1, 2, GL_FLOAT, false, sizeof(*corners), corners->texel);
	glDrawArrays(mode, 0, count);
}

static int count_pixels(const struct rig *rig, uint32_t word) {
	int count = 0;
	for (int i = 0; i < SIDE * SIDE; i++) {
		count += image_word(&rig->target.image, i % SIDE, i / SIDE) == word;
	}
	return count;
}

// With translucent paint, a crack is too dark and a double hit too bright.
static void test_a_mesh_covers_each_pixel_once(struct rig *rig, uint64_t seed) {
	struct random random = {seed};
	struct corner grid[7][7];
	for (int i = 0; i < 49; i++) {
		int row = i / 7, column = i % 7;
		// On half pixels, many edges pass right through centres.
		grid[row][column] = at(column * 20 - 10 + random_int(&random, -9, 9) / 2.0,
			row * 20 - 10 + random_int(&random, -9, 9) / 2.0);
	}
	struct sgl_program general = rig->solid;
	general.idiom = SGL_IDIOM_NONE;
	begin(rig, seed % 2 ? &general : &rig->solid, (float[]){0.2F, 0.2F, 0.2F, 0.2F});
	for (int row = 0; row < 6; row++) {
		struct corner strip[14];
		for (int i = 0; i < 14; i++) {
			strip[i] = grid[row + i % 2][i / 2];
		}
		draw(GL_TRIANGLE_STRIP, strip, 14);
	}
	expect(quad_finish());
	expect(count_pixels(rig, 0x33333333) == SIDE * SIDE);
}

static struct test_image create_ramp(void) {
	struct test_image ramp = image_create((struct image_shape){256, 256, SGL_BGR888, 1, true});
	for (int i = 0; i < 256 * 256; i++) {
		image_set_word(&ramp.image, i % 256, i / 256, i % 256 << 16 | i / 256 << 8);
	}
	return ramp;
}

// A floor whose right edge is three times as far away as its left.
static void test_varyings_follow_perspective(struct rig *rig) {
	struct test_image ramp = create_ramp();
	const struct corner floor[] = {{{-1, -1, 0, 1}, {0.5F, 0.5F}}, {{3, -3, 0, 3}, {255.5F, 0.5F}},
		{{-1, 1, 0, 1}, {0.5F, 0.5F}}, {{3, 3, 0, 3}, {255.5F, 0.5F}}};
	begin(rig, &rig->surface, (float[4]){1});
	sglBindImage(&ramp.image, GL_LINEAR);
	draw(GL_TRIANGLE_STRIP, floor, 4);
	expect(quad_finish());
	for (int i = 0; i < SIDE * SIDE; i++) {
		double across = (i % SIDE + 0.5) / SIDE, expected = 255 * across / (3 - 2 * across);
		expect(fabs((image_word(&rig->target.image, i % SIDE, i / SIDE) & 0xff) - expected) < 0.6);
	}
	image_destroy(&ramp);
}

static void test_bad_vertices_draw_nothing(struct rig *rig) {
	const float bad[][4] = {{NAN, 0, 0, 1}, {0, INFINITY, 0, 1}, {1e30F, 0, 0, 1}, {0, 0, 0, 0},
		{0, 0, 0, -1}, {0, 0, 0, NAN}, {-1, -1, 0, 1}};
	begin(rig, &rig->solid, (float[]){1, 1, 1, 1});
	for (size_t i = 0; i < LENGTH(bad); i++) {
		struct corner triangle[] = {at(0, 0), at(SIDE, 0), at(0, SIDE)};
		memcpy(triangle[2].position, bad[i], sizeof(bad[i]));
		draw(GL_TRIANGLES, triangle, 3);
	}
	expect(quad_finish());
	expect(count_pixels(rig, 0) == SIDE * SIDE);
}

static void test_viewport_scissor_and_render_to_texture(struct rig *rig) {
	const struct corner everything[] = {at(0, 0), at(2 * SIDE, 0), at(0, 2 * SIDE)};
	struct test_image texture = image_create((struct image_shape){8, 8, .format = SGL_RGB565});
	begin(rig, &rig->solid, (float[]){0, 1, 0, 1});
	quad_begin(rig->gl, &texture.image);
	draw(GL_TRIANGLES, everything, 3);

	begin(rig, &rig->surface, (float[4]){1});
	sglBindImage(&texture.image, GL_NEAREST);
	glViewport(10, 20, 40, 40);
	sglScissorList((struct sgl_box[]){{0, 0, 20, SIDE}, {45, 50, SIDE, SIDE}}, 2);
	draw(GL_TRIANGLES, everything, 3);
	sglScissorList(NULL, 0);
	expect(quad_finish());
	expect(count_pixels(rig, 0xff00ff00) == 10 * 40 + 5 * 10 &&
		count_pixels(rig, 0) == SIDE * SIDE - 450);
	image_destroy(&texture);
}

// An idiom promises that the shader computes what the specialised ones do.
static void test_shaders_keep_their_idioms(enum sgl_level level, struct sgl_gl *gl, uint64_t seed) {
	// They take the names of those that quad_draw() uses.
	struct shaders shaders = shaders_for_level(level);
	struct sgl_program programs[] = {*shaders.surface, *shaders.solid};
	for (GLuint i = 0; i < LENGTH(programs); i++) {
		programs[i].idiom = SGL_IDIOM_NONE;
		glDeleteProgram(i + 1);
		expect(sglCreateProgram(&programs[i]) == i + 1);
	}
	struct test_image before =
		image_create((struct image_shape){SIDE, SIDE, .format = SGL_ARGB8888});
	struct test_image after = image_clone(&before);
	struct test_pass pass = {0};
	pass_add_random(&pass, &(struct random){seed}, &before.image, false);
	pass_record(&pass, gl, &after.image);
	expect(quad_finish());
	struct reference *reference = reference_create(&pass, &before.image);
	reference_check(reference, &after.image, "the general shaders");
	reference_destroy(reference);
	pass_finish(&pass);
	image_destroy(&before);
	image_destroy(&after);
}

int main(void) {
	for (int level = 0; level <= (int)sgl_level_best(); level++) {
		struct shaders shaders = shaders_for_level(level);
		struct sgl_pool *pool = sgl_pool_create(3, false);
		struct rig rig = {quad_context_create(level, pool), *shaders.surface, *shaders.solid,
			image_create((struct image_shape){SIDE, SIDE, SGL_ARGB8888, .at_end = true})};
		rig.surface.vertex = rig.solid.vertex = pass_through;
		for (int seed = 0; seed < 30; seed++) {
			test_a_mesh_covers_each_pixel_once(&rig, seed);
			test_shaders_keep_their_idioms(level, rig.gl, seed);
		}
		test_varyings_follow_perspective(&rig);
		test_bad_vertices_draw_nothing(&rig);
		test_viewport_scissor_and_render_to_texture(&rig);
		image_destroy(&rig.target);
		sglDestroyContext(rig.gl);
		sgl_pool_destroy(pool);
		printf("triangles are right on %s\n", sgl_level_name(level));
	}
	return 0;
}
