// usage: star FILE.png | /dev/fb0
// A coloured star. Against an installed softgl:
//     cc -O2 star.c screen.c $(pkg-config --cflags --libs softgl cglm libpng) -lm -o star
#include "screen.h"
#include <cglm/cglm.h>
#include <err.h>
#include <softgl/fragment.h>
#include <softgl/gl.h>

// Two tetrahedra that pass through each other.
static const float positions[8][3] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1},
	{-1, -1, -1}, {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}};
static const GLubyte colors[8][3] = {{255, 255, 255}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255},
	{255, 128, 0}, {0, 255, 255}, {255, 0, 255}, {255, 255, 0}};
static const GLubyte indices[] = {
	0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2, 4, 6, 5, 4, 7, 6, 4, 5, 7, 5, 6, 7};

static void place(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	for (int i = 0; i < count; i++) {
		sgl_transform(vertices[i].position, 4, uniforms, sgl_attribute(attributes, 0, i));
		memcpy(vertices[i].varyings, sgl_attribute(attributes, 1, i), 3 * sizeof(float));
	}
}

SGL_FRAGMENT_SHADER(paint) {
	return sgl_rgba(in->varyings[0], in->varyings[1], in->varyings[2], 1);
}

int main(int argc, char **argv) {
	if (argc != 2 || argv[1][0] == '-') {
		errx(2, "usage: star FILE.png | /dev/fb0");
	}
	struct sgl_image screen = screen_open(argv[1], 512, 512);
	struct sgl_gl *gl = sglCreateContext(&(struct sgl_options){.samples = 4});
	if (gl == NULL) {
		err(1, "softgl");
	}
	sglSetTarget(&screen);
	glUseProgram(sglCreateProgram(
		&(struct sgl_program){place, paint, .varying_count = 3, .uniform_size = sizeof(mat4)}));

	glEnableVertexAttribArray(0);
	glEnableVertexAttribArray(1);
	glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, positions);
	glVertexAttribPointer(1, 3, GL_UNSIGNED_BYTE, GL_TRUE, 0, colors);

	mat4 matrix;
	glm_perspective(glm_rad(45), (float)screen.width / screen.height, 1, 20, matrix);
	glm_translate_z(matrix, -5);
	glm_rotate_x(matrix, glm_rad(25), matrix);
	glm_rotate_y(matrix, glm_rad(35), matrix);
	glUniformMatrix4fv(0, 1, GL_FALSE, matrix[0]);

	glEnable(GL_DEPTH_TEST);
	glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
	glDrawElements(GL_TRIANGLES, sizeof(indices), GL_UNSIGNED_BYTE, indices);
	glFinish();
	if (glGetError() != GL_NO_ERROR) {
		errx(1, "%s", sglGetErrorMessage());
	}
	sglDestroyContext(gl);
	screen_close(argv[1], &screen);
	return 0;
}
