// Shades each pixel once, for the opaque triangle that shows there. Small triangles of one draw
// share a vector, so that no lane is wasted. Where each draw has only a few triangles in the tile,
// they are shaded one by one instead, which gives the shader long spans.
#include "softgl/tri/tile/blocks.h"

enum {
	FEW_TRIANGLES = 4
};

static __attribute__((noinline)) void cache_interpolator(
	struct sgl_tile *tile, int slot, uint32_t id) {
	const struct sgl_triangle *triangle = sgl_triangle_of(tile->pipeline, id);
	struct sgl_cached_interpolator *cached = &tile->interpolators[slot];
	tile->cached_ids[slot] = id;
	cached->draw = triangle->draw;
	cached->needs_derivatives = triangle->draw->state->needs_derivatives;
	init_interpolator(&cached->interpolator, tile, triangle);
}

SGL_INLINE const struct sgl_cached_interpolator *find_interpolator(
	struct sgl_tile *tile, uint32_t id) {
	int slot = (int)(id * 0x9e3779b1U / (UINT32_MAX / SGL_CACHED_INTERPOLATORS + 1));
	if (tile->cached_ids[slot] != id) {
		cache_interpolator(tile, slot, id);
	}
	return &tile->interpolators[slot];
}

SGL_INLINE unsigned whole_quads(unsigned lanes) {
	lanes |= lanes >> 1;
	return ((lanes | lanes >> 2) & 0x1111) * 0xf;
}

// Gives the triangle the samples `hit`. `taken` has the lanes in use in the last group.
SGL_INLINE void add_owner(
	struct sgl_tile *tile, int block, uint32_t id, uint64_t hit, unsigned *taken) {
	const struct sgl_cached_interpolator *owner = find_interpolator(tile, id);
	unsigned lanes = lanes_of(hit, 0) | lanes_of(hit, 1) | lanes_of(hit, 2) | lanes_of(hit, 3);
	lanes = owner->needs_derivatives ? whole_quads(lanes) : lanes;
	if ((lanes & *taken) || owner->draw != tile->draw) {
		add_group(tile, owner->draw, block, hit, &owner->interpolator);
		*taken = lanes;
		return;
	}
	int last = tile->group_count - 1, offset = last * LANES;
	tile->groups[last].samples |= hit;
	interpolate_lanes(&tile->inputs, offset, lanes, &owner->interpolator,
		(vf32)v_load(tile->inputs.x + offset), (vf32)v_load(tile->inputs.y + offset));
	*taken |= lanes;
}

SGL_INLINE uint64_t owned_by(const vu32 *owners, uint32_t id, int samples) {
	uint64_t hit = 0;
#pragma GCC unroll 4
	for (int sample = 0; sample < samples; sample++) {
		hit |= at_sample(v_bits_equal(owners[sample], id), sample);
	}
	return hit;
}

// Returns the id of one of the block's owners, or else `likely`.
SGL_INLINE uint32_t shade_block(struct sgl_tile *tile, int block, uint32_t likely, int samples) {
	vu32 *owners = block_of(tile->owners, block, samples);
	uint64_t all = ALL_LANES * (samples == 1 ? 1 : 0x1000100010001U);
	unsigned taken = ALL_LANES;
	// Inside a large triangle, nothing need wait for the owners to be read.
	if (owned_by(owners, likely, samples) == all) {
		const struct sgl_cached_interpolator *owner = find_interpolator(tile, likely);
		add_group(tile, owner->draw, block, all, &owner->interpolator);
	} else {
		for (uint64_t waiting = all ^ owned_by(owners, 0, samples); waiting;) {
			unsigned first = __builtin_ctzll(waiting);
			likely = ((const uint32_t *)owners)[first / 16 * LANES + first % 16];
			uint64_t hit = owned_by(owners, likely, samples);
			waiting ^= hit;
			add_owner(tile, block, likely, samples == 1 ? lanes_of(hit, 0) : hit, &taken);
		}
	}
#pragma GCC unroll 4
	for (int sample = 0; sample < samples; sample++) {
		owners[sample] = v_splat(0);
	}
	return likely;
}

// Adds the blocks whose bits are set in `hits`. Each entry has a block's number above its lanes.
SGL_INLINE void add_blocks(struct sgl_tile *tile, const struct sgl_draw *draw,
	const uint32_t *entries, uint64_t hits, const struct sgl_interpolator *from) {
	while (hits) {
		make_room(tile, draw);
		int index = tile->group_count;
		for (; hits && index < SGL_MAX_SPAN / LANES; hits &= hits - 1, index++) {
			uint32_t entry = entries[__builtin_ctzll(hits)];
			set_group(tile, index, (int)(entry >> 16), (uint16_t)entry, from);
		}
		tile->group_count = index;
	}
}

static void shade_triangle(struct sgl_tile *tile, uint32_t id) {
	const struct sgl_triangle *triangle = sgl_triangle_of(tile->pipeline, id);
	struct sgl_box blocks = blocks_of(box_in_tile(tile, sgl_triangle_box(triangle)));
	unsigned width = sgl_box_width(blocks), count = width * sgl_box_height(blocks);
	unsigned factor = row_factor(blocks), corner = blocks.y1 * COLUMNS + blocks.x1;
	struct sgl_interpolator interpolator;
	init_interpolator(&interpolator, tile, triangle);
	for (unsigned first = 0; first < count; first += 64) {
		uint32_t entries[64];
		uint64_t hits = 0;
		for (unsigned i = sgl_min((int)(count - first), 64); i-- > 0;) {
			unsigned block = corner + first + i + ((first + i) * factor >> 16) * (COLUMNS - width);
			unsigned lanes = v_bits_equal(((const vu32 *)tile->owners)[block], id);
			entries[i] = block << 16 | lanes;
			hits += hits + (lanes != 0);
		}
		add_blocks(tile, triangle->draw, entries, hits, &interpolator);
	}
}

static void shade_by_triangles(struct sgl_tile *tile) {
	for (unsigned i = 0; i < tile->claim_count; i++) {
		shade_triangle(tile, tile->claims[i]);
	}
	for (int row = 0; row < ROWS; row++) {
		if (tile->owned[row]) {
			memset(block_of(tile->owners, row * COLUMNS, 1), 0, COLUMNS * sizeof(vu32));
		}
	}
}

static void shade_by_blocks(struct sgl_tile *tile) {
	uint32_t likely = UINT32_MAX;
	for (int row = 0; row < ROWS; row++) {
		for (uint32_t owned = tile->owned[row]; owned; owned &= owned - 1) {
			int block = row * COLUMNS + __builtin_ctz(owned);
			likely = tile->sample_count == 1 ? shade_block(tile, block, likely, 1)
											 : shade_block(tile, block, likely, SGL_SAMPLES);
		}
	}
}

static bool all_owned(struct sgl_tile *tile) {
	struct sgl_box blocks = blocks_of(tile->box);
	int samples = tile->sample_count;
	for (int row = 0; row < blocks.y2; row++) {
		const vu32 *owners = block_of(tile->owners, row * COLUMNS, samples);
		for (int i = 0; i < blocks.x2 * samples; i++) {
			if (v_bits_equal(owners[i], 0)) {
				return false;
			}
		}
	}
	return true;
}

static void disown_unwanted(struct sgl_tile *tile) {
	int samples = tile->sample_count;
	for (int row = 0; row < ROWS; row++) {
		for (uint32_t bits = tile->owned[row] & tile->unwanted[row]; bits; bits &= bits - 1) {
			vu32 *owners = block_of(tile->owners, row * COLUMNS + __builtin_ctz(bits), samples);
			for (int sample = 0; sample < samples; sample++) {
				owners[sample] = v_splat(0);
			}
		}
		tile->owned[row] &= ~tile->unwanted[row];
	}
}

void shade_owners(struct sgl_tile *tile) {
	if (tile->pipeline->surface->wanted) {
		disown_unwanted(tile);
	}
	// Reading a scan-out buffer is very slow.
	if (tile->contents[SGL_COLOR]->place == SGL_IN_IMAGE && all_owned(tile)) {
		tile->contents[SGL_COLOR]->place = SGL_IN_SAMPLES;
	}
	if (tile->sample_count == 1 && tile->claim_count <= SGL_MAX_CLAIMS &&
		tile->claim_count <= FEW_TRIANGLES * tile->claiming_draws) {
		shade_by_triangles(tile);
	} else {
		shade_by_blocks(tile);
	}
	memset(tile->owned, 0, sizeof(tile->owned));
	tile->claim_count = tile->claiming_draws = 0;
	tile->claiming_draw = NULL;
	tile->has_owners = false;
	shade_span(tile);
}
