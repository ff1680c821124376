// The foveation extension.
#include "softgl/api/gles.h"

void sglFoveate(const struct sgl_foveation *foveation) {
	static const struct sgl_box everywhere = {0, 0, SGL_MAX_SIZE, SGL_MAX_SIZE};
	struct sgl_frame *frame = &ENTER()->frame;
	frame->foveator = (struct sgl_foveator){foveation != NULL, .level = frame->level};
	if (foveation) {
		struct sgl_foveation *kept = &frame->foveator.foveation;
		*kept = *foveation;
		kept->taps = foveation->taps ? foveation->taps : 2;
		kept->boxes = foveation->boxes ? foveation->boxes : &everywhere;
		kept->box_count = foveation->boxes ? foveation->box_count : 1;
	}
}

struct sgl_foveation_report sglGetFoveationReport(void) {
	const struct sgl_foveator *foveator = &ENTER()->frame.foveator;
	return (struct sgl_foveation_report){
		foveator->foveated, foveator->saved_work, foveator->savable_work};
}

void sglDrawBoxes(sgl_box_shader *shader, const void *data) {
	struct sgl_gl *gl = ENTER();
	if (!bad_value(gl, shader == NULL, "the shader is missing") && gles_begin_drawing(gl) &&
		!bad_operation(gl, !gles_takes_rectangles(gl),
			"the framebuffer must have colours, one sample and one view")) {
		gles_add_layer(gl,
			&(struct sgl_layer){SGL_KERNEL_BOX_SHADER,
				.bounds = {0, 0, gl->surface.width, gl->surface.height}, .box_shader = shader,
				.box_shader_data = data});
	}
}
