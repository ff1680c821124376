// GLSL's common functions, on a vector of fragments. C's own operators work on vf32, and simd.h has
// v_min(), v_max(), v_clamp(), v_abs(), v_floor(), v_sqrt() and v_inverse_sqrt().
#ifndef SOFTGL_BUILTINS_H
#define SOFTGL_BUILTINS_H

#include "softgl/simd.h"

struct sgl_vec3 {
	vf32 x, y, z;
};

SGL_INLINE vf32 v_same(vf32 value) {
	return value;
}

// A vector as it is, or a plain number in every lane.
#define v_vector(value) _Generic(value, vf32: v_same, default: v_float)(value)

// `comparison ? yes : no`, of vectors or plain numbers.
#define v_if(comparison, yes, no) \
	((vf32)v_select(comparison, (vi32)v_vector(yes), (vi32)v_vector(no)))

SGL_INLINE bool v_any(vi32 comparison) {
	return v_bits(comparison) != 0;
}

SGL_INLINE vf32 v_fract(vf32 value) {
	return value - v_floor(value);
}

SGL_INLINE vf32 v_mix(vf32 from, vf32 to, vf32 share) {
	return from + (to - from) * share;
}

SGL_INLINE vf32 v_smoothstep(float low, float high, vf32 value) {
	vf32 share = v_clamp((value - low) / (high - low), 0, 1);
	return share * share * (3 - 2 * share);
}

// The Taylor series, on the quarter turn either side of 0.
SGL_INLINE vf32 v_sin(vf32 angle) {
	const float turn = 6.28318531F;
	vf32 x = (v_abs(v_fract(angle * (1 / turn) - 0.25F) - 0.5F) - 0.25F) * turn, x2 = x * x;
	return x +
		x * x2 * (-1.0F / 6 + x2 * (1.0F / 120 + x2 * (-1.0F / 5040 + x2 * (1.0F / 362880))));
}

SGL_INLINE vf32 v_cos(vf32 angle) {
	return v_sin(angle + 1.57079633F);
}

// Gives 0 below -126.5, and stops at 127.
SGL_INLINE vf32 v_exp2(vf32 power) {
	power = v_clamp(power, -127, 127);
	vf32 whole = v_floor(power + 0.5F), x = (power - whole) * 0.693147181F;
	vf32 rest = 1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x * (1.0F / 24 + x * (1.0F / 120)))));
	return rest * (vf32)((v_truncate(whole) + 127) << 23);
}

// Of a positive number; 0 gives -127. The series of artanh, on a mantissa between √½ and √2.
SGL_INLINE vf32 v_log2(vf32 value) {
	vi32 exponent = ((vi32)v_abs(value) - (vi32)v_float(0.707106781F)) >> 23;
	vf32 mantissa = (vf32)((vu32)v_abs(value) - ((vu32)exponent << 23));
	vf32 x = (mantissa - 1) / (mantissa + 1), x2 = x * x;
	return v_to_float(exponent) +
		x * 2.88539008F * (1 + x2 * (1.0F / 3 + x2 * (0.2F + x2 * (1.0F / 7))));
}

// Gives 0 unless the base is positive.
SGL_INLINE vf32 v_pow(vf32 base, float power) {
	return v_if(base > 0, v_exp2(v_log2(base) * power), 0);
}

// Three varyings in a row.
SGL_INLINE struct sgl_vec3 sgl_vec3_at(const vf32 *first) {
	return (struct sgl_vec3){first[0], first[1], first[2]};
}

// A uniform, in every lane.
SGL_INLINE struct sgl_vec3 sgl_vec3_of(const float xyz[3]) {
	return (struct sgl_vec3){v_float(xyz[0]), v_float(xyz[1]), v_float(xyz[2])};
}

SGL_INLINE struct sgl_vec3 sgl_add(struct sgl_vec3 a, struct sgl_vec3 b) {
	return (struct sgl_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

SGL_INLINE struct sgl_vec3 sgl_subtract(struct sgl_vec3 a, struct sgl_vec3 b) {
	return (struct sgl_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

SGL_INLINE struct sgl_vec3 sgl_scale(struct sgl_vec3 a, vf32 factor) {
	return (struct sgl_vec3){a.x * factor, a.y * factor, a.z * factor};
}

SGL_INLINE vf32 sgl_dot(struct sgl_vec3 a, struct sgl_vec3 b) {
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

SGL_INLINE struct sgl_vec3 sgl_cross(struct sgl_vec3 a, struct sgl_vec3 b) {
	return (struct sgl_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SGL_INLINE struct sgl_vec3 sgl_normalize(struct sgl_vec3 a) {
	return sgl_scale(a, v_inverse_sqrt(sgl_dot(a, a)));
}

SGL_INLINE struct sgl_vec3 sgl_reflect(struct sgl_vec3 incident, struct sgl_vec3 normal) {
	return sgl_subtract(incident, sgl_scale(normal, 2 * sgl_dot(normal, incident)));
}

#endif
