// Shades each pixel once, for the opaque triangle that shows there. Small triangles of one draw
// share a vector, so that no lane is wasted.
#include "softgl/pipeline/tile/blocks.h"

SGL_INLINE const struct sgl_cached_interpolator *find_interpolator(
	struct sgl_tile *tile, uint32_t id) {
	struct sgl_cached_interpolator *cached =
		&tile->interpolators[id * 0x9e3779b1U / (UINT32_MAX / SGL_CACHED_INTERPOLATORS + 1)];
	if (cached->id != id) {
		const struct sgl_triangle *triangle = sgl_triangle_of(tile->pipeline, id);
		*cached = (struct sgl_cached_interpolator){
			id, varying_count_of(triangle->draw), triangle->draw, interpolator_of(tile, triangle)};
	}
	return cached;
}

SGL_INLINE unsigned whole_quads(unsigned lanes) {
	lanes |= lanes >> 1;
	return ((lanes | lanes >> 2) & 0x1111) * 0xf;
}

// Gives the triangle the lanes `hit` of each sample. `taken` has those in use in the last group.
SGL_INLINE void add_owner(struct sgl_tile *tile, int block, uint32_t id,
	const uint16_t hit[SGL_SAMPLES], unsigned *taken, int samples) {
	const struct sgl_cached_interpolator *owner = find_interpolator(tile, id);
	unsigned lanes = hit[0] | hit[1] | hit[2] | hit[3];
	if (owner->draw->state->needs_derivatives) {
		lanes = whole_quads(lanes);
	}
	if ((lanes & *taken) || owner->draw != tile->draw) {
		memcpy(add_group(tile, owner->draw, block)->samples, hit, SGL_SAMPLES * sizeof(*hit));
		interpolate_group(tile, block, ALL_LANES, &owner->interpolator, owner->varying_count);
		*taken = lanes;
		return;
	}
	for (int sample = 0; sample < samples; sample++) {
		tile->groups[tile->group_count - 1].samples[sample] |= hit[sample];
	}
	interpolate_group(tile, block, lanes, &owner->interpolator, owner->varying_count);
	*taken |= lanes;
}

SGL_INLINE void shade_block(struct sgl_tile *tile, int block, int samples) {
	vu32 *owners = block_of(tile->owners, block, samples);
	uint64_t waiting = 0;
#pragma GCC unroll 4
	for (int sample = 0; sample < samples; sample++) {
		waiting |= (uint64_t)(v_bits_equal(owners[sample], 0) ^ ALL_LANES) << sample * LANES;
	}
	for (unsigned taken = ALL_LANES; waiting;) {
		uint32_t id = tile->owners[block * samples * LANES + __builtin_ctzll(waiting)];
		uint16_t hit[SGL_SAMPLES] = {0};
#pragma GCC unroll 4
		for (int sample = 0; sample < samples; sample++) {
			hit[sample] = v_bits_equal(owners[sample], id);
			waiting &= ~((uint64_t)hit[sample] << sample * LANES);
		}
		add_owner(tile, block, id, hit, &taken, samples);
	}
#pragma GCC unroll 4
	for (int sample = 0; sample < samples; sample++) {
		owners[sample] = v_splat(0);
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

void shade_owners(struct sgl_tile *tile) {
	// Reading a scan-out buffer is very slow.
	if (tile->contents[SGL_COLOR]->place == SGL_IN_IMAGE && all_owned(tile)) {
		tile->contents[SGL_COLOR]->place = SGL_IN_SAMPLES;
	}
	for (int row = 0; row < ROWS; row++) {
		for (uint32_t owned = tile->owned[row]; owned; owned &= owned - 1) {
			int block = row * COLUMNS + __builtin_ctz(owned);
			if (tile->sample_count == 1) {
				shade_block(tile, block, 1);
			} else {
				shade_block(tile, block, SGL_SAMPLES);
			}
		}
		tile->owned[row] = 0;
	}
	tile->has_owners = false;
	shade_span(tile);
}
