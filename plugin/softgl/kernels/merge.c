#include "softgl/kernels/output.h"

struct texel_row {
	const uint8_t *texels;
	uint32_t alpha_fill;
	vu16 opacity;
};

SGL_INLINE vu32 load_group(const struct texel_row *row, struct group group) {
	return v_load_part(row->texels + group.x * 4, group.count) | row->alpha_fill;
}

SGL_INLINE vu32 shade_plain(const void *state, struct group group) {
	return output_pixels(load_group(state, group), group);
}

SGL_INLINE vu32 shade_faded(const void *state, struct group group) {
	const struct texel_row *row = state;
	struct color color = color_scale(color_from_pixels(load_group(row, group)), row->opacity);
	return group.blend ? blend_group(color, group) : color_to_pixels(color);
}

void merge_rows(const struct sgl_block *block, struct sgl_rows source, uint16_t opacity) {
	// A copy, which the stores cannot alias, stays in registers.
	const struct sgl_block local = *block;
	struct texel_row row = {source.data, source.alpha_fill, v_splat16(opacity)};
	ptrdiff_t ahead = rows_ahead(sgl_box_width(local.box)) * source.stride;
	for (int y = 0; y < sgl_box_height(local.box); y++, row.texels += source.stride) {
		if (opacity == UINT16_MAX) {
			output_row(&local, y, shade_plain, &row, row.texels + ahead);
		} else {
			output_row(&local, y, shade_faded, &row, row.texels + ahead);
		}
	}
}
