#include "softgl/kernels/columns.h"
#include <stdlib.h>

static int count_window_vectors(int64_t step) {
	int64_t reach = llabs(step) * (LANES - 1) + 2 * SGL_ONE;
	if (reach > 2 * LANES * SGL_ONE || !HAS_FAST_PICK) {
		return 0;
	}
	return reach > LANES * SGL_ONE ? 2 : 1;
}

static void choose_range(
	struct sgl_columns *columns, const struct sgl_axis *axis, int64_t start, int64_t end) {
	int a = sgl_axis_texel(axis, start), b = sgl_axis_texel(axis, end);
	int last = sgl_min(sgl_max(a, b) + 1, axis->max);
	columns->first = sgl_max(sgl_min(sgl_min(a, b), last + 1 - MIN_LENGTH), axis->min);
	columns->length =
		sgl_min(sgl_max(last + 1 - columns->first, MIN_LENGTH), axis->max + 1 - columns->first);
}

void columns_init(struct sgl_columns *columns, const struct sgl_axis *axis, int x, int count,
	bool pairs, int phase) {
	int64_t start = sgl_axis_at(axis, x) - (pairs ? SGL_ONE / 2 : 0);
	choose_range(columns, axis, start, start + (count - 1) * axis->step);
	columns->count = count;
	columns->window_vectors = count_window_vectors(axis->step);
	int highest = sgl_max(columns->length - (pairs ? 2 : 1), 0);
	columns->descending = axis->step < 0;
	columns->entries = columns->storage + phase;

	// Positions are kept as whole and fractional lanes, with a carry between them.
	vi32 whole;
	vu32 fraction;
	for (int i = 0; i < LANES; i++) {
		whole[i] = (int32_t)((start + i * axis->step) >> 32) - columns->first;
		fraction[i] = (uint32_t)(start + i * axis->step);
	}
	int64_t advance = axis->step * LANES;
	// A vector may begin at any pixel, so the table runs one past the last.
	for (int i = 0; i < count + LANES; i += LANES) {
		vi32 before = whole < 0;
		vi32 beyond = whole > highest;
		vi32 texels = v_select(beyond, (vi32)v_splat(highest), whole) & ~before;
		vu32 weights = (fraction | (vu32)beyond) & ~(vu32)before & 0xffff0000;
		v_store(columns->storage + phase + i, weights | (vu32)texels);
		fraction += (uint32_t)advance;
		whole += (int32_t)(advance >> 32) - (fraction < (uint32_t)advance);
	}
}

const uint8_t *columns_row(
	const struct sgl_columns *columns, const struct sgl_image *image, int row, uint32_t *line) {
	const uint8_t *texels = native_texels(image, columns->first, row, columns->length, line);
	if (columns->length >= MIN_LENGTH) {
		return texels;
	}
	memmove(line, texels, columns->length * 4);
	line[columns->length] = line[columns->length - 1];
	return (const uint8_t *)line;
}

SGL_INLINE void gather(
	uint32_t *out, const struct column_reader *reader, int count, bool pairs, int window_vectors) {
	for (int x = 0; x < count; x += LANES) {
		columns_prefetch(reader, x, window_vectors);
		if (pairs) {
			struct texel_pair pair = columns_fetch(reader, x, window_vectors);
			v_store(out + x, v_average(pair.left, pair.right));
		} else {
			v_store(out + x, columns_pick(reader, x, window_vectors));
		}
	}
}

void columns_gather(
	const struct sgl_columns *columns, uint32_t *out, struct column_reader reader, bool pairs) {
	if (pairs) {
		WITH_WINDOW_VECTORS(columns, gather, out, &reader, columns->count, true);
	} else {
		WITH_WINDOW_VECTORS(columns, gather, out, &reader, columns->count, false);
	}
}

void draw_in_strips(
	const struct sgl_layer *layer, const struct sgl_block *block, sgl_kernel_function *kernel) {
	int width = sgl_strip_width(sgl_box_width(block->box), sgl_strip_limit(&layer->u));
	for (struct sgl_box box = {0}; sgl_box_next_part(&box, block->box, width, SGL_MAX_SIZE);) {
		struct sgl_block strip = sgl_block_part(block, box);
		kernel(layer, &strip);
	}
}
