#include "softgl/kernels/output.h"

SGL_INLINE vu32 shade_solid(const void *state, struct group group) {
	const struct color *color = state;
	return group.blend ? blend_group(*color, group) : color_to_pixels(*color);
}

void draw_fill(const struct sgl_layer *layer, const struct sgl_block *block) {
	const struct sgl_block local = *block;
	const struct color color = {
		(vu16)v_splat(layer->color[SGL_BLUE] | (uint32_t)layer->color[SGL_RED] << 16),
		(vu16)v_splat(layer->color[SGL_GREEN] | (uint32_t)layer->color[SGL_ALPHA] << 16),
	};
	for (int y = 0; y < sgl_box_height(local.box); y++) {
		output_row(&local, y, shade_solid, &color, NULL);
	}
}
