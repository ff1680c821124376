// Fixed-point colour arithmetic on vectors of ARGB8888 pixels.
#ifndef SOFTGL_COLOR_H
#define SOFTGL_COLOR_H

#include "softgl/simd.h"

// Channels with eight fractional bits, so that a layer is rounded only once.
struct color {
	vu16 blue_red, green_alpha;
};

SGL_INLINE struct color color_from_pixels(vu32 pixels) {
	return (struct color){(vu16)pixels << 8, (vu16)pixels & 0xff00};
}

SGL_INLINE vu16 color_round(vu16 channels) {
	return v_add_saturated(channels, v_splat16(0x80));
}

SGL_INLINE vu32 color_to_pixels(struct color color) {
	return (vu32)(color_round(color.blue_red) >> 8 | (color_round(color.green_alpha) & 0xff00));
}

// Weights run from 0 to 65535.
SGL_INLINE struct color color_scale(struct color color, vu16 weight) {
	return (struct color){v_mulhi(color.blue_red, weight), v_mulhi(color.green_alpha, weight)};
}

// The weights must not add up to more than 65535.
SGL_INLINE struct color color_mix(struct color a, vu16 a_weight, struct color b, vu16 b_weight) {
	a = color_scale(a, a_weight);
	b = color_scale(b, b_weight);
	return (struct color){a.blue_red + b.blue_red, a.green_alpha + b.green_alpha};
}

// Filtering leaves an opaque alpha a little short of 0xff00. Up to this much short, nothing shows
// through, so skipping the blend changes no pixel.
enum {
	OPAQUE_SLACK = 15
};

SGL_INLINE bool color_all_opaque(struct color color, int count) {
	return v_all_opaque((vu32)(color.green_alpha + OPAQUE_SLACK), count);
}

// Saturates, because clients send colours brighter than their alpha.
SGL_INLINE struct color color_over(struct color top, struct color under) {
	vu16 alpha = v_spread_high((vu32)top.green_alpha);
	under = color_scale(under,
		v_subtract_saturated(v_splat16(UINT16_MAX - 1 - OPAQUE_SLACK), alpha + (alpha >> 8)));
	return (struct color){v_add_saturated(top.blue_red, under.blue_red),
		v_add_saturated(top.green_alpha, under.green_alpha)};
}

#endif
