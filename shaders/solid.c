// One colour.
#include "shaders/shaders.h"
#include "softgl/fragment.h"

SGL_FRAGMENT_SHADER(solid_fragments) {
	const float *color = in->span->uniforms + QUAD_COLOR;
	return sgl_rgba(color[0], color[1], color[2], color[3]);
}

const struct sgl_program SGL_AT_LEVEL(solid_program) = {
	.vertex = quad_vertices,
	.fragment = solid_fragments,
	.idiom = SGL_IDIOM_SOLID,
	.uniform_size = QUAD_UNIFORM_COUNT * sizeof(float),
};
