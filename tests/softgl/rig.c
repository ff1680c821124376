#include "softgl/rig.h"
#include "model.h"

struct rig rig_open(enum sgl_level level, int width, int height, struct sgl_options options) {
	options.simd = sgl_level_name(level);
	struct rig rig = {sglCreateContext(&options),
		image_create((struct image_shape){width, height, SGL_ARGB8888, .at_end = level % 2})};
	expect(rig.gl);
	sglSetTarget(&rig.target.image);
	rig_use(PROGRAM_COLOR);
	glVertexAttrib4f(1, 1, 1, 1, 1);
	glClear(GL_COLOR_BUFFER_BIT);
	return rig;
}

void rig_close(struct rig *rig) {
	expect_error(GL_NO_ERROR, glFinish());
	sglDestroyContext(rig->gl);
	image_destroy(&rig->target);
}

GLuint rig_use(enum program_id id) {
	GLuint program = sglCreateProgram(c_program(id, sglLevel()));
	glUseProgram(program);
	glUniformMatrix4fv(
		glGetUniformLocation(program, "matrix"), 1, false, (float *)GLM_MAT4_IDENTITY);
	glUniform4f(glGetUniformLocation(program, "tint"), 1, 1, 1, 1);
	return program;
}

void rig_array(int attribute, int size, const void *floats) {
	glEnableVertexAttribArray(attribute);
	glVertexAttribPointer(attribute, size, GL_FLOAT, false, 0, floats);
}

void rig_cover(float repeats) {
	const float corners[] = {-1, -1, 3, -1, -1, 3},
				places[] = {0, 0, 2 * repeats, 0, 0, 2 * repeats};
	rig_array(0, 2, corners);
	rig_array(2, 2, places);
	glDrawArrays(GL_TRIANGLES, 0, 3);
	glDisableVertexAttribArray(2);
}

uint32_t rig_pixel(const struct rig *rig, int x, int y) {
	glFinish();
	return image_word(&rig->target.image, x, rig->target.image.height - 1 - y);
}

int rig_count(const struct rig *rig, uint32_t pixel) {
	glFinish();
	const struct sgl_image *image = &rig->target.image;
	int count = 0;
	for (int i = 0; i < image->width * image->height; i++) {
		count += image_word(image, i % image->width, i / image->width) == pixel;
	}
	return count;
}

struct lit_uniforms rig_draw_model(const struct rig *rig, const struct model *model) {
	const struct sgl_image *image = &rig->target.image;
	struct lit_uniforms uniforms =
		model_view((float)image->width / (float)image->height, 0.3F, 0.2F);
	rig_use(PROGRAM_LIT);
	glUniform1fv(0, sizeof(uniforms) / sizeof(float), (float *)&uniforms);
	for (int i = 0; i < 2; i++) {
		glEnableVertexAttribArray(i);
		glVertexAttribPointer(
			i, 3, GL_FLOAT, false, sizeof(*model->vertices), (vec3 *)model->vertices + i);
	}
	glEnable(GL_DEPTH_TEST);
	glDrawElements(GL_TRIANGLES, (GLsizei)model->index_count, GL_UNSIGNED_INT, model->indices);
	glFinish();
	return uniforms;
}
