// The stencil and depth tests.
#ifndef SOFTGL_TRI_TILE_TESTS_H
#define SOFTGL_TRI_TILE_TESTS_H

#include "softgl/tri/tile/blocks.h"

// The lowest three bits of GL's functions stand for less, equal and greater.
SGL_INLINE unsigned compare(GLenum function, vu32 incoming, vu32 stored) {
	unsigned less = v_bits((vi32)(incoming - stored)), greater = v_bits((vi32)(stored - incoming));
	return (function & 1 ? less : 0) | (function & 2 ? ~(less | greater) : 0) |
		(function & 4 ? greater : 0);
}

SGL_INLINE vu32 depth_at_sample(vf32 centre, float dx, float dy, int sample, int samples) {
	if (samples > 1) {
		centre += (dx * sample_offsets[sample][0] + dy * sample_offsets[sample][1]) / SGL_SUBPIXELS;
	}
	return (vu32)v_clamp(centre, 0, 1);
}

SGL_INLINE vu32 apply_stencil(GLenum operation, vu32 stored, uint8_t reference) {
	switch (operation) {
	case GL_ZERO:
		return v_splat(0);
	case GL_REPLACE:
		return v_splat(reference);
	case GL_INCR:
		return stored - (vu32)(stored != UINT8_MAX);
	case GL_DECR:
		return stored + (vu32)(stored != 0);
	case GL_INCR_WRAP:
		return stored + 1;
	case GL_DECR_WRAP:
		return stored - 1;
	case GL_INVERT:
		return ~stored;
	default:
		return stored;
	}
}

SGL_INLINE bool uses_depth(const struct sgl_draw_state *state) {
	return state->depth_function != GL_ALWAYS || state->writes_depth;
}

// Tests and updates one vector of the planes, which are open. Returns the lanes that pass.
SGL_INLINE unsigned test_samples(struct sgl_tile *tile, const struct sgl_draw_state *state,
	bool front, int vector, unsigned lanes, vu32 depth) {
	unsigned near = ALL_LANES;
	if (state->depth_function != GL_ALWAYS) {
		near = compare(state->depth_function, depth, *block_of(tile->planes[SGL_DEPTH], vector, 1));
	}
	if (state->tests_stencil) {
		const struct sgl_stencil *test = &state->stencils[front];
		vu32 *stored = block_of(tile->planes[SGL_STENCIL], vector, 1);
		unsigned passed = compare(
			test->function, v_splat(test->reference & test->read_mask), *stored & test->read_mask);
		vu32 updated = v_blend(passed,
			v_blend(near, apply_stencil(test->pass, *stored, test->reference),
				apply_stencil(test->depth_fail, *stored, test->reference)),
			apply_stencil(test->fail, *stored, test->reference));
		*stored = v_blend(lanes, *stored ^ ((*stored ^ updated) & test->write_mask), *stored);
		lanes &= passed;
	}
	lanes &= near;
	if (state->writes_depth) {
		v_store_where(block_of(tile->planes[SGL_DEPTH], vector, 1), lanes, depth);
	}
	return lanes;
}

#endif
