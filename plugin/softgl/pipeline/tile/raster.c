// Walks a triangle's blocks. An opaque triangle only claims the samples that pass the tests, and is
// shaded once all are settled. Any other goes to the shader at once.
#include "softgl/pipeline/tile/tests.h"

enum way {
	CLAIM_IF_NEARER, // the usual one: no stencil, and depth written if it is less, or not greater
	CLAIM,
	TEST_ONLY,
	SHADE,
};

enum {
	// On narrower boxes, testing each block costs less than finding which to test.
	MAX_TESTED_WIDTH = 16,
	// More than an edge function changes across a tile.
	FAR_FROM_EDGE = 1 << 30,
};

struct walk {
	const struct sgl_triangle *triangle;
	const struct sgl_draw_state *state;
	uint32_t id;
	struct sgl_box box;
	struct sgl_interpolator interpolator;
	uint32_t or_equal;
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

// The shader may discard what passes, so nothing is written yet. A depth that is too far stays so,
// whatever the groups that wait will write.
SGL_INLINE unsigned test_early(
	struct sgl_tile *tile, const struct sgl_draw_state *state, int vector, vu32 depth) {
	GLenum function = state->depth_function;
	if (state->tests_stencil || (function != GL_LESS && function != GL_LEQUAL)) {
		return ALL_LANES;
	}
	return compare(function, depth, *block_of(tile->planes[SGL_DEPTH], vector, 1));
}

SGL_INLINE unsigned settle_samples(struct sgl_tile *tile, const struct walk *walk, enum way way,
	int vector, vi32 outside, vu32 depth) {
	unsigned lanes;
	if (way == CLAIM_IF_NEARER) {
		vu32 *stored = block_of(tile->planes[SGL_DEPTH], vector, 1);
		lanes = v_bits((vi32)(depth - *stored - walk->or_equal) & ~outside);
		*stored = v_blend(lanes, depth, *stored);
	} else {
		lanes = v_bits(~outside);
		lanes = way == SHADE && tests_late(walk->state)
			? lanes & test_early(tile, walk->state, vector, depth)
			: test_samples(tile, walk->state, walk->triangle->front, vector, lanes, depth);
	}
	if (way == CLAIM_IF_NEARER || way == CLAIM) {
		vu32 *owners = block_of(tile->owners, vector, 1);
		*owners = v_blend(lanes, v_splat(walk->id), *owners);
	}
	return lanes;
}

SGL_INLINE void send_to_shader(
	struct sgl_tile *tile, const struct walk *walk, int block, const uint16_t lanes[SGL_SAMPLES]) {
	struct sgl_group *group = add_group(tile, walk->triangle->draw, block);
	memcpy(group->samples, lanes, sizeof(group->samples));
	group->front = walk->triangle->front;
	group->depth_dx = walk->interpolator.depth.dx;
	group->depth_dy = walk->interpolator.depth.dy;
	interpolate_group(
		tile, block, ALL_LANES, &walk->interpolator, varying_count_of(walk->triangle->draw));
}

SGL_INLINE void walk_row(struct sgl_tile *tile, const struct walk *walk,
	const struct lane_edges *edges, struct sgl_box span, enum way way, int samples) {
	const struct sgl_ramp *ramp = &walk->interpolator.depth;
	vi32 x = lanes_x() + span.x1 * BLOCK_WIDTH, y = lanes_y() + span.y1 * BLOCK_HEIGHT;
	vi32 off_row = outside_range(y, walk->box.y1, walk->box.y2);
	vf32 across = v_to_float(x) + ((float)tile->x + 0.5F - walk->interpolator.x);
	vf32 down = v_to_float(y) + ((float)tile->y + 0.5F - walk->interpolator.y);
	vu32 at[3];
#pragma GCC unroll 3
	for (int i = 0; i < 3; i++) {
		at[i] = edges->at[i] + (edges->dx[i] * span.x1 + edges->dy[i] * span.y1);
	}
	for (int column = span.x1; column < span.x2; column++) {
		int block = span.y1 * COLUMNS + column;
		vi32 off_box = off_row | outside_range(x, walk->box.x1, walk->box.x2);
		vf32 centre = ramp_at(ramp, across, down);
		uint16_t lanes[SGL_SAMPLES] = {0}, any = 0;
#pragma GCC unroll 4
		for (int sample = 0; sample < samples; sample++) {
			const uint32_t *step = edges->to_sample[sample];
			vi32 outside =
				off_box | (vi32)((at[0] + step[0]) | (at[1] + step[1]) | (at[2] + step[2]));
			if (way == CLAIM_IF_NEARER ||
				((walk->state->sample_mask >> sample & 1) && v_bits(outside) != ALL_LANES)) {
				any |= lanes[sample] = settle_samples(tile, walk, way, block * samples + sample,
					outside, depth_at_sample(centre, ramp->dx, ramp->dy, sample, samples));
			}
		}
		if (way == SHADE && any) {
			send_to_shader(tile, walk, block, lanes);
		}
		x += BLOCK_WIDTH;
		across += BLOCK_WIDTH;
#pragma GCC unroll 3
		for (int i = 0; i < 3; i++) {
			at[i] += edges->dx[i];
		}
	}
	if (way == CLAIM_IF_NEARER || way == CLAIM) {
		tile->owned[span.y1] |= (uint32_t)((1ULL << span.x2) - (1ULL << span.x1));
	}
}

SGL_INLINE void walk_blocks(struct sgl_tile *tile, const struct sgl_triangle *triangle, uint32_t id,
	enum way way, int samples) {
	struct walk walk = {
		.triangle = triangle,
		.state = triangle->draw->state,
		.id = id,
		.box = box_in_tile(
			tile, (struct sgl_box){triangle->x1, triangle->y1, triangle->x2, triangle->y2}),
		.interpolator = interpolator_of(tile, triangle),
		.or_equal = triangle->draw->state->depth_function == GL_LEQUAL,
	};
	struct sgl_edge edges[3], coarse[3];
	sgl_triangle_edges(edges, triangle->corners, tile->x, tile->y);
	const struct lane_edges lanes = spread_edges(edges, samples);
	bool wide = sgl_box_width(walk.box) > MAX_TESTED_WIDTH;
	if (wide) {
		sgl_edges_for_blocks(coarse, edges, BLOCK_WIDTH, BLOCK_HEIGHT);
	}
	struct sgl_box blocks = blocks_of(walk.box);
	for (int row = blocks.y1; row < blocks.y2; row++) {
		struct sgl_box span = {blocks.x1, row, blocks.x2, row + 1};
		walk_row(tile, &walk, &lanes, wide ? sgl_edges_span(coarse, span) : span, way, samples);
	}
}

static enum way choose_way(const struct sgl_draw_state *state) {
	if (tests_late(state)) {
		return SHADE;
	}
	if (state->color_mask != UINT32_MAX || state->blends) {
		return state->color_mask ? SHADE : TEST_ONLY;
	}
	bool usual = (state->depth_function == GL_LESS || state->depth_function == GL_LEQUAL) &&
		state->writes_depth && !state->tests_stencil && state->sample_mask == 0xf;
	return usual ? CLAIM_IF_NEARER : CLAIM;
}

SGL_INLINE void walk_by_way(struct sgl_tile *tile, const struct sgl_triangle *triangle, uint32_t id,
	enum way way, int samples) {
	if (way == CLAIM_IF_NEARER) {
		walk_blocks(tile, triangle, id, CLAIM_IF_NEARER, samples);
	} else if (way == SHADE) {
		walk_blocks(tile, triangle, id, SHADE, samples);
	} else {
		walk_blocks(tile, triangle, id, way == CLAIM ? CLAIM : TEST_ONLY, samples);
	}
}

void rasterize(struct sgl_tile *tile, const struct sgl_triangle *triangle, uint32_t id) {
	const struct sgl_draw_state *state = triangle->draw->state;
	enum way way = choose_way(state);
	// The groups that wait may have tests of their own to make first.
	if (tile->group_count > 0 && tile->draw != triangle->draw) {
		shade_span(tile);
	}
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
	if (tile->sample_count == 1) {
		walk_by_way(tile, triangle, id, way, 1);
	} else {
		walk_by_way(tile, triangle, id, way, SGL_SAMPLES);
	}
}
