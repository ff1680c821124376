#include "softgl/kernels/columns.h"
#include <stdlib.h>

// Loads take two vectors at a time, so narrower textures are read from a padded copy.
enum {
	MIN_LENGTH = 2 * LANES
};

static int count_window_vectors(int64_t step) {
	int64_t reach = llabs(step) * (LANES - 1) + 2 * SGL_ONE;
	if (!HAS_FAST_PICK || reach > 2 * LANES * SGL_ONE) {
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

void columns_init(
	struct sgl_columns *columns, const struct sgl_axis *axis, int x, int count, bool pairs) {
	int64_t start = sgl_axis_at(axis, x) - (pairs ? SGL_ONE / 2 : 0);
	choose_range(columns, axis, start, start + (count - 1) * axis->step);
	columns->count = count;
	columns->window_vectors = count_window_vectors(axis->step);
	int highest = sgl_max(columns->length - (pairs ? 2 : 1), 0);
	int last_window = sgl_max(columns->length, MIN_LENGTH) - columns->window_vectors * LANES;

	// Positions are kept as whole and fractional lanes, with a carry between them.
	vi32 whole;
	vu32 fraction;
	for (int i = 0; i < LANES; i++) {
		whole[i] = (int32_t)((start + i * axis->step) >> 32) - columns->first;
		fraction[i] = (uint32_t)(start + i * axis->step);
	}
	int64_t advance = axis->step * LANES;
	for (int i = 0; i < count; i += LANES) {
		vi32 before = whole<0, beyond = whole> highest;
		vi32 texels = v_select(beyond, (vi32)v_splat(highest), whole) & ~before;
		int window = sgl_min(texels[axis->step < 0 ? LANES - 1 : 0], last_window);
		columns->windows[i / LANES] = window;
		v_store(columns->texels + i, (vu32)(columns->window_vectors ? texels - window : texels));
		if (i < SGL_STRIP) {
			v_store(columns->weights + i, (fraction | (vu32)beyond) & ~(vu32)before);
		}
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

SGL_INLINE void gather(const struct sgl_columns *columns, uint32_t *out, const uint8_t *texels,
	const uint8_t *ahead, bool pairs, int window_vectors) {
	for (int x = 0, count = columns->count; x < count; x += LANES) {
		if (ahead) {
			columns_prefetch(columns, ahead, x, window_vectors);
		}
		if (window_vectors == 0 && !pairs) {
#define LANE_TEXEL(i) load_texel(texels + columns->texels[x + (i)] * 4)
			v_store(out + x, (vu32){EACH_LANE(LANE_TEXEL)});
		} else {
			struct texel_pair pair = columns_fetch(columns, texels, x, window_vectors);
			v_store(out + x, pairs ? v_average(pair.left, pair.right) : pair.left);
		}
	}
}

void columns_gather(const struct sgl_columns *columns, uint32_t *out, const uint8_t *texels,
	const uint8_t *ahead, bool pairs) {
	if (pairs) {
		WITH_WINDOW_VECTORS(columns, gather, columns, out, texels, ahead, true);
	} else {
		WITH_WINDOW_VECTORS(columns, gather, columns, out, texels, ahead, false);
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
