// Fills in a span's inputs.
#ifndef SOFTGL_TRI_TILE_INTERPOLATE_H
#define SOFTGL_TRI_TILE_INTERPOLATE_H

#include "softgl/program.h"
#include "softgl/simd.h"
#include "softgl/triangle.h"

SGL_INLINE vf32 ramp_at(const struct sgl_ramp *ramp, vf32 x, vf32 y) {
	return ramp->at + ramp->dy * y + ramp->dx * x;
}

SGL_INLINE void set_lanes(float *row, unsigned lanes, vf32 values) {
	if (__builtin_constant_p(lanes) && lanes == ALL_LANES) {
		v_store(row, (vu32)values);
	} else {
		v_store_where(row, lanes, (vu32)values);
	}
}

// Sets some lanes of the vector at `offset`, for the pixels whose centres are at `x` and `y`.
SGL_INLINE void interpolate_lanes(struct sgl_inputs *restrict inputs, int offset, unsigned lanes,
	const struct sgl_interpolator *from, vf32 x, vf32 y) {
	x -= from->x;
	y -= from->y;
	vf32 inverse_w = ramp_at(&from->inverse_w, x, y), w = 1 / inverse_w;
	vf32 first = ramp_at(&from->weights[0], x, y) * w,
		 second = ramp_at(&from->weights[1], x, y) * w;
	set_lanes(inputs->inverse_w + offset, lanes, inverse_w);
	set_lanes(inputs->z + offset, lanes, ramp_at(&from->depth, x, y));
	for (int i = 0, count = from->varying_count; i < count; i++) {
		set_lanes(inputs->varyings[i] + offset, lanes,
			from->varyings[i].base + from->varyings[i].steps[0] * first +
				from->varyings[i].steps[1] * second);
	}
}

SGL_INLINE void interpolate(
	struct sgl_inputs *inputs, int offset, const struct sgl_interpolator *from, vf32 x, vf32 y) {
	v_store(inputs->x + offset, (vu32)x);
	v_store(inputs->y + offset, (vu32)y);
	interpolate_lanes(inputs, offset, ALL_LANES, from, x, y);
}

#endif
