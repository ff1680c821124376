// What fragment shaders are written with. A shader's file is built once for each SIMD level.
#ifndef SOFTGL_SHADER_H
#define SOFTGL_SHADER_H

#include "softgl/format.h"
#include "softgl/layer.h"
#include "softgl/simd.h"

// A run of pixels in one row.
struct sgl_span {
	int x, y, count;
	const struct sgl_shading *shading;
};

// Channels from 0 to 1, in the order of format.h.
struct sgl_vec4 {
	vf32 channels[4];
};

SGL_INLINE vf32 sgl_plane_at(const struct sgl_plane *plane, int x, int y) {
	return (float)(plane->at + plane->dx * x + plane->dy * y) +
		(float)plane->dx * v_to_float(v_lane_numbers());
}

// The varying for the LANES pixels that begin `offset` into the span.
SGL_INLINE vf32 sgl_varying(const struct sgl_span *span, int index, int offset) {
	return sgl_plane_at(&span->shading->varyings[index], span->x + offset, span->y) /
		sgl_plane_at(&span->shading->inverse_w, span->x + offset, span->y);
}

SGL_INLINE vu32 sgl_pack(struct sgl_vec4 color) {
	vu32 pixels = {0};
	for (int i = 0; i < 4; i++) {
		pixels |= v_round(v_clamp(color.channels[i], 0, 1) * 255) << 8 * i;
	}
	return pixels;
}

#define sgl_texture SGL_AT_LEVEL(sgl_texture)
struct sgl_vec4 sgl_texture(const struct sgl_sampler *sampler, vf32 u, vf32 v);

#endif
