// What llvmpipe cannot vouch for: exact coverage, how often shaders run, and when data is read.
#include "model.h"
#include "softgl/fragment.h"
#include "softgl/rig.h"
#include <stdatomic.h>

enum {
	SIDE = 128,
	GRID = 9
};

static const uint32_t white = 0xffffffff;

static void add_faintly(void) {
	glVertexAttrib4f(1, 0.2F, 0.2F, 0.2F, 0.2F);
	glEnable(GL_BLEND);
	glBlendFunc(GL_ONE, GL_ONE);
}

// A crack is too dark and a double hit too bright. On half pixels, many edges pass right through
// centres. Some meshes have their rim far beyond the guard band.
static void test_a_mesh_covers_each_sample_once(enum sgl_level level, int seed) {
	struct rig rig = rig_open(level, SIDE, SIDE, (struct sgl_options){2, .samples = seed % 2 * 4});
	struct random random = {seed};
	vec4 grid[GRID * GRID];
	for (int i = 0; i < GRID * GRID; i++) {
		float w = seed % 4 < 2 ? 1 : (float)random_real(&random, 0.1, 10);
		for (int axis = 0; axis < 2; axis++) {
			int step = (axis ? i / GRID : i % GRID) - GRID / 2;
			float at = (float)(step * 40 + random_int(&random, -9, 9)) / SIDE;
			bool rim = i / GRID % (GRID - 1) == 0 || i % GRID % (GRID - 1) == 0;
			grid[i][axis] = (rim && seed % 3 == 0 ? (float)step * 3000 : at) * w;
		}
		grid[i][2] = 0;
		grid[i][3] = w;
	}
	add_faintly();
	rig_array(0, 4, grid);
	for (int row = 0; row < GRID - 1; row++) {
		GLubyte strip[2 * GRID];
		for (int i = 0; i < 2 * GRID; i++) {
			strip[i] = (row + i % 2) * GRID + i / 2;
		}
		glDrawElements(GL_TRIANGLE_STRIP, 2 * GRID, GL_UNSIGNED_BYTE, strip);
	}
	expect_that(rig_count(&rig, 0x33333333) == SIDE * SIDE, "seed %d", seed);
	rig_close(&rig);
}

// From inside, every direction meets one face, and half of the corners are behind the eye.
static void test_a_room_has_no_cracks(enum sgl_level level, int seed) {
	struct rig rig = rig_open(level, SIDE, SIDE, (struct sgl_options){2, .samples = seed % 2 * 4});
	struct random random = {seed};
	mat4 camera;
	glm_perspective(2, 1, 0.01F, 10, camera);
	for (int axis = 0; axis < 3; axis++) {
		glm_rotate(
			camera, (float)random_real(&random, 0, 7), (vec3){axis == 0, axis == 1, axis == 2});
	}
	glUniformMatrix4fv(0, 1, false, *camera);
	add_faintly();
	const vec3 corners[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
	rig_array(0, 3, corners);
	for (GLubyte pole = 0; pole < 2; pole++) {
		glDrawElements(GL_TRIANGLE_FAN, 6, GL_UNSIGNED_BYTE, (GLubyte[]){pole, 2, 4, 3, 5, 2});
	}
	expect_that(rig_count(&rig, 0x33333333) == SIDE * SIDE, "seed %d", seed);
	rig_close(&rig);
}

static void test_a_loop_has_each_corner_once(enum sgl_level level) {
	struct rig rig = rig_open(level, SIDE, SIDE, (struct sgl_options){0});
	float low = 10.5F / 64 - 1, high = 110.5F / 64 - 1;
	const float corners[] = {low, low, high, low, high, high, low, high};
	add_faintly();
	rig_array(0, 2, corners);
	glDrawArrays(GL_LINE_LOOP, 0, 4);
	expect(rig_count(&rig, 0x33333333) == 400 && rig_count(&rig, 0) == SIDE * SIDE - 400);
	rig_close(&rig);
}

static atomic_int vertices_shaded, fragments_shaded;

static void count_vertices(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	vertices_shaded += count;
	for (int i = 0; i < count; i++) {
		memcpy(vertices[i].position, sgl_attribute(attributes, 0, i), sizeof(vec4));
		for (int j = 0; j < SGL_MAX_VARYINGS; j++) {
			vertices[i].varyings[j] = (float)j;
		}
	}
}

// White only if all the varyings arrive, and exactly.
SGL_FRAGMENT_SHADER(count_fragments) {
	fragments_shaded += LANES;
	vi32 wrong = {0};
	for (int j = 0; j < SGL_MAX_VARYINGS; j++) {
		wrong |= in->varyings[j] != (float)j;
	}
	return sgl_rgba(v_if(wrong, 0, 1), 1, 1, 1);
}

// This file is built for the lowest level, so its shaders also run in the wider pipelines.
static void test_shaders_run_once(enum sgl_level level, int spacing) {
	struct rig rig = rig_open(level, SIDE, SIDE, (struct sgl_options){.threads = 3});
	glUseProgram(sglCreateProgram(
		&(struct sgl_program){count_vertices, count_fragments, .varying_count = SGL_MAX_VARYINGS}));
	static vec3 corners[80 * 500];
	GLushort indices[20 * 6];
	for (int i = 0; i < 80; i++) {
		int layer = i / 4;
		float x = i % 2 ? 1 : -1, y = i & 2 ? 1 : -1;
		glm_vec3_copy(
			(vec3){x, y, 0.4F * (x * sinf(layer) + y * cosf(layer))}, corners[i * spacing]);
	}
	for (int i = 0; i < 20 * 6; i++) {
		indices[i] = (i / 6 * 4 + i % 6 % 3 + i % 6 / 3) * spacing;
	}
	vertices_shaded = fragments_shaded = 0;
	glEnable(GL_DEPTH_TEST);
	rig_array(0, 3, corners);
	glDrawElements(GL_TRIANGLES, 20 * 6, GL_UNSIGNED_SHORT, indices);
	expect(rig_count(&rig, white) == SIDE * SIDE);
	expect(vertices_shaded == 80 && fragments_shaded == SIDE * SIDE);
	rig_close(&rig);
}

static void test_threads_change_nothing(enum sgl_level level, const struct model *bunny) {
	struct rig rigs[2];
	for (int i = 0; i < 2; i++) {
		rigs[i] = rig_open(level, 1100, 1000, (struct sgl_options){.threads = i ? 9 : 1});
		rig_draw_model(&rigs[i], bunny);
	}
	expect(rig_count(&rigs[1], 0) < 1100 * 1000 * 3 / 4);
	expect(memcmp(rigs[0].target.image.data, rigs[1].target.image.data, 1100 * 1000 * 4) == 0);
	rig_close(&rigs[1]);
	sglMakeCurrent(rigs[0].gl);
	rig_close(&rigs[0]);
}

// More than one scene holds, each with its own uniforms, and in order: the last to a pixel wins.
static void test_many_draws(enum sgl_level level) {
	struct rig rig = rig_open(level, SIDE, SIDE, (struct sgl_options){.threads = 3});
	static vec2 points[SIDE * SIDE];
	for (int i = 0; i < SIDE * SIDE; i++) {
		int x = i % SIDE, y = i / SIDE;
		glm_vec2_copy((vec2){(x + 0.5F) / 64 - 1, (y + 0.5F) / 64 - 1}, points[i]);
	}
	rig_array(0, 2, points);
	for (int round = 0; round < 66; round++) {
		glVertexAttrib4f(1, 0, 0, (float)round / 255, 0);
		glDrawArrays(GL_POINTS, 0, SIDE * SIDE);
	}
	expect(rig_count(&rig, 65) == SIDE * SIDE);
	for (int i = 0; i < 2 * SIDE * SIDE; i++) {
		glVertexAttrib4f(1, 1, 1, 1, 1);
		glUniform4f(SGL_LOCATION(struct program_uniforms, tint), 0, 0, (float)(i % 251) / 255, 0);
		glDrawArrays(GL_POINTS, i % (SIDE * SIDE), 1);
	}
	for (int i = 0; i < SIDE * SIDE; i++) {
		expect(rig_pixel(&rig, i % SIDE, i / SIDE) == (i + SIDE * SIDE) % 251U);
	}
	rig_close(&rig);
}

static void test_draws_keep_what_they_were_given(enum sgl_level level, GLuint buffer) {
	struct rig rig = rig_open(level, SIDE, SIDE, (struct sgl_options){0});
	vec2 point;
	glBindBuffer(GL_ARRAY_BUFFER, buffer);
	rig_array(0, 2, buffer ? NULL : point);
	for (int i = 0; i < 10; i++) {
		point[0] = point[1] = (i + 0.5F) / 64;
		if (buffer && i % 4 == 0) {
			glBufferData(GL_ARRAY_BUFFER, sizeof(point), point, GL_STATIC_DRAW);
		} else if (buffer) {
			glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof(point), point);
		}
		glDrawArrays(GL_POINTS, 0, 1);
	}
	glDeleteBuffers(1, &buffer);
	glDeleteProgram(1);
	glUseProgram(0);
	expect(rig_count(&rig, white) == 10 && rig_pixel(&rig, 64 + 7, 64 + 7) == white);
	rig_close(&rig);
}

// The draw blends with what the image held, and the top of the picture comes first in memory.
static void test_every_format_is_a_target(enum sgl_level level, enum sgl_format format) {
	struct rig rig = rig_open(level, 70, 66, (struct sgl_options){0});
	struct test_image target = image_create((struct image_shape){70, 66, format, 3, true});
	image_fill(&target.image, 0);
	sglSetTarget(&target.image);
	glViewport(0, 33, 70, 33);
	glEnable(GL_BLEND);
	glBlendFunc(GL_ONE, GL_ONE);
	for (int pass = 0; pass < 2; pass++) {
		glVertexAttrib4f(1, (float)pass, 0.25F, 0, 1);
		rig_cover(0);
		glFinish();
	}
	double top[4], bottom[4];
	image_read(&target.image, 69, 0, top);
	image_read(&target.image, 0, 65, bottom);
	expect(top[SGL_RED] == 1 && fabs(top[SGL_GREEN] - 0.5) < 0.02 && top[SGL_BLUE] == 0);
	expect(bottom[SGL_RED] == 0 && bottom[SGL_GREEN] == 0);
	GLubyte read[2][2][4] = {[1][1] = {7}};
	glReadPixels(69, 65, 2, 2, GL_RGBA, GL_UNSIGNED_BYTE, read);
	expect(
		read[0][0][0] == 255 && read[0][0][3] == 255 && read[0][1][0] == 0 && read[1][1][0] == 7);
	rig_close(&rig);
	image_destroy(&target);
}

static void test_alpha_becomes_coverage(enum sgl_level level) {
	struct rig rig = rig_open(level, SIDE, SIDE, (struct sgl_options){.samples = 4});
	glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
	for (int quarters = 0; quarters <= 4; quarters++) {
		glClear(GL_COLOR_BUFFER_BIT);
		glVertexAttrib4f(1, 0, 0, 200.0F / 255, (float)quarters / 4);
		rig_cover(0);
		expect((rig_pixel(&rig, 5, 99) & 0xff) == 50U * quarters);
	}
	rig_close(&rig);
}

int main(void) {
	struct model bunny = model_load(BUNNY);
	for (int level = 0; level <= (int)sgl_level_best(); level++) {
		for (int seed = 0; seed < 24; seed++) {
			test_a_mesh_covers_each_sample_once(level, seed);
			test_a_room_has_no_cracks(level, seed);
		}
		for (int format = 0; format < SGL_FORMAT_COUNT; format++) {
			test_every_format_is_a_target(level, format);
		}
		test_a_loop_has_each_corner_once(level);
		test_shaders_run_once(level, 1);
		test_shaders_run_once(level, 500);
		test_threads_change_nothing(level, &bunny);
		test_draws_keep_what_they_were_given(level, 0);
		test_draws_keep_what_they_were_given(level, 5);
		test_alpha_becomes_coverage(level);
		printf("drawing is right on %s\n", sgl_level_name(level));
	}
	test_many_draws(sgl_level_best());
	model_free(&bunny);
	return 0;
}
