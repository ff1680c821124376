// Walks a triangle's blocks. An opaque triangle only claims the samples that pass the tests, and is
// shaded once all are settled. Any other goes to the shader at once.
#include "softgl/tri/tile/tests.h"

enum way {
	CLAIM_IF_NEARER, // the usual one: no stencil, and depth written if it is less, or not greater
	CLAIM,
	TEST_ONLY,
	SHADE,
};

enum {
	// On narrower boxes, testing each block costs less than finding which to test.
	MAX_TESTED_WIDTH = 24,
	// More than an edge function changes across a tile.
	FAR_FROM_EDGE = 1 << 30,
};

struct walk {
	const struct sgl_triangle *triangle;
	const struct sgl_draw_state *state;
	uint32_t id, or_equal;
	struct sgl_box box;
	int origin_x, origin_y; // of the ramp, in the tile
	struct sgl_ramp depth;
	vu32 *depths; // the plane
	const struct sgl_interpolator *interpolator; // for SHADE
};

// Edge functions in units of whole steps, which loses nothing of their sign.
struct lane_edges {
	vu32 at[3]; // in block (0, 0), at the first sample
	uint32_t to_sample[SGL_SAMPLES][3];
	uint32_t dx[3], dy[3]; // from block to block
};

SGL_INLINE uint32_t edge_at_sample(const struct sgl_edge *edge, int sample, int samples) {
	int64_t at = edge->at;
	if (samples > 1) {
		at += (edge->dx * sample_offsets[sample][0] + edge->dy * sample_offsets[sample][1]) >>
			SGL_SUBPIXEL_BITS;
	}
	at >>= SGL_SUBPIXEL_BITS;
	return at > FAR_FROM_EDGE ? FAR_FROM_EDGE : at < -FAR_FROM_EDGE ? -FAR_FROM_EDGE : at;
}

SGL_INLINE struct lane_edges spread_edges(const struct sgl_edge edges[3], int samples) {
	struct lane_edges lanes;
#pragma GCC unroll 3
	for (int i = 0; i < 3; i++) {
		uint32_t dx = edges[i].dx >> SGL_SUBPIXEL_BITS, dy = edges[i].dy >> SGL_SUBPIXEL_BITS;
		uint32_t at = edge_at_sample(&edges[i], 0, samples);
		lanes.at[i] = at + (vu32)lanes_x() * dx + (vu32)lanes_y() * dy;
		lanes.dx[i] = dx * BLOCK_WIDTH;
		lanes.dy[i] = dy * BLOCK_HEIGHT;
#pragma GCC unroll 4
		for (int sample = 0; sample < samples; sample++) {
			lanes.to_sample[sample][i] = edge_at_sample(&edges[i], sample, samples) - at;
		}
	}
	return lanes;
}

SGL_INLINE bool only_nearer_passes(const struct sgl_draw_state *state) {
	return (state->depth_function == GL_LESS || state->depth_function == GL_LEQUAL) &&
		!state->tests_stencil;
}

// The shader may discard what passes, so nothing is written yet. A depth that is too far stays so,
// whatever the groups that wait will write.
SGL_INLINE unsigned test_early(
	struct sgl_tile *tile, const struct sgl_draw_state *state, int vector, vu32 depth) {
	return only_nearer_passes(state)
		? compare(state->depth_function, depth, *block_of(tile->planes[SGL_DEPTH], vector, 1))
		: ALL_LANES;
}

SGL_INLINE unsigned settle_samples(struct sgl_tile *tile, const struct walk *walk, enum way way,
	int vector, vi32 outside, vu32 depth) {
	if (way == CLAIM_IF_NEARER) {
		vu32 *stored = walk->depths + vector;
		vi32 passes = (vi32)(depth - *stored - walk->or_equal) & ~outside;
		v_store_if(stored, passes, depth);
		v_store_if(block_of(tile->owners, vector, 1), passes, v_splat(walk->id));
		return v_bits(passes);
	}
	unsigned lanes = v_bits(~outside);
	lanes = way == SHADE && tests_late(walk->state)
		? lanes & test_early(tile, walk->state, vector, depth)
		: test_samples(tile, walk->state, walk->triangle->front, vector, lanes, depth);
	if (way == CLAIM) {
		v_store_where(block_of(tile->owners, vector, 1), lanes, v_splat(walk->id));
	}
	return lanes;
}

// A block's pixels, counted from the ramp's origin, and their edge functions.
struct cursor {
	int block;
	vi32 x, y;
	vu32 at[3];
};

// `whole` promises that the triangle and its box cover the block.
SGL_INLINE void visit_block(struct sgl_tile *tile, const struct walk *walk,
	const struct lane_edges *edges, const struct cursor *cursor, enum way way, int samples,
	bool whole) {
	const vu32 *at = cursor->at;
	vi32 off_box =
		outside_range(cursor->x, walk->box.x1 - walk->origin_x, walk->box.x2 - walk->origin_x) |
		outside_range(cursor->y, walk->box.y1 - walk->origin_y, walk->box.y2 - walk->origin_y);
	vf32 centre = ramp_at(&walk->depth, v_to_float(cursor->x), v_to_float(cursor->y));
	uint64_t passed = 0;
#pragma GCC unroll 4
	for (int sample = 0; sample < samples; sample++) {
		const uint32_t *step = edges->to_sample[sample];
		vi32 outside = whole
			? (vi32){0}
			: off_box | (vi32)((at[0] + step[0]) | (at[1] + step[1]) | (at[2] + step[2]));
		if (way == CLAIM_IF_NEARER ||
			((walk->state->sample_mask >> sample & 1) && v_bits(outside) != ALL_LANES)) {
			vu32 depth = depth_at_sample(centre, walk->depth.dx, walk->depth.dy, sample, samples);
			passed |= at_sample(
				settle_samples(tile, walk, way, cursor->block * samples + sample, outside, depth),
				sample);
		}
	}
	if (way == SHADE && passed) {
		struct sgl_group *group =
			add_group(tile, walk->triangle->draw, cursor->block, passed, walk->interpolator);
		group->front = walk->triangle->front;
		group->depth_dx = walk->depth.dx;
		group->depth_dy = walk->depth.dy;
	}
}

// What moving by so many blocks adds to a cursor.
SGL_INLINE void set_step(
	struct cursor *step, const struct lane_edges *edges, int columns, int rows) {
	step->block = rows * COLUMNS + columns;
	step->x = (vi32)v_splat(columns * BLOCK_WIDTH);
	step->y = (vi32)v_splat(rows * BLOCK_HEIGHT);
#pragma GCC unroll 3
	for (int i = 0; i < 3; i++) {
		step->at[i] = v_splat(edges->dx[i] * columns + edges->dy[i] * rows);
	}
}

SGL_INLINE void advance(struct cursor *cursor, const struct cursor *step) {
	cursor->block += step->block;
	cursor->x += step->x;
	cursor->y += step->y;
#pragma GCC unroll 3
	for (int i = 0; i < 3; i++) {
		cursor->at[i] += step->at[i];
	}
}

SGL_INLINE struct cursor cursor_at(
	const struct walk *walk, const struct lane_edges *edges, int column, int row) {
	struct cursor cursor = {0, lanes_x() - walk->origin_x, lanes_y() - walk->origin_y,
		{edges->at[0], edges->at[1], edges->at[2]}};
	struct cursor step;
	set_step(&step, edges, column, row);
	advance(&cursor, &step);
	return cursor;
}

// Notes where the triangle may come to own samples.
SGL_INLINE void add_claim(struct sgl_tile *tile, const struct walk *walk, enum way way) {
	if (way != CLAIM_IF_NEARER && way != CLAIM) {
		return;
	}
	struct sgl_box blocks = blocks_of(walk->box);
	uint32_t columns = (uint32_t)((1ULL << blocks.x2) - (1ULL << blocks.x1));
	vu32 rows = v_splat((uint32_t)((1ULL << blocks.y2) - (1ULL << blocks.y1)));
#pragma GCC unroll 8
	for (int row = 0; row < ROWS; row += LANES) {
		vu32 bits = v_splat(1) << (vu32)(v_lane_numbers() + row);
		*(vu32 *)(tile->owned + row) |= columns & (vu32)((rows & bits) == bits);
	}
	tile->claims[tile->claim_count++ % SGL_MAX_CLAIMS] = walk->id;
	tile->claiming_draws += walk->triangle->draw != tile->claiming_draw;
	tile->claiming_draw = walk->triangle->draw;
}

SGL_INLINE void walk_small(struct sgl_tile *tile, const struct walk *walk,
	const struct lane_edges *edges, struct sgl_box blocks, enum way way, int samples) {
	// To the next block in a row, and from a row's last to the next row's first.
	int width = sgl_box_width(blocks);
	struct cursor steps[2];
	set_step(&steps[0], edges, 1, 0);
	set_step(&steps[1], edges, 1 - width, 1);
	struct cursor cursor = cursor_at(walk, edges, blocks.x1, blocks.y1);
	unsigned factor = row_factor(blocks), row = 0;
	for (unsigned i = 1, count = width * sgl_box_height(blocks); i <= count; i++) {
		visit_block(tile, walk, edges, &cursor, way, samples, false);
		unsigned next_row = i * factor >> 16;
		advance(&cursor, &steps[next_row - row]);
		row = next_row;
	}
}

SGL_INLINE void walk_row(struct sgl_tile *tile, const struct walk *walk,
	const struct lane_edges *edges, struct sgl_box span, enum way way, int samples, bool whole) {
	struct cursor cursor = cursor_at(walk, edges, span.x1, span.y1);
	struct cursor step;
	set_step(&step, edges, 1, 0);
	for (int left = sgl_box_width(span); left > 0; left--) {
		visit_block(tile, walk, edges, &cursor, way, samples, whole);
		advance(&cursor, &step);
	}
}

SGL_INLINE bool covers_tile(const struct sgl_edge edges[3]) {
	bool covers = true;
	for (int i = 0; i < 3; i++) {
		int64_t dx = edges[i].dx, dy = edges[i].dy;
		covers &=
			edges[i].at + (dx < 0 ? dx * SGL_TILE : -dx) + (dy < 0 ? dy * SGL_TILE : -dy) >= 0;
	}
	return covers;
}

// The least and the greatest depth that the ramp has in the tile, with room for rounding.
SGL_INLINE void find_depth_range(const struct walk *walk, float range[2]) {
	const struct sgl_ramp *ramp = &walk->depth;
	float middle = ramp->at + ramp->dx * (SGL_TILE / 2.0F - (float)walk->origin_x) +
		ramp->dy * (SGL_TILE / 2.0F - (float)walk->origin_y);
	float reach =
		(fabsf(ramp->dx) + fabsf(ramp->dy)) * (SGL_TILE / 2.0F + 1) + fabsf(middle) * 0x1p-20F;
	range[0] = middle - reach;
	range[1] = middle + reach;
}

SGL_INLINE void walk_large(struct sgl_tile *tile, const struct walk *walk,
	const struct sgl_edge edges[3], const struct lane_edges *lanes, enum way way, int samples) {
	float range[2];
	find_depth_range(walk, range);
	if (only_nearer_passes(walk->state) && range[0] > tile->farthest && tile->farthest < 1) {
		return;
	}
	struct sgl_box blocks = blocks_of(walk->box);
	add_claim(tile, walk, way);
	if (way == CLAIM_IF_NEARER && sgl_box_area(walk->box) == SGL_TILE_AREA && covers_tile(edges)) {
		tile->farthest = range[1] < tile->farthest ? fmaxf(range[1], 0) : tile->farthest;
		for (int row = 0; row < ROWS; row++) {
			walk_row(
				tile, walk, lanes, (struct sgl_box){0, row, COLUMNS, row + 1}, way, samples, true);
		}
		return;
	}
	struct sgl_edge coarse[3];
	sgl_edges_for_blocks(coarse, edges, BLOCK_WIDTH, BLOCK_HEIGHT);
	for (int row = blocks.y1; row < blocks.y2; row++) {
		struct sgl_box span =
			sgl_edges_span(coarse, (struct sgl_box){blocks.x1, row, blocks.x2, row + 1});
		walk_row(tile, walk, lanes, span, way, samples, false);
	}
}

SGL_INLINE void walk_blocks(struct sgl_tile *tile, const struct sgl_triangle *triangle, uint32_t id,
	enum way way, int samples) {
	const struct sgl_corner *corners = triangle->corners;
	int x = origin_near(corners->x, tile->x), y = origin_near(corners->y, tile->y);
	struct sgl_shares shares = sgl_triangle_shares(corners, x, y);
	struct sgl_interpolator interpolator;
	const struct walk walk = {
		.triangle = triangle,
		.state = triangle->draw->state,
		.id = id,
		.or_equal = triangle->draw->state->depth_function == GL_LEQUAL,
		.box = box_in_tile(tile, sgl_triangle_box(triangle)),
		.origin_x = x - tile->x,
		.origin_y = y - tile->y,
		.depth = sgl_fit_ramp(&shares, corners[0].z, corners[1].z, corners[2].z),
		.depths = (vu32 *)tile->planes[SGL_DEPTH],
		.interpolator = &interpolator,
	};
	if (way == SHADE) {
		init_interpolator(&interpolator, tile, triangle);
	}
	struct sgl_edge edges[3];
	sgl_triangle_edges(edges, corners, tile->x, tile->y);
	const struct lane_edges lanes = spread_edges(edges, samples);
	if (sgl_box_width(walk.box) > MAX_TESTED_WIDTH) {
		walk_large(tile, &walk, edges, &lanes, way, samples);
	} else {
		add_claim(tile, &walk, way);
		walk_small(tile, &walk, &lanes, blocks_of(walk.box), way, samples);
	}
}

static enum way choose_way(const struct sgl_draw_state *state) {
	if (tests_late(state)) {
		return SHADE;
	}
	if (state->color_mask != UINT32_MAX || state->blends) {
		return state->color_mask ? SHADE : TEST_ONLY;
	}
	bool usual = only_nearer_passes(state) && state->writes_depth && state->sample_mask == 0xf;
	return usual ? CLAIM_IF_NEARER : CLAIM;
}

#define WALKER(name, way, samples) \
	static void name(struct sgl_tile *tile, const struct sgl_triangle *triangle, uint32_t id) { \
		walk_blocks(tile, triangle, id, way, samples); \
	}
WALKER(claim_if_nearer, CLAIM_IF_NEARER, 1)
WALKER(claim, CLAIM, 1)
WALKER(shade, SHADE, 1)
WALKER(claim_samples_if_nearer, CLAIM_IF_NEARER, SGL_SAMPLES)
WALKER(test_only, TEST_ONLY, 1)
WALKER(claim_samples, CLAIM, SGL_SAMPLES)
WALKER(test_samples_only, TEST_ONLY, SGL_SAMPLES)
WALKER(shade_samples, SHADE, SGL_SAMPLES)

sgl_walker *begin_state(struct sgl_tile *tile, const struct sgl_draw_state *state) {
	static sgl_walker *const walkers[][2] = {
		[CLAIM_IF_NEARER] = {claim_if_nearer, claim_samples_if_nearer},
		[CLAIM] = {claim, claim_samples},
		[TEST_ONLY] = {test_only, test_samples_only},
		[SHADE] = {shade, shade_samples},
	};
	enum way way = choose_way(state);
	// The groups that wait may have tests of their own to make first.
	shade_span(tile);
	if (way == SHADE && state->color_mask && tile->has_owners) {
		shade_owners(tile);
	}
	tile->has_owners |= way == CLAIM_IF_NEARER || way == CLAIM;
	if (uses_depth(state)) {
		open_plane(tile, SGL_DEPTH);
	}
	if (state->tests_stencil) {
		open_plane(tile, SGL_STENCIL);
	}
	if (state->writes_depth && !only_nearer_passes(state)) {
		tile->farthest = 1;
	}
	return walkers[way][tile->sample_count > 1];
}
