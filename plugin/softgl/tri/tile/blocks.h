// What the files that draw a tile share, at one SIMD level.
#ifndef SOFTGL_TRI_TILE_BLOCKS_H
#define SOFTGL_TRI_TILE_BLOCKS_H

#include "softgl/level.h"
#include "softgl/tri/tile/interpolate.h"
#include "softgl/tri/tile/tile.h"

enum {
	BLOCK_WIDTH = LANES == 4 ? 2 : 4,
	BLOCK_HEIGHT = LANES / BLOCK_WIDTH,
	COLUMNS = SGL_TILE / BLOCK_WIDTH,
	ROWS = SGL_TILE / BLOCK_HEIGHT,
};

#define LANE_X(i) (((i) & 1) | ((i) >> 1 & 2))
#define LANE_Y(i) (((i) >> 1 & 1) | ((i) >> 2 & 2))
#define lanes_x() ((vi32){EACH_LANE(LANE_X)})
#define lanes_y() ((vi32){EACH_LANE(LANE_Y)})

// From a pixel's centre, in subpixels: the usual rotated grid.
static const int sample_offsets[SGL_SAMPLES][2] = {{-32, -96}, {96, -32}, {-96, 32}, {32, 96}};

#define fill_plane SGL_AT_LEVEL(sgl_fill_plane)
#define clear_tile SGL_AT_LEVEL(sgl_clear_tile)
#define store_colors SGL_AT_LEVEL(sgl_store_colors)
#define begin_state SGL_AT_LEVEL(sgl_begin_state)
#define shade_owners SGL_AT_LEVEL(sgl_shade_owners)
#define shade_span SGL_AT_LEVEL(sgl_shade_span)

void fill_plane(struct sgl_tile *tile, enum sgl_plane plane);
void clear_tile(struct sgl_tile *tile, const struct sgl_clear *clear);
void store_colors(struct sgl_tile *tile);
// Makes the tile ready for triangles with this state, and returns what draws them.
sgl_walker *begin_state(struct sgl_tile *tile, const struct sgl_draw_state *state);
// Shades each pixel that an opaque triangle owns.
void shade_owners(struct sgl_tile *tile);
// Shades the groups that wait, and writes them.
void shade_span(struct sgl_tile *tile);

SGL_INLINE void open_plane(struct sgl_tile *tile, enum sgl_plane plane) {
	if (tile->contents[plane]->place != SGL_IN_SAMPLES) {
		fill_plane(tile, plane);
	}
}

SGL_INLINE vu32 *block_of(uint32_t *plane, int block, int samples) {
	return (vu32 *)plane + block * samples;
}

// Counts the box from the tile's corner, and cuts it to the tile.
SGL_INLINE struct sgl_box box_in_tile(const struct sgl_tile *tile, struct sgl_box box) {
	return sgl_box_intersect(tile->box,
		(struct sgl_box){box.x1 - tile->x, box.y1 - tile->y, box.x2 - tile->x, box.y2 - tile->y});
}

// The blocks that hold a box.
SGL_INLINE struct sgl_box blocks_of(struct sgl_box box) {
	return (struct sgl_box){(unsigned)box.x1 / BLOCK_WIDTH, (unsigned)box.y1 / BLOCK_HEIGHT,
		(box.x2 - 1U) / BLOCK_WIDTH + 1, (box.y2 - 1U) / BLOCK_HEIGHT + 1};
}

// Counts the rows while one loop goes through a box's blocks, since the end of an inner loop is a
// branch that cannot be predicted. Block i is in row i * row_factor() >> 16.
SGL_INLINE unsigned row_factor(struct sgl_box blocks) {
	return 0xffffU / sgl_box_width(blocks) + 1;
}

// Negative outside the range.
SGL_INLINE vi32 outside_range(vi32 position, int first, int end) {
	return (position - first) | (end - 1 - position);
}

// Ramps count from the pixel of the tile that is nearest the first corner, which keeps them
// precise.
SGL_INLINE int origin_near(int32_t position, int tile) {
	return sgl_clamp(position >> SGL_SUBPIXEL_BITS, tile, tile + SGL_TILE - 1);
}

SGL_INLINE void init_interpolator(
	struct sgl_interpolator *to, const struct sgl_tile *tile, const struct sgl_triangle *triangle) {
	const struct sgl_draw *draw = triangle->draw;
	sgl_interpolator_init(to, triangle->corners, origin_near(triangle->corners->x, tile->x),
		origin_near(triangle->corners->y, tile->y),
		draw->state->program.varying_count + (draw->mode == GL_POINTS ? 2 : 0), triangle->front);
}

// Whether the shader has a say in which samples are written.
SGL_INLINE bool tests_late(const struct sgl_draw_state *state) {
	return state->program.discards || state->alpha_to_coverage;
}

SGL_INLINE unsigned lanes_of(uint64_t samples, int sample) {
	return (uint16_t)(samples >> 16 * sample);
}

SGL_INLINE uint64_t at_sample(unsigned lanes, int sample) {
	return (uint64_t)lanes << 16 * sample;
}

SGL_INLINE vf32 centres_x(const struct sgl_tile *tile, unsigned block) {
	return v_to_float(lanes_x() + (int)(tile->x + block % COLUMNS * BLOCK_WIDTH)) + 0.5F;
}

SGL_INLINE vf32 centres_y(const struct sgl_tile *tile, unsigned block) {
	return v_to_float(lanes_y() + (int)(tile->y + block / COLUMNS * BLOCK_HEIGHT)) + 0.5F;
}

// Sees to it that the span is the draw's, and can take another vector.
SGL_INLINE void make_room(struct sgl_tile *tile, const struct sgl_draw *draw) {
	if (tile->draw != draw || tile->group_count == SGL_MAX_SPAN / LANES) {
		shade_span(tile);
		tile->draw = draw;
	}
}

SGL_INLINE struct sgl_group *set_group(struct sgl_tile *tile, int index, int block,
	uint64_t samples, const struct sgl_interpolator *from) {
	tile->groups[index].block = block;
	tile->groups[index].samples = samples;
	interpolate(&tile->inputs, index * LANES, from, centres_x(tile, block), centres_y(tile, block));
	return &tile->groups[index];
}

// Adds a vector to the span.
SGL_INLINE struct sgl_group *add_group(struct sgl_tile *tile, const struct sgl_draw *draw,
	int block, uint64_t samples, const struct sgl_interpolator *from) {
	make_room(tile, draw);
	return set_group(tile, tile->group_count++, block, samples, from);
}

#endif
