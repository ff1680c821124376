// Filters each texel row across once, and mixes two such lines for each row of pixels.
#include "softgl/kernels/columns.h"
#include "softgl/kernels/output.h"

// A filtered line holds its blue and red, and this far on its green and alpha.
enum {
	PLANE = SGL_STRIP + 2 * SGL_PAD
};

struct filtered_line {
	uint32_t *storage, *colors;
	int row;
};

struct row_filter {
	struct column_reader reader;
	uint32_t *colors;
};

SGL_INLINE struct color filter_group(const struct row_filter *filter, int x, int window_vectors) {
	columns_prefetch(&filter->reader, x, window_vectors);
	struct texel_pair pair = columns_fetch(&filter->reader, x, window_vectors);
	struct color color = color_mix(
		color_from_pixels(pair.left), ~pair.weight, color_from_pixels(pair.right), pair.weight);
	v_store(filter->colors + x, (vu32)color.blue_red);
	v_store(filter->colors + PLANE + x, (vu32)color.green_alpha);
	return color;
}

SGL_INLINE void filter_row(
	const struct sgl_block *block, const struct row_filter *filter, int window_vectors) {
	int width = sgl_box_width(block->box);
	for (int x = 0; x < width; x += LANES) {
		filter_group(filter, x, window_vectors);
	}
}

struct line_mix {
	const uint32_t *first;
	vu16 first_weight, second_weight;
	struct row_filter second;
	vu16 alpha_mask, alpha; // replace the padding of a format without alpha
	int window_vectors; // NOT_FILTERING if the second line is ready too
};

enum {
	NOT_FILTERING = -1
};

SGL_INLINE struct color load_filtered(const uint32_t *colors) {
	return (struct color){(vu16)v_load(colors), (vu16)v_load(colors + PLANE)};
}

SGL_INLINE vu32 shade_mixed(const void *state, struct group group) {
	const struct line_mix *mix = state;
	struct color second = mix->window_vectors == NOT_FILTERING
		? load_filtered(mix->second.colors + group.x)
		: filter_group(&mix->second, group.x, mix->window_vectors);
	struct color color = color_mix(
		load_filtered(mix->first + group.x), mix->first_weight, second, mix->second_weight);
	color.green_alpha = (color.green_alpha & mix->alpha_mask) | mix->alpha;
	return output_color(color, group);
}

SGL_INLINE void mix_row(
	const struct sgl_block *block, int y, struct line_mix mix, int window_vectors) {
	mix.window_vectors = window_vectors;
	output_row(block, y - block->box.y1, shade_mixed, &mix, NULL);
}

SGL_INLINE struct row_filter start_line(const struct sgl_layer *layer, struct sgl_scratch *scratch,
	struct filtered_line *line, int row, int phase) {
	line->row = row;
	line->colors = line->storage + phase;
	return (struct row_filter){
		columns_read_row(&scratch->columns, layer, row, scratch->lines[0]), line->colors};
}

static void filter_strip(const struct sgl_layer *layer, const struct sgl_block *block) {
	const struct sgl_block local = *block;
	struct sgl_scratch *scratch = local.scratch;
	struct sgl_columns *columns = &scratch->columns;
	columns_init(
		columns, &layer->u, local.box.x1, sgl_box_width(local.box), true, output_phase(&local, 0));
	// Neighbouring rows differ in parity, so each has its own line.
	struct filtered_line lines[2] = {
		{scratch->lines[1], .row = -1}, {scratch->lines[2], .row = -1}};
	bool padded = sgl_format_alpha_fill(layer->sampler.image.format);
	vu16 alpha_mask = (vu16)v_splat(padded ? 0xffff : ~0U);
	vu16 alpha = (vu16)v_splat(padded ? layer->opacity * 0xff00U / UINT16_MAX << 16 : 0);
	for (int y = local.box.y1; y < local.box.y2; y++) {
		int64_t position = sgl_axis_at(&layer->v, y) - SGL_ONE / 2;
		uint32_t lower_weight = (uint32_t)((uint64_t)(uint32_t)position * layer->opacity >> 32);
		// The second row is the one further along, and so the one more likely to be new.
		bool upwards = layer->v.step < 0;
		int first = sgl_axis_texel(&layer->v, position + (upwards ? SGL_ONE : 0));
		int second = sgl_axis_texel(&layer->v, position + (upwards ? 0 : SGL_ONE));
		uint16_t second_weight = upwards ? layer->opacity - lower_weight : lower_weight;
		if (lines[first % 2].row != first) {
			const struct row_filter filter =
				start_line(layer, scratch, &lines[first % 2], first, 0);
			WITH_WINDOW_VECTORS(columns, filter_row, &local, &filter);
		}
		struct line_mix mix = {lines[first % 2].colors, v_splat16(layer->opacity - second_weight),
			v_splat16(second_weight), .second.colors = lines[second % 2].colors,
			.alpha_mask = alpha_mask, .alpha = alpha};
		if (lines[second % 2].row == second) {
			mix_row(&local, y, mix, NOT_FILTERING);
		} else {
			// Filtering in the same loop lets streaming stores drain meanwhile.
			mix.second = start_line(
				layer, scratch, &lines[second % 2], second, output_phase(&local, y - local.box.y1));
			WITH_WINDOW_VECTORS(columns, mix_row, &local, y, mix);
		}
	}
}

void draw_bilinear(const struct sgl_layer *layer, const struct sgl_block *block) {
	draw_in_strips(layer, block, filter_strip);
}
