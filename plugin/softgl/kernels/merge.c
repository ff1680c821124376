#include "softgl/kernels/output.h"

struct texel_row {
	const uint8_t *texels;
	struct fading fading;
};

SGL_INLINE vu32 shade_texels(const void *state, struct group group) {
	const struct texel_row *row = state;
	return output_faded(v_load_part(row->texels + group.x * 4, group.count), &row->fading, group);
}

SGL_INLINE void merge(const struct sgl_block *block, struct sgl_rows source, uint16_t opacity) {
	// A copy, which the stores cannot alias, stays in registers.
	const struct sgl_block local = *block;
	struct texel_row row = {source.data, fading_of(opacity, source.alpha_fill)};
	ptrdiff_t ahead = rows_ahead(sgl_box_width(local.box)) * source.stride;
	for (int y = 0; y < sgl_box_height(local.box); y++, row.texels += source.stride) {
		output_row(&local, y, shade_texels, &row, row.texels + ahead);
	}
}

void merge_rows(const struct sgl_block *block, struct sgl_rows source, uint16_t opacity) {
	if (opacity == UINT16_MAX) {
		merge(block, source, UINT16_MAX);
	} else {
		merge(block, source, opacity);
	}
}
