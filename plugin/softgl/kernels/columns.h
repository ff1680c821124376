// Horizontal resampling: a table of the texels that each pixel of a strip reads, made once for
// all its rows.
#ifndef SOFTGL_KERNELS_COLUMNS_H
#define SOFTGL_KERNELS_COLUMNS_H

#include "softgl/kernels/kernels.h"

#define columns_init SGL_AT_LEVEL(sgl_columns_init)
#define columns_row SGL_AT_LEVEL(sgl_columns_row)
#define columns_gather SGL_AT_LEVEL(sgl_columns_gather)
#define draw_in_strips SGL_AT_LEVEL(sgl_draw_in_strips)

// With `pairs`, each pixel reads the two texels around its position; otherwise the one under it.
void columns_init(
	struct sgl_columns *columns, const struct sgl_axis *axis, int x, int count, bool pairs);
// The row's texels that the table refers to, as native pixels. May use `line`.
const uint8_t *columns_row(
	const struct sgl_columns *columns, const struct sgl_image *image, int row, uint32_t *line);
// Writes each pixel's texel, or the mean of its pair. Prefetches the same texels of `ahead`,
// unless that is NULL.
void columns_gather(const struct sgl_columns *columns, uint32_t *out, const uint8_t *texels,
	const uint8_t *ahead, bool pairs);
// Calls `kernel` on strips that fit the table and the lines.
void draw_in_strips(
	const struct sgl_layer *layer, const struct sgl_block *block, sgl_kernel_function *kernel);

struct texel_pair {
	vu32 left, right;
};

SGL_INLINE vu32 load_pairs(const uint8_t *texels, const int32_t *columns) {
	vu64 pairs = {0};
#pragma GCC unroll 8
	for (int i = 0; i < LANES / 2; i++) {
		uint64_t pair;
		memcpy(&pair, texels + columns[i] * 4, sizeof(pair));
		pairs[i] = pair;
	}
	return (vu32)pairs;
}

// The texels of the vector at x. `window_vectors` is the table's, passed so that it is constant.
SGL_INLINE struct texel_pair columns_fetch(
	const struct sgl_columns *columns, const uint8_t *texels, int x, int window_vectors) {
	if (window_vectors == 0) {
		vu32 low = load_pairs(texels, columns->texels + x);
		vu32 high = load_pairs(texels, columns->texels + x + LANES / 2);
		return (struct texel_pair){v_evens(low, high), v_odds(low, high)};
	}
	const uint8_t *window = texels + columns->windows[(unsigned)x / LANES] * 4;
	vu32 index = v_load(columns->texels + x), low = v_load(window);
	if (window_vectors == 1) {
		return (struct texel_pair){v_pick(low, index), v_pick(low, index + 1)};
	}
	vu32 high = v_load(window + LANES * 4);
	return (struct texel_pair){v_pick2(low, high, index), v_pick2(low, high, index + 1)};
}

SGL_INLINE void columns_prefetch(
	const struct sgl_columns *columns, const uint8_t *ahead, int x, int window_vectors) {
	const uint8_t *window = ahead + columns->windows[(unsigned)x / LANES] * 4;
	prefetch(window);
	if (LANES == 16 && window_vectors != 1) {
		prefetch(window + 64);
	}
}

// Calls function(arguments..., window_vectors) with the table's value as a constant.
#define WITH_WINDOW_VECTORS(columns, function, ...) \
	(!HAS_FAST_PICK || (columns)->window_vectors == 0 ? function(__VA_ARGS__, 0) \
			: (columns)->window_vectors == 1          ? function(__VA_ARGS__, 1) \
													  : function(__VA_ARGS__, 2))

#endif
