// Blinn-Phong lighting for each pixel. Attribute 0 is the position, and 1 the normal.
#ifndef EXAMPLES_LIT_H
#define EXAMPLES_LIT_H

#include <cglm/cglm.h>
#include <softgl/gl.h>

struct lit_uniforms {
	mat4 projection, model_view;
	vec4 color;
};

extern const struct sgl_program SGL_EACH_LEVEL(lit_program);

#endif
