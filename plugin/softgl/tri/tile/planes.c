// Clears a tile's planes, and moves its colours from and to the target's image.
#include "softgl/kernels/kernels.h"
#include "softgl/tri/tile/blocks.h"

// A block's lanes, from quads to rows. The same order leads back.
#define LANE_IN_ROWS(i) (LANES == 4 ? (i) : ((i) & 9) | ((i) >> 1 & 2) | ((i) << 1 & 4))
#define swap_order(block) __builtin_shufflevector(block, block, EACH_LANE(LANE_IN_ROWS))

static struct sgl_image target_of(const struct sgl_tile *tile) {
	const struct sgl_pipeline *pipeline = tile->pipeline;
	return sgl_image_part(&pipeline->surface->colors[pipeline->view],
		(struct sgl_box){tile->x, tile->y, tile->x + tile->box.x2, tile->y + tile->box.y2});
}

static struct sgl_image rows_of(struct sgl_tile *tile) {
	return (struct sgl_image){tile->rows, SGL_TILE * 4, tile->box.x2, tile->box.y2, SGL_ARGB8888};
}

SGL_INLINE uint32_t *row_of(struct sgl_tile *tile, unsigned block, int row) {
	return tile->rows + (block / COLUMNS * BLOCK_HEIGHT + row) * SGL_TILE +
		block % COLUMNS * BLOCK_WIDTH;
}

static void load_colors(struct sgl_tile *tile) {
	struct sgl_image target = target_of(tile), rows = rows_of(tile);
	convert_image(&rows, &target, false);
	typedef uint32_t piece __attribute__((vector_size(BLOCK_WIDTH * 4)));
	for (int block = 0; block < ROWS * COLUMNS; block++) {
#define LANE_OF_ROW(i) (*(piece *)row_of(tile, block, (i) / BLOCK_WIDTH))[(i) % BLOCK_WIDTH]
		vu32 pixels = {EACH_LANE(LANE_OF_ROW)};
		for (int sample = 0; sample < tile->sample_count; sample++) {
			block_of(tile->planes[SGL_COLOR], block, tile->sample_count)[sample] =
				swap_order(pixels);
		}
	}
}

void fill_plane(struct sgl_tile *tile, enum sgl_plane plane) {
	struct sgl_tile_contents *contents = tile->contents[plane];
	if (contents->place == SGL_IN_IMAGE) {
		load_colors(tile);
	} else {
		vu32 *vectors = (vu32 *)tile->planes[plane], value = v_splat(contents->value);
#pragma GCC unroll 4
		for (int i = 0, count = ROWS * COLUMNS * tile->sample_count; i < count; i++) {
			vectors[i] = value;
		}
	}
	contents->place = SGL_IN_SAMPLES;
}

static void clear_part(struct sgl_tile *tile, enum sgl_plane plane, struct sgl_box box,
	uint32_t value, uint32_t mask) {
	open_plane(tile, plane);
	struct sgl_box blocks = blocks_of(box);
	for (int row = blocks.y1; row < blocks.y2; row++) {
		for (int column = blocks.x1; column < blocks.x2; column++) {
			vi32 outside = outside_range(lanes_x() + column * BLOCK_WIDTH, box.x1, box.x2) |
				outside_range(lanes_y() + row * BLOCK_HEIGHT, box.y1, box.y2);
			vu32 *stored =
				block_of(tile->planes[plane], row * COLUMNS + column, tile->sample_count);
			for (int sample = 0; sample < tile->sample_count; sample++) {
				stored[sample] ^= (stored[sample] ^ value) & mask & (vu32)(~outside >> 31);
			}
		}
	}
}

void clear_tile(struct sgl_tile *tile, const struct sgl_clear *clear) {
	shade_span(tile);
	if (clear->masks[SGL_COLOR] && tile->has_owners) {
		shade_owners(tile);
	}
	tile->farthest = clear->masks[SGL_DEPTH] ? 1 : tile->farthest;
	struct sgl_box box = box_in_tile(tile, clear->box);
	for (int plane = 0; plane < SGL_PLANES; plane++) {
		if (clear->masks[plane] == UINT32_MAX && sgl_box_contains(box, tile->box)) {
			*tile->contents[plane] = (struct sgl_tile_contents){SGL_CLEARED, clear->values[plane]};
		} else if (clear->masks[plane]) {
			clear_part(tile, plane, box, clear->values[plane], clear->masks[plane]);
		}
	}
}

SGL_INLINE vu32 resolve(const vu32 samples[SGL_SAMPLES]) {
	vu16 low = v_splat16(2), high = low;
#pragma GCC unroll 4
	for (int i = 0; i < SGL_SAMPLES; i++) {
		low += (vu16)samples[i] & 0xff;
		high += (vu16)samples[i] >> 8;
	}
	return (vu32)(low >> 2 | high >> 2 << 8);
}

SGL_INLINE void arrange_in_rows(struct sgl_tile *tile, int samples) {
	uint32_t *colors = tile->planes[SGL_COLOR];
	for (int block = 0; block < ROWS * COLUMNS; block++) {
		vu32 pixels =
			samples == 1 ? *block_of(colors, block, 1) : resolve(block_of(colors, block, samples));
		pixels = swap_order(pixels);
#pragma GCC unroll 4
		for (int row = 0; row < BLOCK_HEIGHT; row++) {
			memcpy(
				row_of(tile, block, row), (uint32_t *)&pixels + row * BLOCK_WIDTH, BLOCK_WIDTH * 4);
		}
	}
}

void store_colors(struct sgl_tile *tile) {
	const struct sgl_tile_contents *contents = tile->contents[SGL_COLOR];
	if (contents->place == SGL_IN_IMAGE) {
		return;
	}
	struct sgl_image target = target_of(tile), rows = rows_of(tile);
	if (contents->place == SGL_CLEARED) {
		for (int x = 0; x < SGL_TILE; x += LANES) {
			v_store(tile->rows + x, v_splat(contents->value));
		}
		rows.stride = 0;
	} else if (tile->sample_count == 1) {
		arrange_in_rows(tile, 1);
	} else {
		arrange_in_rows(tile, SGL_SAMPLES);
	}
	convert_image(&target, &rows, tile->pipeline->stream);
}
