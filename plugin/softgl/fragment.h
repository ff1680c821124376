// What fragment shaders are written with. A shader shades LANES fragments at once, as many as the
// instruction set that its file is compiled for can: see level.h.
#ifndef SOFTGL_FRAGMENT_H
#define SOFTGL_FRAGMENT_H

#include "softgl/builtins.h"
#include "softgl/image.h"
#include "softgl/level.h"
#include "softgl/program.h"
#include <assert.h>

// Channels from 0 to 1.
struct sgl_vec4 {
	union {
		vf32 channels[4]; // by SGL_BLUE and so on
		struct {
			vf32 b, g, r, a;
		};
	};
};

// Most shaders sample a texture at two varyings as they come. A span's first look-up notices that,
// and samples for the whole span at once, which is much faster.
struct sgl_span_texels {
	const struct sgl_mipmap *texture;
	int layer;
	float bias;
	const float *s, *t; // rows of the span's inputs; NULL if nothing has been sampled
	vu32 texels[SGL_MAX_SPAN / LANES];
};

// The compiler drops whatever a shader does not read.
struct sgl_fragment {
	vf32 varyings[SGL_MAX_VARYINGS];
	vf32 x, y, z, inverse_w; // gl_FragCoord
	vf32 point_s, point_t; // gl_PointCoord
	vi32 front_facing; // a mask, as comparisons give
	int view; // gl_ViewID_OVR
	const void *uniforms;
	const struct sgl_span *span;
	int offset; // into the span
	struct sgl_span_texels *texels;
};

// Each argument is a vector or a plain number.
#define sgl_rgba(red, green, blue, alpha) \
	((struct sgl_vec4){ \
		.b = v_vector(blue), .g = v_vector(green), .r = v_vector(red), .a = v_vector(alpha)})

// The varying for the LANES fragments that begin `offset` into the span.
SGL_INLINE vf32 sgl_varying(const struct sgl_span *span, int index, int offset) {
	return (vf32)v_load(span->inputs->varyings[index] + offset);
}

SGL_INLINE vu32 sgl_pack(struct sgl_vec4 color) {
	return v_pack_bytes(color.b * 255, color.g * 255, color.r * 255, color.a * 255);
}

SGL_INLINE struct sgl_vec4 sgl_unpack(vu32 pixels) {
	struct sgl_vec4 color;
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++) {
		color.channels[i] = v_to_float(pixels >> 8 * i & 255) * (1.0F / 255);
	}
	return color;
}

SGL_INLINE void sgl_read_fragment(
	struct sgl_fragment *in, const struct sgl_span *span, int offset) {
#pragma GCC unroll 32
	for (int i = 0; i < SGL_MAX_VARYINGS; i++) {
		in->varyings[i] = sgl_varying(span, i, offset);
	}
	vf32 inverse_w = (vf32)v_load(span->inputs->inverse_w + offset);
	in->x = (vf32)v_load(span->inputs->x + offset);
	in->y = (vf32)v_load(span->inputs->y + offset);
	in->z = (vf32)v_load(span->inputs->z + offset);
	in->inverse_w = v_abs(inverse_w);
	in->point_s = sgl_varying(span, span->varying_count, offset);
	in->point_t = sgl_varying(span, span->varying_count + 1, offset);
	in->front_facing = (vi32)inverse_w >= 0;
	in->view = span->view;
	in->uniforms = span->uniforms;
	in->span = span;
	in->offset = offset;
}

// Begins the sgl_fragment_shader `name`. The body that follows reads `in` and returns a colour.
#define SGL_FRAGMENT_SHADER(name) \
	SGL_INLINE struct sgl_vec4 name##_body(const struct sgl_fragment *in); \
	static void name(const struct sgl_span *sgl_span, uint32_t *restrict sgl_colors) { \
		struct sgl_span_texels sgl_texels; \
		sgl_texels.s = NULL; \
		for (int sgl_offset = 0; sgl_offset < sgl_span->count; sgl_offset += LANES) { \
			struct sgl_fragment in; \
			sgl_read_fragment(&in, sgl_span, sgl_offset); \
			in.texels = &sgl_texels; \
			v_store(sgl_colors + sgl_offset, sgl_pack(name##_body(&in))); \
		} \
	} \
	SGL_INLINE struct sgl_vec4 name##_body(__attribute__((unused)) const struct sgl_fragment *in)

// Drops the fragments for which a comparison holds.
SGL_INLINE void sgl_discard(const struct sgl_fragment *in, vi32 where) {
	assert(in->span->discarded && "the program must set .discards");
	int32_t *discarded = in->span->discarded + in->offset;
	v_store(discarded, v_load(discarded) | (vu32)where);
}

#define LANE_LEFT(i) ((i) & ~1)
#define LANE_RIGHT(i) ((i) | 1)
#define LANE_BELOW(i) ((i) & ~2)
#define LANE_ABOVE(i) ((i) | 2)
#define v_step_between(value, from, to) \
	(__builtin_shufflevector(value, value, EACH_LANE(to)) - \
		__builtin_shufflevector(value, value, EACH_LANE(from)))

SGL_INLINE vf32 sgl_dfdx(__attribute__((unused)) const struct sgl_fragment *in, vf32 value) {
	assert(in->span->has_derivatives && "the program must set .derivatives");
	return v_step_between(value, LANE_LEFT, LANE_RIGHT);
}

SGL_INLINE vf32 sgl_dfdy(__attribute__((unused)) const struct sgl_fragment *in, vf32 value) {
	assert(in->span->has_derivatives && "the program must set .derivatives");
	return v_step_between(value, LANE_BELOW, LANE_ABOVE);
}

// Both give ARGB8888, and take NULL for an incomplete texture.
#define sgl_look_up SGL_AT_LEVEL(sgl_look_up)
#define sgl_look_up_cube SGL_AT_LEVEL(sgl_look_up_cube)
__attribute__((visibility("default"))) vu32 sgl_look_up(
	const struct sgl_mipmap *texture, vf32 s, vf32 t, int layer, float bias);
__attribute__((visibility("default"))) vu32 sgl_look_up_cube(
	const struct sgl_mipmap *texture, vf32 x, vf32 y, vf32 z, float bias);
// Samples the span if its first vector has `s` and `t` in two neighbouring varyings, and
// the case is the usual one.
#define sgl_look_up_span SGL_AT_LEVEL(sgl_look_up_span)
__attribute__((visibility("default"))) void sgl_look_up_span(
	struct sgl_span_texels *to, const struct sgl_span *span, vf32 s, vf32 t);

SGL_INLINE bool sgl_span_texels_match(
	const struct sgl_span_texels *span, int offset, vf32 s, vf32 t) {
	return v_all_zero((v_load(span->s + offset) ^ (vu32)s) | (v_load(span->t + offset) ^ (vu32)t));
}

// sgl_look_up(), which takes the span's texels if they are for the very same arguments.
SGL_INLINE vu32 sgl_sample(const struct sgl_fragment *in, const struct sgl_mipmap *texture, vf32 s,
	vf32 t, int layer, float bias) {
	struct sgl_span_texels *span = in->texels;
	if (in->offset == 0 && span->s == NULL) {
		span->texture = texture;
		span->layer = layer;
		span->bias = bias;
		sgl_look_up_span(span, in->span, s, t);
	}
	bool ready = span->s && span->texture == texture && span->layer == layer &&
		span->bias == bias && sgl_span_texels_match(span, in->offset, s, t);
	return ready ? span->texels[in->offset / LANES] : sgl_look_up(texture, s, t, layer, bias);
}

SGL_INLINE const struct sgl_mipmap *sgl_unit(
	const struct sgl_fragment *in, int unit, enum sgl_texture_kind kind) {
	return unit >= 0 && unit < SGL_TEXTURE_UNITS ? in->span->textures[unit][kind] : NULL;
}

// `bias` is added to the level of detail.
SGL_INLINE struct sgl_vec4 sgl_texture_2d_bias(
	const struct sgl_fragment *in, int unit, vf32 s, vf32 t, float bias) {
	return sgl_unpack(sgl_sample(in, sgl_unit(in, unit, SGL_TEXTURE_2D), s, t, 0, bias));
}

SGL_INLINE struct sgl_vec4 sgl_texture_2d(const struct sgl_fragment *in, int unit, vf32 s, vf32 t) {
	return sgl_texture_2d_bias(in, unit, s, t, 0);
}

SGL_INLINE struct sgl_vec4 sgl_texture_array(
	const struct sgl_fragment *in, int unit, vf32 s, vf32 t, int layer) {
	return sgl_unpack(sgl_sample(in, sgl_unit(in, unit, SGL_TEXTURE_ARRAY), s, t, layer, 0));
}

SGL_INLINE struct sgl_vec4 sgl_texture_cube(
	const struct sgl_fragment *in, int unit, struct sgl_vec3 direction) {
	return sgl_unpack(sgl_look_up_cube(
		sgl_unit(in, unit, SGL_TEXTURE_CUBE), direction.x, direction.y, direction.z, 0));
}

#endif
