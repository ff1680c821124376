// Horizontal resampling: a table of the texels that each pixel of a strip reads, made once for
// all its rows.
#ifndef SOFTGL_KERNELS_COLUMNS_H
#define SOFTGL_KERNELS_COLUMNS_H

#include "softgl/kernels/kernels.h"

#define columns_init SGL_AT_LEVEL(sgl_columns_init)
#define columns_row SGL_AT_LEVEL(sgl_columns_row)
#define draw_in_strips SGL_AT_LEVEL(sgl_draw_in_strips)
#define columns_gather SGL_AT_LEVEL(sgl_columns_gather)

// Loads take two vectors at a time, so narrower textures are read from a padded copy.
enum {
	MIN_LENGTH = 2 * LANES
};

// With `pairs`, each pixel reads the two texels around its position; otherwise the one under it.
void columns_init(struct sgl_columns *columns, const struct sgl_axis *axis, int x, int count,
	bool pairs, int phase);
// The row's texels that the table refers to, as native pixels. May use `line`.
const uint8_t *columns_row(
	const struct sgl_columns *columns, const struct sgl_image *image, int row, uint32_t *line);
// Calls `kernel` on strips that fit the table and the lines.
void draw_in_strips(
	const struct sgl_layer *layer, const struct sgl_block *block, sgl_kernel_function *kernel);

// The table and one row of texels, in a form that stays in registers.
struct column_reader {
	const uint32_t *entries, *lowest; // at x, `lowest` has the least texel of the vector there
	const uint8_t *texels;
	const uint8_t *ahead; // a later row, to prefetch
	int last_window;
};

SGL_INLINE struct column_reader columns_reader(
	const struct sgl_columns *columns, const uint8_t *texels, const uint8_t *ahead) {
	return (struct column_reader){columns->entries,
		columns->entries + (columns->descending ? LANES - 1 : 0), texels, ahead,
		sgl_max(columns->length, MIN_LENGTH) - columns->window_vectors * LANES};
}

// For a row of a texture. May use `line`.
SGL_INLINE struct column_reader columns_read_row(
	const struct sgl_columns *columns, const struct sgl_layer *layer, int row, uint32_t *line) {
	const struct sgl_image *image = &layer->sampler.image;
	return columns_reader(columns, columns_row(columns, image, row, line),
		sgl_image_at(image, columns->first, row + texel_rows_ahead(&layer->v, columns->length)));
}

// Writes each pixel's texel, or the mean of its pair.
void columns_gather(
	const struct sgl_columns *columns, uint32_t *out, struct column_reader reader, bool pairs);

// A row that is shrunk further than a window reaches may need a line for every second pixel.
SGL_INLINE void columns_prefetch(const struct column_reader *reader, int x, int window_vectors) {
	const uint8_t *ahead = reader->ahead + (size_t)(uint16_t)reader->lowest[x] * 4;
	prefetch(ahead);
	if (LANES == 16 && window_vectors == 2) {
		prefetch(ahead + 64);
	}
#pragma GCC unroll 8
	for (int i = 2; window_vectors == 0 && LANES > 4 && i < LANES; i += 2) {
		prefetch(reader->ahead + (size_t)(uint16_t)reader->entries[x + i] * 4);
	}
}

struct texel_pair {
	vu32 left, right;
	vu16 weight; // of the right one
};

SGL_INLINE vu32 load_pairs(const uint8_t *texels, const uint32_t *entries) {
	vu64 pairs = {0};
#pragma GCC unroll 8
	for (int i = 0; i < LANES / 2; i++) {
		uint64_t pair;
		memcpy(&pair, texels + (size_t)(uint16_t)entries[i] * 4, sizeof(pair));
		pairs[i] = pair;
	}
	return (vu32)pairs;
}

// The texels of the vector at x. `window_vectors` is the table's, passed so that it is constant.
SGL_INLINE struct texel_pair columns_fetch(
	const struct column_reader *reader, int x, int window_vectors) {
	vu32 entries = v_load(reader->entries + x);
	vu16 weight = v_spread_high(entries);
	if (window_vectors == 0) {
		vu32 low = load_pairs(reader->texels, reader->entries + x);
		vu32 high = load_pairs(reader->texels, reader->entries + x + LANES / 2);
		return (struct texel_pair){v_evens(low, high), v_odds(low, high), weight};
	}
	unsigned window = sgl_min((uint16_t)reader->lowest[x], reader->last_window);
	vu32 index = entries - window, low = v_load(reader->texels + (size_t)window * 4);
	if (window_vectors == 1) {
		return (struct texel_pair){v_pick(low, index), v_pick(low, index + 1), weight};
	}
	vu32 high = v_load(reader->texels + (size_t)window * 4 + LANES * 4);
	return (struct texel_pair){v_pick2(low, high, index), v_pick2(low, high, index + 1), weight};
}

// Likewise for a table without pairs, whose last texel may have none after it.
SGL_INLINE vu32 columns_pick(const struct column_reader *reader, int x, int window_vectors) {
	if (window_vectors != 0) {
		return columns_fetch(reader, x, window_vectors).left;
	}
#define LANE_TEXEL(i) load_texel(reader->texels + (size_t)(uint16_t)reader->entries[x + (i)] * 4)
	return (vu32){EACH_LANE(LANE_TEXEL)};
}

// Calls function(arguments..., window_vectors) with the table's value as a constant.
#define WITH_WINDOW_VECTORS(columns, function, ...) \
	(!HAS_FAST_PICK || (columns)->window_vectors == 0 ? function(__VA_ARGS__, 0) \
			: (columns)->window_vectors == 1          ? function(__VA_ARGS__, 1) \
													  : function(__VA_ARGS__, 2))

#endif
