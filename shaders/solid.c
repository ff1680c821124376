// One colour.
#include "shaders/shaders.h"
#include "softgl/shader.h"

static void solid_fragments(const struct sgl_span *span, uint32_t *colors) {
	const float *rgba = span->shading->uniforms + QUAD_COLOR;
	const vf32 zero = {0};
	vu32 pixels = sgl_pack((struct sgl_vec4){{
		[SGL_RED] = zero + rgba[0],
		[SGL_GREEN] = zero + rgba[1],
		[SGL_BLUE] = zero + rgba[2],
		[SGL_ALPHA] = zero + rgba[3],
	}});
	for (int x = 0; x < span->count; x += LANES) {
		v_store(colors + x, pixels);
	}
}

const struct sgl_program SGL_AT_LEVEL(solid_program) = {
	.vertex = quad_vertices,
	.fragment = solid_fragments,
	.idiom = SGL_IDIOM_SOLID,
};
