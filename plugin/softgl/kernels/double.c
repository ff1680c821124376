// Enlarges a halved view. Every pixel lies a quarter of the way between two texels, which two
// averages reach in a fifth of the instructions that the bilinear kernel needs.
#include "softgl/kernels/output.h"

SGL_INLINE vu32 quarter_towards(vu32 near, vu32 far) {
	return v_average(near, v_average(near, far));
}

// May read a vector past the last texel, for which a view's image has room.
static void double_across(uint32_t *out, const uint8_t *texels, int count) {
	for (int x = 0; x < count; x += 2 * LANES) {
		vu32 left = v_load(texels + x * 2) | SGL_OPAQUE,
			 right = v_load(texels + x * 2 + 4) | SGL_OPAQUE;
		vu32 first = quarter_towards(left, right), second = quarter_towards(right, left);
		v_store(out + x, v_zip_low(first, second));
		v_store(out + x + LANES, v_zip_high(first, second));
	}
}

struct line_pair {
	const uint32_t *near, *far;
};

SGL_INLINE vu32 shade_doubled(const void *state, struct group group) {
	const struct line_pair *lines = state;
	return quarter_towards(v_load(lines->near + group.x), v_load(lines->far + group.x));
}

// Counts the half texels past the first centre, rounding down.
static int half_texels(const struct sgl_axis *axis, int pixel) {
	return (int)((sgl_axis_at(axis, pixel) - SGL_ONE / 2) >> 31);
}

void draw_double(const struct sgl_layer *layer, const struct sgl_block *block) {
	const struct sgl_block local = *block;
	int across = half_texels(&layer->u, local.box.x1), width = sgl_box_width(local.box);
	int next_row = half_texels(&layer->v, local.box.y1) / 2;
	for (int y = local.box.y1; y < local.box.y2; y++) {
		int down = half_texels(&layer->v, y), top = down / 2;
		// Neighbouring rows differ in parity, so each has its own line.
		for (; next_row <= top + 1; next_row++) {
			double_across(local.scratch->lines[next_row % 2],
				sgl_image_at(&layer->sampler.image, across / 2, next_row), width + across % 2);
		}
		int near = (top + down) % 2;
		const struct line_pair lines = {
			local.scratch->lines[near] + across % 2, local.scratch->lines[1 - near] + across % 2};
		output_row(&local, y - local.box.y1, shade_doubled, &lines,
			sgl_rows_at(local.next, 0, y - local.box.y1).data);
	}
}
