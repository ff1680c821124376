// The linker sends the library's allocations here, to be counted and refused.
#include "softgl/failing.h"
#include "softgl/fragment.h"
#include "softgl/gl.h"
#include "support/expect.h"
#include "support/random.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier)
WRAP(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), NULL)

enum {
	SIDE = 150,
	VERTICES = 15000
};

static void place(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	for (int i = 0; i < count; i++) {
		memcpy(vertices[i].position, sgl_attribute(attributes, 0, i), 4 * sizeof(float));
		memcpy(vertices[i].varyings, vertices[i].position, 2 * sizeof(float));
	}
}

SGL_FRAGMENT_SHADER(paint) {
	return sgl_texture_2d(in, 0, in->varyings[0], in->varyings[1]);
}

static float corners[VERTICES][3];
static uint32_t pixels[SIDE * SIDE], expected[SIDE * SIDE];

static bool load(void) {
	sglSetTarget(&(struct sgl_image){pixels, SIDE * 4, SIDE, SIDE, SGL_ARGB8888});
	glUseProgram(sglCreateProgram(&(struct sgl_program){place, paint, .varying_count = 2}));
	glBindTexture(GL_TEXTURE_2D, 1);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, corners);
	glGenerateMipmap(GL_TEXTURE_2D);
	glBindBuffer(GL_ARRAY_BUFFER, 1);
	glBufferData(GL_ARRAY_BUFFER, sizeof(corners), corners, GL_STATIC_DRAW);
	glVertexAttribPointer(0, 3, GL_FLOAT, false, 0, NULL);
	glEnableVertexAttribArray(0);
	glEnable(GL_DEPTH_TEST);
	return glGetError() == GL_NO_ERROR;
}

static GLenum draw_frame(void) {
	glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
	glDrawArrays(GL_TRIANGLES, 0, VERTICES);
	glDrawElements(GL_LINES, 2, GL_UNSIGNED_SHORT, (GLushort[]){7, 9000});
	for (int i = 0; i < 500; i++) {
		glDrawArrays(GL_POINTS, i, 1);
	}
	glFinish();
	return glGetError();
}

// Sharp, and then foveated.
static GLenum draw(void) {
	sglFoveate(NULL);
	GLenum error = draw_frame();
	sglFoveate(&(struct sgl_foveation){{70, 70, 40, 4}, 0.5, .stencil = true});
	return error == GL_NO_ERROR ? draw_frame() : error;
}

// Returns whether the failure came early enough to matter.
static bool run_with_failure(long number, int threads) {
	allocations = 0;
	failing = number;
	struct sgl_gl *gl = sglCreateContext(&(struct sgl_options){threads, .samples = 4});
	if (gl == NULL) {
		return true;
	}
	bool loaded = load();
	GLenum error = loaded ? draw() : GL_OUT_OF_MEMORY;
	bool failed = allocations > number;
	expect(error == (failed ? GL_OUT_OF_MEMORY : GL_NO_ERROR));

	// The context carries on, and once warm it allocates nothing.
	failing = -1;
	expect((loaded || load()) && draw() == GL_NO_ERROR);
	long warm = allocations;
	expect(draw() == GL_NO_ERROR && allocations == warm);
	expect(number == INT32_MAX || memcmp(pixels, expected, sizeof(pixels)) == 0);
	sglDestroyContext(gl);
	return failed;
}

int main(void) {
	struct random random = {1};
	for (int i = 0; i < 3 * VERTICES; i++) {
		corners[i / 3][i % 3] = i % 9 < 3
			? (float)random_real(&random, -1, 1)
			: corners[i / 9 * 3][i % 3] + (float)random_real(&random, -0.03, 0.03);
	}
	expect(!run_with_failure(INT32_MAX, 3));
	memcpy(expected, pixels, sizeof(pixels));
	long number = 0;
	while (run_with_failure(number, 1)) {
		number++;
	}
	printf("survived a failure at each of %ld allocations\n", number);
	expect(number > 30);
	return 0;
}
