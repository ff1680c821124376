// Reads an image at any position in each lane.
#ifndef SOFTGL_KERNELS_SAMPLE_H
#define SOFTGL_KERNELS_SAMPLE_H

#include "softgl/color.h"
#include "softgl/fragment.h"
#include "softgl/kernels/kernels.h"

enum {
	TEXEL_BITS = 14,
	TEXEL = 1 << TEXEL_BITS,
};

// From 0 to the image's size, in units of 1 / TEXEL.
struct position {
	vi32 x, y;
	bool repeat_x, repeat_y; // otherwise, the edges are clamped
};

// For any format and size.
#define fetch_converted SGL_AT_LEVEL(sgl_fetch_converted)
vu32 fetch_converted(const struct sgl_image *image, vi32 x, vi32 y);

SGL_INLINE bool can_gather(const struct sgl_image *image) {
	return sgl_format_is_native(image->format) &&
		(size_t)image->stride * image->height <= INT32_MAX;
}

SGL_INLINE vu32 fetch(const struct sgl_image *image, vi32 x, vi32 y) {
	return can_gather(image) ? v_gather(image->data, y * (int)image->stride + x * 4)
							 : fetch_converted(image, x, y);
}

// For texels from -1 to `size`.
SGL_INLINE vi32 wrap_texel(vi32 texel, int size, bool repeat) {
	int shift = repeat ? size : 1;
	return texel + ((texel < 0) & shift) - ((texel >= size) & shift);
}

SGL_INLINE struct color weigh(const struct sgl_image *image, vu32 texels, vu16 weight) {
	return color_scale(color_from_pixels(texels | sgl_format_alpha_fill(image->format)), weight);
}

SGL_INLINE struct color color_add(struct color a, struct color b) {
	return (struct color){a.blue_red + b.blue_red, a.green_alpha + b.green_alpha};
}

// Both scale the result by `weight`, out of 65535.
SGL_INLINE struct color sample_nearest(
	const struct sgl_image *image, struct position at, vu16 weight) {
	vi32 x = wrap_texel(at.x >> TEXEL_BITS, image->width, false);
	vi32 y = wrap_texel(at.y >> TEXEL_BITS, image->height, false);
	return weigh(image, fetch(image, x, y), weight);
}

SGL_INLINE struct color sample_linear(
	const struct sgl_image *image, struct position at, vu16 weight) {
	vi32 x = at.x - TEXEL / 2, y = at.y - TEXEL / 2;
	vu16 across = v_spread_high((vu32)x << (32 - TEXEL_BITS));
	vu16 lower = v_mulhi(v_spread_high((vu32)y << (32 - TEXEL_BITS)), weight),
		 upper = weight - lower;
	x >>= TEXEL_BITS;
	y >>= TEXEL_BITS;

	vu32 texels[2][2];
	vi32 at_edge = x | y | (image->width - 2 - x) | (image->height - 2 - y);
	if (v_bits(at_edge) == 0 && can_gather(image)) {
		const uint8_t *data = image->data;
		vi32 offsets = y * (int)image->stride + x * 4;
		v_gather_pairs(data, offsets, &texels[0][0], &texels[0][1]);
		v_gather_pairs(data + image->stride, offsets, &texels[1][0], &texels[1][1]);
	} else {
#pragma GCC unroll 4
		for (int i = 0; i < 4; i++) {
			texels[i / 2][i % 2] = fetch(image, wrap_texel(x + i % 2, image->width, at.repeat_x),
				wrap_texel(y + i / 2, image->height, at.repeat_y));
		}
	}
	vu16 upper_right = v_mulhi(upper, across), lower_right = v_mulhi(lower, across);
	return color_add(color_add(weigh(image, texels[0][0], upper - upper_right),
						 weigh(image, texels[0][1], upper_right)),
		color_add(weigh(image, texels[1][0], lower - lower_right),
			weigh(image, texels[1][1], lower_right)));
}

// Each tap may round a channel down, yet white must come out as 1.
SGL_INLINE struct sgl_vec4 color_to_floats(struct color color) {
	vu32 blue_red = (vu32)color.blue_red, green_alpha = (vu32)color.green_alpha;
	const vu32 channels[4] = {
		blue_red & 0xffff, green_alpha & 0xffff, blue_red >> 16, green_alpha >> 16};
	struct sgl_vec4 floats;
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++) {
		floats.channels[i] =
			v_min(v_to_float(channels[i]) * (1.0F / (0xff00 - OPAQUE_SLACK)), v_float(1));
	}
	return floats;
}

#endif
