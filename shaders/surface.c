// A client's surface, faded by its opacity.
#include "shaders/shaders.h"
#include "softgl/shader.h"

static void surface_fragments(const struct sgl_span *span, uint32_t *colors) {
	for (int x = 0; x < span->count; x += LANES) {
		struct sgl_vec4 color = sgl_texture(
			&span->shading->samplers[0], sgl_varying(span, 0, x), sgl_varying(span, 1, x));
		for (int i = 0; i < 4; i++) {
			color.channels[i] *= span->shading->uniforms[QUAD_OPACITY];
		}
		v_store(colors + x, sgl_pack(color));
	}
}

const struct sgl_program SGL_AT_LEVEL(surface_program) = {
	.vertex = quad_vertices,
	.fragment = surface_fragments,
	.varying_count = 2,
	.idiom = SGL_IDIOM_TEXTURE,
};
