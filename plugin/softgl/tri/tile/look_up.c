// GL's textures: wrap modes, levels of detail and the faces of a cube.
#include "softgl/kernels/sample.h"
#include "softgl/tri/tile/blocks.h"

enum {
	ROWS_AHEAD = 6 // of pixels, whose texels are prefetched
};

// Gives a place from 0 to 1.
SGL_INLINE vf32 wrap(vf32 coordinate, GLenum mode) {
	if (mode == GL_REPEAT) {
		return v_max(v_fract(coordinate), v_float(0));
	}
	if (mode == GL_MIRRORED_REPEAT) {
		coordinate = 1 - v_abs(2 * v_fract(coordinate * 0.5F) - 1);
	}
	return v_clamp(coordinate, 0, 1);
}

// The border does what the wrap mode asks of the filter, so no texel needs a test.
SGL_INLINE void find_squares_at(
	struct squares *squares, const struct sgl_image *image, vf32 s, vf32 t) {
	find_squares(squares, (int)image->stride,
		v_truncate(s * (float)(image->width * TEXEL) + TEXEL / 2.0F),
		v_truncate(t * (float)(image->height * TEXEL) + TEXEL / 2.0F));
}

SGL_INLINE struct color sample_linear(
	const struct sgl_image *image, const struct squares *squares, vu16 weight) {
	return sample_squares(sgl_border_of(image), image->stride, squares, weight);
}

SGL_INLINE vu32 fetch_nearest(const struct sgl_image *image, vf32 s, vf32 t) {
	return v_gather(image->data,
		v_truncate(t * (float)image->height) * (int)image->stride +
			v_truncate(s * (float)image->width) * 4);
}

SGL_INLINE struct color sample_image(
	const struct sgl_image *image, vf32 s, vf32 t, bool linear, vu16 weight) {
	if (!linear) {
		return weigh(fetch_nearest(image, s, t), weight);
	}
	struct squares squares;
	find_squares_at(&squares, image, s, t);
	return sample_linear(image, &squares, weight);
}

// A quad has one level of detail. Its four lanes hold the steps out of its first pixel: of s to the
// right and up, and then of t.
#define LANE_STEP_FROM(i) (((i) & ~3) + ((i) & 2) / 2 * LANES)
#define LANE_STEP_TO(i) (LANE_STEP_FROM(i) + 1 + ((i) & 1))
#define LANE_OTHER_AXIS(i) ((i) ^ 2)
#define LANE_OTHER_WAY(i) ((i) ^ 1)

SGL_INLINE vf32 quad_steps(vf32 s, vf32 t) {
	return __builtin_shufflevector(s, t, EACH_LANE(LANE_STEP_TO)) -
		__builtin_shufflevector(s, t, EACH_LANE(LANE_STEP_FROM));
}

SGL_INLINE vf32 sizes_for_steps(const struct sgl_image *image) {
	return v_if((v_lane_numbers() & 2) == 0, (float)image->width, (float)image->height);
}

// In units of 1 / 65536. A float's bits are close enough to its logarithm.
SGL_INLINE vi32 level_of_detail(const struct sgl_image *base, vf32 steps, float bias) {
	steps *= sizes_for_steps(base);
	vf32 squares = steps * steps;
	squares += __builtin_shufflevector(squares, squares, EACH_LANE(LANE_OTHER_AXIS));
	squares = v_max(squares, __builtin_shufflevector(squares, squares, EACH_LANE(LANE_OTHER_WAY)));
	vi32 detail = (vi32)((vu32)squares >> 8) - ((vi32)v_float(1) >> 8);
	return bias == 0 ? detail : detail + v_truncate(v_clamp(v_float(bias), -30, 30) * 65536);
}

// The general way. Each choice of layer, level and filter is sampled for the whole vector.
static __attribute__((noinline)) vu32 sample_choices(
	const struct sgl_mipmap *texture, vf32 s, vf32 t, vi32 layers, vi32 detail) {
	vi32 minifies = detail > 0;
	detail = (detail + (texture->mixes_levels ? 0 : 0x7fff)) & minifies;
	detail = v_select(
		detail < texture->last_level << 16, detail, (vi32)v_splat(texture->last_level << 16));
	vu16 coarse = texture->mixes_levels ? v_spread_high((vu32)detail << 16) : v_splat16(0);
	if (texture->minifies_linearly == texture->magnifies_linearly) {
		minifies = (vi32){0};
	}
	vu32 choices = (vu32)(layers << 8 | detail >> 16 << 1 | (minifies & 1)), texels = {0};
	for (unsigned waiting = ALL_LANES; waiting;) {
		uint32_t choice = choices[__builtin_ctz(waiting)];
		unsigned lanes = v_bits_equal(choices, choice);
		const struct sgl_image *image = &texture->images[choice >> 8][choice >> 1 & 0xf];
		bool linear = choice & 1 ? texture->minifies_linearly : texture->magnifies_linearly;
		struct color sum = sample_image(image, s, t, linear, ~coarse);
		if (lanes & ~v_bits_equal((vu32)coarse, 0)) {
			sum = color_add(sum, sample_image(image + 1, s, t, linear, coarse));
		}
		texels = v_blend(lanes, texels_of(image, sum), texels);
		waiting &= ~lanes;
	}
	return texels;
}

// The next level's weight, for a level of detail that is so far `past` this one.
SGL_INLINE vu16 coarse_share(vi32 past) {
	return v_spread_high((vu32)(past & ~(past >> 31)) << 16);
}

// The usual case is a linear filter, with all lanes on one level. That is found by branches, so
// that the core predicts it and loads texels before it is known.
SGL_INLINE vu32 sample_levels(
	const struct sgl_mipmap *texture, vf32 s, vf32 t, int layer, vi32 detail) {
	const struct sgl_image *image = texture->images[layer], *last = image + texture->last_level;
	vi32 past_next = detail - (texture->mixes_levels ? 0x10000 : 0x8001);
	unsigned finer = ALL_LANES;
	for (; image < last && (finer = v_bits(past_next)) == 0; image++) {
		past_next -= 0x10000;
	}
	if ((finer != ALL_LANES && image < last) || !texture->magnifies_linearly ||
		!texture->minifies_linearly) {
		return sample_choices(texture, s, t, (vi32)v_splat(layer), detail);
	}
	struct squares fine, coarse;
	find_squares_at(&fine, image, s, t);
	vi32 past = past_next + 0x10000;
	if (!texture->mixes_levels || image == last || v_bits(past) == ALL_LANES) {
		return texels_of(image, sample_linear(image, &fine, v_splat16(UINT16_MAX)));
	}
	find_squares_at(&coarse, image + 1, s, t);
	vu16 share = coarse_share(past);
	struct color sum = sample_linear(image, &fine, ~share);
	return texels_of(image, color_add(sum, sample_linear(image + 1, &coarse, share)));
}

vu32 sgl_look_up(const struct sgl_mipmap *texture, vf32 s, vf32 t, int layer, float bias) {
	if (texture == NULL) {
		return v_splat(SGL_OPAQUE);
	}
	if (texture->borrowed.data) {
		return sample_clamped(&texture->borrowed, s, t, texture->magnifies_linearly);
	}
	layer = sgl_clamp(layer, 0, texture->layer_count - 1);
	const struct sgl_image *base = texture->images[layer];
	vf32 across = wrap(s, texture->wrap_s), up = wrap(t, texture->wrap_t);
	if (sgl_mipmap_needs_derivatives(texture)) {
		return sample_levels(
			texture, across, up, layer, level_of_detail(base, quad_steps(s, t), bias));
	}
	return texture->magnifies_linearly
		? texels_of(base, sample_image(base, across, up, true, v_splat16(UINT16_MAX)))
		: fetch_nearest(base, across, up) | sgl_format_alpha_fill(base->format);
}

// Where all of a span is on one level, what is the same for its vectors is worked out once. One
// look-up is also too long a chain of instructions for the core to overlap it with the next, so
// finding the texels and reading them are two loops.
SGL_INLINE void sample_span(struct sgl_span_texels *to, const struct sgl_image *levels,
	const vi32 *past, int count, bool mixes) {
	const struct sgl_image fine = levels[0], coarse = levels[mixes];
	GLenum wrap_s = to->texture->wrap_s, wrap_t = to->texture->wrap_t;
	const float *across = to->s, *up = to->t;
	struct squares squares[SGL_MAX_SPAN / LANES][2];
	for (int i = 0; i < count; i++) {
		vf32 s = wrap((vf32)v_load(across + i * LANES), wrap_s);
		vf32 t = wrap((vf32)v_load(up + i * LANES), wrap_t);
		find_squares_at(&squares[i][0], &fine, s, t);
		if (mixes) {
			find_squares_at(&squares[i][1], &coarse, s, t);
		}
	}
	// The next spans are likely to be the rows that follow, and their texels far from the cache.
	vi32 texels_ahead = v_truncate(v_clamp(quad_steps((vf32)v_load(across), (vf32)v_load(up)) *
			sizes_for_steps(&fine) * (float)ROWS_AHEAD,
		-64, 64));
	const uint8_t *ahead =
		sgl_border_of(&fine) + texels_ahead[1] * 4 + texels_ahead[3] * fine.stride;
	for (int i = 0; i < count; i++) {
		__builtin_prefetch(ahead + squares[i][0].offsets[0]);
		__builtin_prefetch(ahead + squares[i][0].offsets[1] + fine.stride);
		__builtin_prefetch(ahead + squares[i][0].offsets[LANES - 2]);
		__builtin_prefetch(ahead + squares[i][0].offsets[LANES - 1] + fine.stride);
		vu16 share = mixes ? coarse_share(past[i]) : v_splat16(0);
		struct color sum = sample_linear(&fine, &squares[i][0], ~share);
		to->texels[i] = texels_of(
			&fine, mixes ? color_add(sum, sample_linear(&coarse, &squares[i][1], share)) : sum);
	}
}

// Fails unless the texture has a border, the filter is linear, and one level, with the next, serves
// the whole span.
static bool sample_span_on_one_level(struct sgl_span_texels *to, int count) {
	const struct sgl_mipmap *texture = to->texture;
	if (texture->borrowed.data || !texture->magnifies_linearly || !texture->minifies_linearly) {
		return false;
	}
	const struct sgl_image *base =
		texture->images[sgl_clamp(to->layer, 0, texture->layer_count - 1)];
	if (texture->last_level == 0) {
		sample_span(to, base, NULL, count, false);
		return true;
	}
	vi32 past[SGL_MAX_SPAN / LANES], too_fine = {0}, too_coarse = {0}, all_sharp = ~too_fine;
	int level = 0, rounding = texture->mixes_levels ? 0 : 0x7fff;
	for (int i = 0; i < count; i++) {
		vf32 steps = quad_steps((vf32)v_load(to->s + i * LANES), (vf32)v_load(to->t + i * LANES));
		vi32 detail = level_of_detail(base, steps, to->bias) + rounding;
		if (i == 0) {
			level = sgl_clamp(detail[0] >> 16, 0, texture->last_level);
		}
		past[i] = detail - (level << 16);
		too_fine |= past[i];
		too_coarse |= 0xffff - past[i];
		all_sharp &= past[i];
	}
	bool is_last = level == texture->last_level;
	if ((level > 0 && v_bits(too_fine)) || (!is_last && v_bits(too_coarse))) {
		return false;
	}
	if (texture->mixes_levels && !is_last && v_bits(all_sharp) != ALL_LANES) {
		sample_span(to, base + level, past, count, true);
	} else {
		sample_span(to, base + level, past, count, false);
	}
	return true;
}

void sgl_look_up_span(struct sgl_span_texels *to, const struct sgl_span *span, vf32 s, vf32 t) {
	for (int i = 0; i + 1 < span->varying_count && to->texture; i++) {
		to->s = span->inputs->varyings[i];
		to->t = span->inputs->varyings[i + 1];
		if (sgl_span_texels_match(to, 0, s, t) &&
			sample_span_on_one_level(to, span->count / LANES)) {
			return;
		}
	}
	to->s = NULL;
}

// Which axis each lane's direction is longest along.
struct face {
	vi32 along_x, along_y;
	vf32 sign;
};

// Turns a vector so that the face lies at z = 1.
SGL_INLINE struct sgl_vec3 towards_face(const struct face *face, vf32 x, vf32 y, vf32 z) {
	return (struct sgl_vec3){
		v_if(face->along_x, -z * face->sign, v_if(face->along_y, x, x * face->sign)),
		v_if(face->along_y, z * face->sign, -y),
		v_if(face->along_x, x, v_if(face->along_y, y, z)) * face->sign,
	};
}

vu32 sgl_look_up_cube(const struct sgl_mipmap *texture, vf32 x, vf32 y, vf32 z, float bias) {
	if (texture == NULL) {
		return v_splat(SGL_OPAQUE);
	}
	struct face face;
	face.along_x = (v_abs(x) > v_abs(y)) & (v_abs(x) > v_abs(z));
	face.along_y = ~face.along_x & (v_abs(y) > v_abs(z));
	vi32 negative = v_if(face.along_x, x, v_if(face.along_y, y, z)) < 0;
	face.sign = v_if(negative, -1, 1);
	vi32 layers = (~face.along_x & 4) - (face.along_y & 2) - negative;

	struct sgl_vec3 at = towards_face(&face, x, y, z);
	vf32 s = v_clamp(at.x / at.z * 0.5F + 0.5F, 0, 1), t = v_clamp(at.y / at.z * 0.5F + 0.5F, 0, 1);
	vi32 detail = {0};
	if (sgl_mipmap_needs_derivatives(texture)) {
		// The steps are taken on the face of the quad's first pixel.
#define LANE_QUAD_FIRST(i) ((i) & ~3)
#define FIRST(value) __builtin_shufflevector(value, value, EACH_LANE(LANE_QUAD_FIRST))
		struct sgl_vec3 on_first = towards_face(
			&(struct face){FIRST(face.along_x), FIRST(face.along_y), FIRST(face.sign)}, x, y, z);
		detail = level_of_detail(*texture->images,
			quad_steps(on_first.x / on_first.z, on_first.y / on_first.z) / 2, bias);
	}
	return sample_choices(texture, s, t, layers, detail);
}
