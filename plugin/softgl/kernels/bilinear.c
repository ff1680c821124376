// Filters each texel row across once, and mixes two such lines for each row of pixels.
#include "softgl/kernels/columns.h"
#include "softgl/kernels/output.h"

// A filtered line holds its blue and red, and this far on its green and alpha.
enum {
	PLANE = SGL_STRIP + SGL_PAD
};

struct filtered_line {
	uint32_t *colors;
	int row;
};

SGL_INLINE void filter_across(const struct sgl_columns *columns, uint32_t *out,
	const uint8_t *texels, const uint8_t *ahead, uint32_t alpha_fill, int window_vectors) {
	for (int x = 0, count = columns->count; x < count; x += LANES) {
		columns_prefetch(columns, ahead, x, window_vectors);
		struct texel_pair pair = columns_fetch(columns, texels, x, window_vectors);
		vu16 weight = v_spread_high(v_load(columns->weights + x));
		struct color color = color_mix(color_from_pixels(pair.left | alpha_fill), ~weight,
			color_from_pixels(pair.right | alpha_fill), weight);
		v_store(out + x, (vu32)color.blue_red);
		v_store(out + PLANE + x, (vu32)color.green_alpha);
	}
}

static void filter_row(const struct sgl_layer *layer, struct sgl_scratch *scratch,
	struct filtered_line *line, int row) {
	const struct sgl_image *image = &layer->sampler.image;
	const struct sgl_columns *columns = &scratch->columns;
	const uint8_t *texels = columns_row(columns, image, row, scratch->lines[0]);
	const uint8_t *ahead =
		sgl_image_at(image, columns->first, row + texel_rows_ahead(&layer->v, columns->length));
	WITH_WINDOW_VECTORS(columns, filter_across, columns, line->colors, texels, ahead,
		sgl_format_alpha_fill(image->format));
	line->row = row;
}

struct line_mix {
	const uint32_t *first, *second;
	vu16 first_weight, second_weight;
};

SGL_INLINE struct color load_filtered(const uint32_t *colors) {
	return (struct color){(vu16)v_load(colors), (vu16)v_load(colors + PLANE)};
}

SGL_INLINE vu32 shade_mixed(const void *state, struct group group) {
	const struct line_mix *mix = state;
	return output_color(color_mix(load_filtered(mix->first + group.x), mix->first_weight,
							load_filtered(mix->second + group.x), mix->second_weight),
		group);
}

static void filter_strip(const struct sgl_layer *layer, const struct sgl_block *block) {
	const struct sgl_block local = *block;
	struct sgl_scratch *scratch = local.scratch;
	columns_init(&scratch->columns, &layer->u, local.box.x1, sgl_box_width(local.box), true);
	// Neighbouring rows differ in parity, so each has its own line.
	struct filtered_line lines[2] = {{scratch->lines[1], -1}, {scratch->lines[2], -1}};
	for (int y = local.box.y1; y < local.box.y2; y++) {
		int64_t position = sgl_axis_at(&layer->v, y) - SGL_ONE / 2;
		uint32_t weight = (uint32_t)((uint64_t)(uint32_t)position * layer->opacity >> 32);
		int rows[2] = {
			sgl_axis_texel(&layer->v, position), sgl_axis_texel(&layer->v, position + SGL_ONE)};
		for (int i = 0; i < 2; i++) {
			if (lines[rows[i] % 2].row != rows[i]) {
				filter_row(layer, scratch, &lines[rows[i] % 2], rows[i]);
			}
		}
		const struct line_mix mix = {lines[rows[0] % 2].colors, lines[rows[1] % 2].colors,
			v_splat16(layer->opacity - weight), v_splat16(weight)};
		output_row(&local, y - local.box.y1, shade_mixed, &mix, NULL);
	}
}

void draw_bilinear(const struct sgl_layer *layer, const struct sgl_block *block) {
	draw_in_strips(layer, block, filter_strip);
}
