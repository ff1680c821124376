// Fills in a span's inputs.
#ifndef SOFTGL_KERNELS_INTERPOLATE_H
#define SOFTGL_KERNELS_INTERPOLATE_H

#include "softgl/program.h"
#include "softgl/simd.h"
#include "softgl/triangle.h"

SGL_INLINE vf32 ramp_at(const struct sgl_ramp *ramp, vf32 x, vf32 y) {
	return ramp->at + ramp->dy * y + ramp->dx * x;
}

SGL_INLINE void set_lanes(float *row, unsigned lanes, vf32 values) {
	v_store(row, lanes == ALL_LANES ? (vu32)values : v_blend(lanes, (vu32)values, v_load(row)));
}

// Sets some lanes of the vector at `offset`, for the pixels whose centres are at `x` and `y`.
SGL_INLINE void interpolate(struct sgl_inputs *inputs, int offset, unsigned lanes,
	const struct sgl_interpolator *from, int varying_count, vf32 x, vf32 y) {
	if (lanes == ALL_LANES) {
		v_store(inputs->x + offset, (vu32)x);
		v_store(inputs->y + offset, (vu32)y);
	}
	x -= from->x;
	y -= from->y;
	vf32 inverse_w = ramp_at(&from->inverse_w, x, y), w = 1 / inverse_w;
	vf32 first = ramp_at(&from->weights[0], x, y) * w,
		 second = ramp_at(&from->weights[1], x, y) * w;
	const float *a = from->varyings[0], *b = from->varyings[1], *c = from->varyings[2];
	set_lanes(inputs->inverse_w + offset, lanes, v_abs(inverse_w) * from->facing);
	set_lanes(inputs->z + offset, lanes, ramp_at(&from->depth, x, y));
	for (int i = 0; i < varying_count; i++) {
		vf32 base = v_float(a[i]);
		set_lanes(inputs->varyings[i] + offset, lanes,
			base + (b[i] - base) * first + (c[i] - base) * second);
	}
}

#endif
