// usage: viewer FILE.obj
// Shows a model in a Wayland window. Drag to turn it.
#include "model.h"
#include "window.h"
#include <err.h>

static void upload(GLenum target, size_t size, const void *data) {
	GLuint buffer;
	glGenBuffers(1, &buffer);
	glBindBuffer(target, buffer);
	glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

static void paint(const struct sgl_image *image, const double drag[2], void *data) {
	const struct model *model = data;
	struct lit_uniforms uniforms =
		model_view((float)image->width / image->height, drag[0] / 100, drag[1] / 100);
	sglSetTarget(image);
	glViewport(0, 0, image->width, image->height);
	glUniform1fv(0, sizeof(uniforms) / sizeof(float), (const float *)&uniforms);
	glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
	glDrawElements(GL_TRIANGLES, (GLsizei)model->index_count, GL_UNSIGNED_INT, NULL);
	glFinish();
	if (glGetError() != GL_NO_ERROR) {
		errx(1, "%s", sglGetErrorMessage());
	}
}

int main(int argc, char **argv) {
	if (argc != 2 || argv[1][0] == '-') {
		errx(2, "usage: viewer FILE.obj");
	}
	struct model model = model_load(argv[1]);
	struct sgl_gl *gl = sglCreateContext(&(struct sgl_options){.samples = 4});
	if (gl == NULL) {
		err(1, "softgl");
	}
	glUseProgram(sglCreateProgram(SGL_PICK(lit_program)));
	upload(GL_ARRAY_BUFFER, model.vertex_count * sizeof(*model.vertices), model.vertices);
	upload(GL_ELEMENT_ARRAY_BUFFER, model.index_count * sizeof(*model.indices), model.indices);
	glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(*model.vertices), NULL);
	glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof(*model.vertices), (void *)12);
	glEnableVertexAttribArray(0);
	glEnableVertexAttribArray(1);
	glEnable(GL_DEPTH_TEST);
	glClearColor(0.1F, 0.12F, 0.16F, 1);

	window_run(argv[1], paint, &model);
	sglDestroyContext(gl);
	model_free(&model);
	return 0;
}
