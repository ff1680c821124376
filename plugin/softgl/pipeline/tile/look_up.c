// GL's textures: wrap modes, levels of detail and the faces of a cube.
#include "softgl/kernels/sample.h"
#include "softgl/pipeline/tile/blocks.h"

// A quad has one level of detail, from the steps out of its first pixel.
#define LANE_QUAD_FIRST(i) ((i) & ~3)
#define LANE_QUAD_RIGHT(i) (LANE_QUAD_FIRST(i) + 1)
#define LANE_QUAD_ABOVE(i) (LANE_QUAD_FIRST(i) + 2)
#define v_quad_step(value, to) v_step_between(value, LANE_QUAD_FIRST, to)

// Where each lane looks, from 0 to 1.
struct place {
	vf32 s, t;
	bool repeat_s, repeat_t;
};

SGL_INLINE vf32 wrap(vf32 coordinate, GLenum mode) {
	if (mode == GL_REPEAT) {
		coordinate = v_fract(coordinate);
	} else if (mode == GL_MIRRORED_REPEAT) {
		coordinate = 1 - v_abs(2 * v_fract(coordinate * 0.5F) - 1);
	}
	return v_clamp(coordinate, 0, 1);
}

SGL_INLINE struct color sample_image(
	const struct sgl_image *image, const struct place *place, bool linear, vu16 weight) {
	struct position at = {v_truncate(place->s * (float)(image->width * TEXEL)),
		v_truncate(place->t * (float)(image->height * TEXEL)), place->repeat_s, place->repeat_t};
	return linear ? sample_linear(image, at, weight) : sample_nearest(image, at, weight);
}

void shrink_image(const struct sgl_image *to, const struct sgl_image *from) {
	for (int y = 0; y < to->height; y++) {
		for (int x = 0; x < to->width; x += LANES) {
			const struct place place = {
				.s = v_clamp((v_to_float(v_lane_numbers() + x) + 0.5F) / (float)to->width, 0, 1),
				.t = v_float(((float)y + 0.5F) / (float)to->height)};
			v_store_part(sgl_image_at(to, x, y),
				color_to_pixels(sample_image(from, &place, true, v_splat16(UINT16_MAX))),
				sgl_min(to->width - x, LANES));
		}
	}
}

// In units of 1 / 65536, from the squares of the texels that a step right and a step up cross.
// A float's bits are close enough to its logarithm.
SGL_INLINE vi32 level_of_detail(vf32 right, vf32 up, float bias) {
	vi32 bits = (vi32)v_clamp(v_max(right, up), 0x1p-60F, 0x1p60F);
	return ((bits - (vi32)v_float(1)) >> 8) + v_truncate(v_clamp(v_float(bias), -30, 30) * 65536);
}

SGL_INLINE vf32 square_sum(vf32 a, vf32 b) {
	return a * a + b * b;
}

SGL_INLINE struct color color_blend(unsigned lanes, struct color yes, struct color no) {
	return (struct color){(vu16)v_blend(lanes, (vu32)yes.blue_red, (vu32)no.blue_red),
		(vu16)v_blend(lanes, (vu32)yes.green_alpha, (vu32)no.green_alpha)};
}

// Lanes mostly agree on their layer and level, so each choice is sampled for the whole vector.
SGL_INLINE struct color sample_levels(
	const struct sgl_mipmap *texture, const struct place *place, vi32 layers, vi32 detail) {
	vi32 minifies = detail > 0;
	detail = (detail + (texture->mixes_levels ? 0 : 0x7fff)) & minifies;
	detail = v_select(
		detail < texture->last_level << 16, detail, (vi32)v_splat(texture->last_level << 16));
	vu16 coarse = texture->mixes_levels ? v_spread_high((vu32)detail << 16) : v_splat16(0);
	if (texture->minifies_linearly == texture->magnifies_linearly) {
		minifies = (vi32){0};
	}
	vu32 choices = (vu32)(layers << 8 | detail >> 16 << 1 | (minifies & 1));

	struct color color = {0};
	for (unsigned waiting = ALL_LANES; waiting;) {
		uint32_t choice = choices[__builtin_ctz(waiting)];
		unsigned lanes = v_bits_equal(choices, choice);
		const struct sgl_image *image = &texture->images[choice >> 8][choice >> 1 & 0xf];
		bool linear = choice & 1 ? texture->minifies_linearly : texture->magnifies_linearly;
		struct color sample = sample_image(image, place, linear, ~coarse);
		if (lanes & ~v_bits_equal((vu32)coarse, 0)) {
			sample = color_add(sample, sample_image(image + 1, place, linear, coarse));
		}
		color = color_blend(lanes, sample, color);
		waiting &= ~lanes;
	}
	return color;
}

struct sgl_vec4 sgl_look_up(
	const struct sgl_mipmap *texture, vf32 s, vf32 t, int layer, float bias) {
	if (texture == NULL) {
		return sgl_rgba(0, 0, 0, 1);
	}
	layer = sgl_clamp(layer, 0, texture->layer_count - 1);
	const struct sgl_image *base = texture->images[layer];
	const struct place place = {wrap(s, texture->wrap_s), wrap(t, texture->wrap_t),
		texture->wrap_s == GL_REPEAT, texture->wrap_t == GL_REPEAT};
	if (!sgl_mipmap_needs_derivatives(texture)) {
		return color_to_floats(
			sample_image(base, &place, texture->magnifies_linearly, v_splat16(UINT16_MAX)));
	}
	vf32 u = s * (float)base->width, v = t * (float)base->height;
	vi32 detail = level_of_detail(
		square_sum(v_quad_step(u, LANE_QUAD_RIGHT), v_quad_step(v, LANE_QUAD_RIGHT)),
		square_sum(v_quad_step(u, LANE_QUAD_ABOVE), v_quad_step(v, LANE_QUAD_ABOVE)), bias);
	return color_to_floats(sample_levels(texture, &place, (vi32)v_splat(layer), detail));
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

// The square of how far a small step moves a direction across its face, which is 2 wide.
SGL_INLINE vf32 square_step(struct sgl_vec3 at, struct sgl_vec3 step) {
	return square_sum(step.x - step.z * at.x / at.z, step.y - step.z * at.y / at.z) / (at.z * at.z);
}

struct sgl_vec4 sgl_look_up_cube(
	const struct sgl_mipmap *texture, vf32 x, vf32 y, vf32 z, float bias) {
	if (texture == NULL) {
		return sgl_rgba(0, 0, 0, 1);
	}
	struct face face;
	face.along_x = (v_abs(x) > v_abs(y)) & (v_abs(x) > v_abs(z));
	face.along_y = ~face.along_x & (v_abs(y) > v_abs(z));
	vi32 negative = v_if(face.along_x, x, v_if(face.along_y, y, z)) < 0;
	face.sign = v_if(negative, -1, 1);
	vi32 layers = (~face.along_x & 4) - (face.along_y & 2) - negative;

	struct sgl_vec3 at = towards_face(&face, x, y, z);
	const struct place place = {.s = v_clamp(at.x / at.z * 0.5F + 0.5F, 0, 1),
		.t = v_clamp(at.y / at.z * 0.5F + 0.5F, 0, 1)};
	vi32 detail = {0};
	if (sgl_mipmap_needs_derivatives(texture)) {
		float half = (float)texture->images[0][0].width / 2;
#define STEP(to) towards_face(&face, v_quad_step(x, to), v_quad_step(y, to), v_quad_step(z, to))
		detail = level_of_detail(square_step(at, STEP(LANE_QUAD_RIGHT)) * half * half,
			square_step(at, STEP(LANE_QUAD_ABOVE)) * half * half, bias);
	}
	return color_to_floats(sample_levels(texture, &place, layers, detail));
}
