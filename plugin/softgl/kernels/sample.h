// Filters an image at any position in each lane.
#ifndef SOFTGL_KERNELS_SAMPLE_H
#define SOFTGL_KERNELS_SAMPLE_H

#include "softgl/color.h"
#include "softgl/fragment.h"
#include "softgl/kernels/kernels.h"

enum {
	TEXEL_BITS = 14,
	TEXEL = 1 << TEXEL_BITS, // positions count in units of 1 / TEXEL
};

// The 2×2 texels that each lane reads.
struct squares {
	vu16 across, down; // the weights of the second column and of the second row
	alignas(LANES * 4) uint32_t offsets[LANES]; // of the first texel
};

// `x` and `y` count from the centre of the first texel.
SGL_INLINE void find_squares(struct squares *squares, int stride, vi32 x, vi32 y) {
	v_spill(squares->offsets, (vu32)(y >> TEXEL_BITS) * stride + (vu32)(x >> TEXEL_BITS) * 4);
	squares->across = v_spread_high((vu32)x << (32 - TEXEL_BITS));
	squares->down = v_spread_high((vu32)y << (32 - TEXEL_BITS));
}

SGL_INLINE struct color color_add(struct color a, struct color b) {
	return (struct color){a.blue_red + b.blue_red, a.green_alpha + b.green_alpha};
}

// A sample is a sum of these, with weights that add up to 65535. Green and alpha carry a 256th of
// blue and red, until texels_of() takes it out.
SGL_INLINE struct color weigh(vu32 texels, vu16 weight) {
	return color_scale((struct color){(vu16)texels << 8, (vu16)texels}, weight);
}

SGL_INLINE vu32 texels_of(const struct sgl_image *image, struct color sum) {
	sum.green_alpha = v_subtract_saturated(sum.green_alpha, sum.blue_red >> 8);
	return color_to_pixels(sum) | sgl_format_alpha_fill(image->format);
}

SGL_INLINE struct color mix_squares(vu32 texels[2][2], const struct squares *squares, vu16 weight) {
	vu16 lower = v_mulhi(squares->down, weight), upper = weight - lower;
	vu16 upper_right = v_mulhi(upper, squares->across),
		 lower_right = v_mulhi(lower, squares->across);
	return color_add(
		color_add(weigh(texels[0][0], upper - upper_right), weigh(texels[0][1], upper_right)),
		color_add(weigh(texels[1][0], lower - lower_right), weigh(texels[1][1], lower_right)));
}

// For native texels that are all there to be read.
SGL_INLINE struct color sample_squares(
	const uint8_t *first, ptrdiff_t stride, const struct squares *squares, vu16 weight) {
	vu32 texels[2][2];
	v_gather_squares((const uint8_t *[]){first, first + stride}, squares->offsets, texels);
	return mix_squares(texels, squares, weight);
}

// For any image. `u` and `v` are in texels, and are clamped. Gives ARGB8888.
#define sample_clamped SGL_AT_LEVEL(sgl_sample_clamped)
vu32 sample_clamped(const struct sgl_image *image, vf32 u, vf32 v, bool linear);

#endif
