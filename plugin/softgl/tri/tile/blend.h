// GL's blend functions, on bytes.
#ifndef SOFTGL_TRI_TILE_BLEND_H
#define SOFTGL_TRI_TILE_BLEND_H

#include "softgl/color.h"
#include "softgl/format.h"
#include "softgl/tri/scene.h"

SGL_INLINE vu32 alpha_everywhere(vu32 pixels) {
	vu16 alpha = v_spread_high(pixels) & 0xff00;
	return (vu32)(alpha | alpha >> 8);
}

SGL_INLINE vu32 with_alpha(vu32 color, vu32 alpha) {
	return (color & ~SGL_OPAQUE) | (alpha & SGL_OPAQUE);
}

SGL_INLINE vu32 blend_factor(GLenum factor, vu32 source, vu32 destination, uint32_t constant) {
	switch (factor) {
	case GL_ZERO:
		return v_splat(0);
	case GL_ONE:
		return v_splat(UINT32_MAX);
	case GL_SRC_COLOR:
		return source;
	case GL_ONE_MINUS_SRC_COLOR:
		return ~source;
	case GL_SRC_ALPHA:
		return alpha_everywhere(source);
	case GL_ONE_MINUS_SRC_ALPHA:
		return ~alpha_everywhere(source);
	case GL_DST_COLOR:
		return destination;
	case GL_ONE_MINUS_DST_COLOR:
		return ~destination;
	case GL_DST_ALPHA:
		return alpha_everywhere(destination);
	case GL_ONE_MINUS_DST_ALPHA:
		return ~alpha_everywhere(destination);
	case GL_CONSTANT_COLOR:
		return v_splat(constant);
	case GL_ONE_MINUS_CONSTANT_COLOR:
		return v_splat(~constant);
	case GL_CONSTANT_ALPHA:
		return alpha_everywhere(v_splat(constant));
	case GL_ONE_MINUS_CONSTANT_ALPHA:
		return alpha_everywhere(v_splat(~constant));
	default: // GL_SRC_ALPHA_SATURATE: the less of the source's alpha and the room that is left
		return alpha_everywhere(source - v_subtract_saturated8(source, ~destination)) | SGL_OPAQUE;
	}
}

SGL_INLINE struct color blend_term(
	vu32 pixels, const GLenum factors[2], vu32 source, vu32 destination, uint32_t constant) {
	vu32 bytes = blend_factor(factors[0], source, destination, constant);
	if (factors[1] != factors[0]) {
		bytes = with_alpha(bytes, blend_factor(factors[1], source, destination, constant));
	}
	struct color color = color_from_pixels(pixels), weights = color_from_pixels(bytes);
	return (struct color){v_mulhi(color.blue_red, weights.blue_red | weights.blue_red >> 8),
		v_mulhi(color.green_alpha, weights.green_alpha | weights.green_alpha >> 8)};
}

SGL_INLINE vu16 combine_channels(GLenum equation, vu16 source, vu16 destination) {
	return equation == GL_FUNC_ADD     ? v_add_saturated(source, destination)
		: equation == GL_FUNC_SUBTRACT ? v_subtract_saturated(source, destination)
									   : v_subtract_saturated(destination, source);
}

SGL_INLINE vu32 combine(GLenum equation, struct color source, struct color destination) {
	return color_to_pixels(
		(struct color){combine_channels(equation, source.blue_red, destination.blue_red),
			combine_channels(equation, source.green_alpha, destination.green_alpha)});
}

SGL_INLINE vu32 blend(const struct sgl_blending *how, vu32 source, vu32 destination) {
	struct color top = blend_term(source, how->sources, source, destination, how->color);
	struct color under =
		blend_term(destination, how->destinations, source, destination, how->color);
	vu32 pixels = combine(how->equations[0], top, under);
	return how->equations[1] == how->equations[0]
		? pixels
		: with_alpha(pixels, combine(how->equations[1], top, under));
}

#endif
