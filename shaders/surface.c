// A client's surface, faded by its opacity.
#include "shaders/shaders.h"
#include "softgl/fragment.h"

SGL_FRAGMENT_SHADER(surface_fragments) {
	struct sgl_vec4 color = sgl_texture_2d(in, 0, in->varyings[0], in->varyings[1]);
	float opacity = in->span->uniforms[QUAD_OPACITY];
	return sgl_rgba(color.r * opacity, color.g * opacity, color.b * opacity, color.a * opacity);
}

const struct sgl_program SGL_AT_LEVEL(surface_program) = {
	.vertex = quad_vertices,
	.fragment = surface_fragments,
	.varying_count = 2,
	.idiom = SGL_IDIOM_TEXTURE,
	.uniform_size = QUAD_UNIFORM_COUNT * sizeof(float),
};
