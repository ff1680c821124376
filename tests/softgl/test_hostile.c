// Bad vertices, coordinates and indices. The guard pages and the sanitizers catch what strays.
#include "softgl/rig.h"

enum {
	WIDTH = 100,
	HEIGHT = 70,
	AREA = WIDTH * HEIGHT
};

static void test_bad_vertices_draw_nothing(enum sgl_level level) {
	struct rig rig = rig_open(level, WIDTH, HEIGHT, (struct sgl_options){0});
	const vec4 triangles[][3] = {
		{{-1, -1, 0, 1}, {1, -1, 0, 1}, {NAN, 1, 0, 1}},
		{{-1, -1, 0, 1}, {1, -1, 0, 1}, {0, INFINITY, 0, 1}},
		{{-1, -1, 0, 1}, {1, -1, 0, 1}, {0, 1, 0, NAN}},
		{{-1, -1, 0, 1}, {1, -1, 0, 1}, {0, 0, 0, 0}},
		{{-1, -1, 0, 1}, {0, 0, 0, 1}, {1, 1, 0, 1}},
		{{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}},
		{{-1, -1, 0, -1}, {1, -1, 0, -1}, {0, 1, 0, -1}},
		{{1e30F, 0, 0, 1}, {2e30F, 1e30F, 0, 1}, {2e30F, -1e30F, 0, 1}},
	};
	rig_array(0, 4, triangles);
	glDrawArrays(GL_TRIANGLES, 0, 3 * LENGTH(triangles));
	expect(rig_count(&rig, 0) == AREA);
	rig_close(&rig);
}

static void test_a_huge_triangle_covers_all(enum sgl_level level, float size) {
	struct rig rig = rig_open(level, WIDTH, HEIGHT, (struct sgl_options){0});
	const vec2 corners[] = {{-1, -1}, {size, -1}, {-1, size}};
	rig_array(0, 2, corners);
	glDrawArrays(GL_TRIANGLES, 0, 3);
	expect_that(rig_count(&rig, 0xffffffff) == AREA, "size %g", size);
	rig_close(&rig);
}

static void test_draws_stay_inside_their_buffers(enum sgl_level level) {
	struct rig rig = rig_open(level, WIDTH, HEIGHT, (struct sgl_options){0});
	glBindBuffer(GL_ARRAY_BUFFER, 1);
	glBufferData(GL_ARRAY_BUFFER, 24, (float[]){-1, -1, 3, -1, -1, 3}, GL_STATIC_DRAW);
	rig_array(0, 2, NULL);
	const GLuint bad[][3] = {
		{0, 1, 3}, {1, 2, 3}, {0, 1, UINT32_MAX}, {INT32_MAX, 1U << 31, 1U << 31}};
	for (size_t i = 0; i < LENGTH(bad); i++) {
		expect_error(
			GL_INVALID_OPERATION, glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_INT, bad[i]));
	}
	expect(strcmp(sglGetErrorMessage(),
			   "glDrawElements: the draw reads past the end of a buffer") == 0);
	expect_error(GL_INVALID_OPERATION, glDrawArrays(GL_TRIANGLES, 1, 3));
	expect_error(GL_INVALID_OPERATION, glDrawArrays(GL_TRIANGLES, INT32_MAX, 3));
	expect_error(GL_OUT_OF_MEMORY, glDrawArrays(GL_TRIANGLES, 0, INT32_MAX));
	glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 2);
	glBufferData(GL_ELEMENT_ARRAY_BUFFER, 4, (GLubyte[]){0, 0, 1, 2}, GL_STATIC_DRAW);
	expect_error(
		GL_INVALID_OPERATION, glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (void *)2));
	expect_error(GL_INVALID_OPERATION, glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, bad));
	expect(rig_count(&rig, 0) == AREA);

	expect_error(GL_NO_ERROR, glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_BYTE, (void *)1));
	glBufferData(GL_ARRAY_BUFFER, 23, NULL, GL_STATIC_DRAW);
	expect_error(GL_INVALID_OPERATION, glDrawArrays(GL_TRIANGLES, 0, 3));
	glDeleteBuffers(1, (GLuint[]){1});
	expect_error(GL_INVALID_OPERATION, glDrawArrays(GL_TRIANGLES, 0, 3));
	expect(rig_count(&rig, 0xffffffff) == AREA);
	rig_close(&rig);
}

static float wild_float(struct random *random) {
	static const float specials[] = {0, -0.0F, 1, -1, NAN, -NAN, INFINITY, -INFINITY, FLT_MAX,
		-FLT_MAX, FLT_MIN, FLT_TRUE_MIN, 1e-20F, -1e-9F, 1e9F, -1e20F, 320, 0x1p31F};
	return one_in(random, 4) ? specials[random_int(random, 0, LENGTH(specials) - 1)]
							 : (float)random_real(random, -1, 2);
}

static int wild_int(struct random *random, int usual) {
	static const int specials[] = {0, 1, 8192, -8100, 20000, INT32_MAX, INT32_MIN};
	return one_in(random, 8) ? specials[random_int(random, 0, LENGTH(specials) - 1)] : usual;
}

static void make_texture(struct random *random, GLenum target) {
	static const GLenum wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
	int side = random_int(random, 1, 40);
	for (int face = 0; face < (target == GL_TEXTURE_2D ? 1 : 6); face++) {
		glTexImage2D(
			target == GL_TEXTURE_2D ? target : GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face, 0,
			GL_RGB, side, side, 0, GL_RGB, GL_UNSIGNED_BYTE, NULL);
	}
	glGenerateMipmap(target);
	int filter = random_int(random, 0, 5);
	glTexParameteri(target, GL_TEXTURE_MIN_FILTER,
		filter < 2 ? GL_NEAREST + filter : GL_NEAREST_MIPMAP_NEAREST + filter - 2);
	glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST + random_int(random, 0, 1));
	glTexParameteri(target, GL_TEXTURE_WRAP_S, (GLint)wraps[random_int(random, 0, 2)]);
	glTexParameteri(target, GL_TEXTURE_WRAP_T, (GLint)wraps[random_int(random, 0, 2)]);
}

// Whatever is drawn, nothing may pass the scissor.
static void test_wild_numbers(enum sgl_level level, int seed) {
	struct rig rig =
		rig_open(level, WIDTH, HEIGHT, (struct sgl_options){1, .samples = seed % 2 * 4});
	struct random random = {seed};
	make_texture(&random, GL_TEXTURE_2D);
	make_texture(&random, GL_TEXTURE_CUBE_MAP);
	glEnable(GL_SCISSOR_TEST);
	glEnable(GL_POLYGON_OFFSET_FILL);
	for (int draw = 0; draw < 20; draw++) {
		float floats[3][30 * 4];
		for (int i = 0; i < 3 * 30 * 4; i++) {
			floats[i % 3][i / 3] = wild_float(&random);
			rig_array(i % 3, 4, floats[i % 3]);
		}
		GLuint program = rig_use(random_int(&random, 0, PROGRAM_CUBE));
		glUniform4f(glGetUniformLocation(program, "jitter"), 0, 0, wild_float(&random), 0);
		glUniform1i(glGetUniformLocation(program, "picture"), wild_int(&random, 0) % 30000);
		glScissor(1, 1, wild_int(&random, 200) & INT32_MAX, wild_int(&random, 200) & INT32_MAX);
		glViewport(wild_int(&random, 0), wild_int(&random, 0), wild_int(&random, WIDTH) & INT32_MAX,
			wild_int(&random, HEIGHT) & INT32_MAX);
		glPolygonOffset(wild_float(&random), wild_float(&random));
		glDepthRangef(wild_float(&random), wild_float(&random));
		glLineWidth(fmaxf(wild_float(&random), 0.01F));
		(draw % 2 ? glEnable : glDisable)(GL_DEPTH_TEST);
		glDrawArrays(random_int(&random, GL_POINTS, GL_TRIANGLE_FAN), 0, 30);
	}
	for (int i = 0; i < HEIGHT; i++) {
		expect_that(rig_pixel(&rig, 0, i) == 0 && rig_pixel(&rig, i, 0) == 0, "seed %d", seed);
	}
	rig_close(&rig);
}

int main(int argc, char **argv) {
	for (int level = 0; level <= (int)sgl_level_best(); level++) {
		test_bad_vertices_draw_nothing(level);
		for (int power = 1; power < 38; power += 3) {
			test_a_huge_triangle_covers_all(level, powf(10, (float)power));
		}
		test_draws_stay_inside_their_buffers(level);
		for (int seed = 0; seed < (argc > 1 ? atoi(argv[1]) : 60); seed++) {
			test_wild_numbers(level, seed);
		}
		printf("hostile input is safe on %s\n", sgl_level_name(level));
	}
	return 0;
}
