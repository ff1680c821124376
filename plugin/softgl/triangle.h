// Triangle set-up: projection, the fill rule and interpolation.
#ifndef SOFTGL_TRIANGLE_H
#define SOFTGL_TRIANGLE_H

#include "softgl/box.h"
#include "softgl/program.h"
#include <math.h>

enum {
	SGL_SUBPIXEL_BITS = 8,
	SGL_SUBPIXELS = 1 << SGL_SUBPIXEL_BITS,
	SGL_HALF_PIXEL = SGL_SUBPIXELS / 2,
	SGL_MAX_DISTANCE = 1 << 20, // in pixels; edge functions stay within 64 bits up to here
};

// A vertex on the target.
struct sgl_corner {
	int32_t x, y; // in subpixels
	float z, inverse_w;
	const float *varyings;
};

struct sgl_viewport {
	struct sgl_box box;
	float near, far;
};

// Pixel (x, y) is inside when at + x * dx + y * dy >= 0.
struct sgl_edge {
	int64_t at, dx, dy;
};

// A value that is linear on the target; `at` is that of the centre of some pixel nearby.
struct sgl_ramp {
	float at, dx, dy;
};

// The shares of corners 1 and 2 in a pixel, and how they change to the right and to the next row.
struct sgl_shares {
	double at[2], dx[2], dy[2];
};

// Gives the inputs of a triangle's fragments, near the pixel that it was made for.
struct sgl_interpolator {
	float x, y; // the centre of that pixel
	struct sgl_ramp depth;
	struct sgl_ramp inverse_w, weights[2]; // all negated on back faces
	int varying_count;
	// At corner 0, and the steps from there to the others.
	struct {
		float base, steps[2];
	} varyings[SGL_MAX_VARYINGS + 2];
};

// Fails if the position is behind the eye, not finite, or too far away.
SGL_INLINE bool sgl_project(
	struct sgl_corner *corner, const double position[4], const struct sgl_viewport *viewport) {
	double inverse_w = 1 / position[3];
	double x = viewport->box.x1 + (position[0] * inverse_w + 1) / 2 * sgl_box_width(viewport->box);
	double y = viewport->box.y1 + (position[1] * inverse_w + 1) / 2 * sgl_box_height(viewport->box);
	if (!(inverse_w > 0 && fabs(x) <= SGL_MAX_DISTANCE && fabs(y) <= SGL_MAX_DISTANCE)) {
		return false;
	}
	corner->x = (int32_t)lrint(x * SGL_SUBPIXELS);
	corner->y = (int32_t)lrint(y * SGL_SUBPIXELS);
	corner->z =
		viewport->near + (position[2] * inverse_w + 1) / 2 * (viewport->far - viewport->near);
	corner->inverse_w = (float)inverse_w;
	return true;
}

// Positive if the corners turn from +x towards +y.
SGL_INLINE int64_t sgl_double_area(const struct sgl_corner c[3]) {
	return (int64_t)(c[1].x - c[0].x) * (c[2].y - c[0].y) -
		(int64_t)(c[2].x - c[0].x) * (c[1].y - c[0].y);
}

// The first pixel whose centre is at or past the position.
SGL_INLINE int sgl_first_pixel(int32_t position) {
	return (position + SGL_HALF_PIXEL - 1) >> SGL_SUBPIXEL_BITS;
}

// The pixels that may be covered, if samples lie up to `reach` subpixels from their centres.
SGL_INLINE struct sgl_box sgl_triangle_bounds(const struct sgl_corner c[3], int reach) {
	return (struct sgl_box){
		sgl_first_pixel(sgl_min(sgl_min(c[0].x, c[1].x), c[2].x) - reach),
		sgl_first_pixel(sgl_min(sgl_min(c[0].y, c[1].y), c[2].y) - reach),
		sgl_first_pixel(sgl_max(sgl_max(c[0].x, c[1].x), c[2].x) + reach),
		sgl_first_pixel(sgl_max(sgl_max(c[0].y, c[1].y), c[2].y) + reach),
	};
}

// The edges count pixels from (x, y).
SGL_INLINE void sgl_triangle_edges(
	struct sgl_edge edges[3], const struct sgl_corner corners[3], int x, int y) {
	int64_t sign = sgl_double_area(corners) > 0 ? 1 : -1;
	int centre_x = x * SGL_SUBPIXELS + SGL_HALF_PIXEL,
		centre_y = y * SGL_SUBPIXELS + SGL_HALF_PIXEL;
#pragma GCC unroll 3
	for (int i = 0; i < 3; i++) {
		const struct sgl_corner *from = &corners[i], *to = &corners[(i + 1) % 3];
		int64_t dx = (from->y - to->y) * sign, dy = (to->x - from->x) * sign;
		// A centre on a shared edge belongs to the triangle on the side of greater x, or else y.
		bool owns_centres = dx * 2 + (dy > 0) > 0;
		edges[i] = (struct sgl_edge){
			(centre_x - from->x) * dx + (centre_y - from->y) * dy - !owns_centres,
			dx * SGL_SUBPIXELS,
			dy * SGL_SUBPIXELS,
		};
	}
}

// Edges that count blocks of pixels, and hold each block that the triangle touches.
SGL_INLINE void sgl_edges_for_blocks(
	struct sgl_edge blocks[3], const struct sgl_edge edges[3], int width, int height) {
	for (int i = 0; i < 3; i++) {
		int64_t dx = edges[i].dx * width, dy = edges[i].dy * height;
		int64_t corner = edges[i].at - (edges[i].dx + edges[i].dy) / 2;
		blocks[i] = (struct sgl_edge){corner + (dx > 0 ? dx : 0) + (dy > 0 ? dy : 0), dx, dy};
	}
}

SGL_INLINE int64_t sgl_floor_div(int64_t value, int64_t divisor) {
	return value / divisor - (value % divisor < 0);
}

// Narrows a one-row box to the pixels inside the three edges.
SGL_INLINE struct sgl_box sgl_edges_span(const struct sgl_edge edges[3], struct sgl_box row) {
	int64_t left = row.x1, right = row.x2;
	for (int i = 0; i < 3 && left < right; i++) {
		int64_t at = edges[i].at + edges[i].dy * row.y1, dx = edges[i].dx;
		bool left_out = at + dx * left < 0, right_out = at + dx * (right - 1) < 0;
		if (left_out && right_out) {
			right = left;
		} else if (left_out) {
			left = -sgl_floor_div(at, dx);
		} else if (right_out) {
			right = sgl_floor_div(at, -dx) + 1;
		}
	}
	return left < right ? (struct sgl_box){left, row.y1, right, row.y2} : (struct sgl_box){0};
}

SGL_INLINE struct sgl_shares sgl_triangle_shares(const struct sgl_corner c[3], int x, int y) {
	double scale = SGL_SUBPIXELS / (double)sgl_double_area(c);
	double across = x + (double)(SGL_HALF_PIXEL - c[0].x) / SGL_SUBPIXELS;
	double down = y + (double)(SGL_HALF_PIXEL - c[0].y) / SGL_SUBPIXELS;
	struct sgl_shares shares = {
		.dx = {(c[2].y - c[0].y) * scale, (c[0].y - c[1].y) * scale},
		.dy = {(c[0].x - c[2].x) * scale, (c[1].x - c[0].x) * scale},
	};
	shares.at[0] = shares.dx[0] * across + shares.dy[0] * down;
	shares.at[1] = shares.dx[1] * across + shares.dy[1] * down;
	return shares;
}

SGL_INLINE struct sgl_ramp sgl_fit_ramp(
	const struct sgl_shares *shares, double v0, double v1, double v2) {
	return (struct sgl_ramp){
		(float)(v0 + (v1 - v0) * shares->at[0] + (v2 - v0) * shares->at[1]),
		(float)((v1 - v0) * shares->dx[0] + (v2 - v0) * shares->dx[1]),
		(float)((v1 - v0) * shares->dy[0] + (v2 - v0) * shares->dy[1]),
	};
}

SGL_INLINE struct sgl_ramp sgl_weight_ramp(
	const struct sgl_shares *shares, int index, double inverse_w) {
	return (struct sgl_ramp){(float)(shares->at[index] * inverse_w),
		(float)(shares->dx[index] * inverse_w), (float)(shares->dy[index] * inverse_w)};
}

SGL_INLINE void sgl_interpolator_init(struct sgl_interpolator *to, const struct sgl_corner c[3],
	int x, int y, int varying_count, bool front) {
	struct sgl_shares shares = sgl_triangle_shares(c, x, y);
	double sign = front ? 1 : -1;
	to->x = (float)x + 0.5F;
	to->y = (float)y + 0.5F;
	to->depth = sgl_fit_ramp(&shares, c[0].z, c[1].z, c[2].z);
	to->inverse_w =
		sgl_fit_ramp(&shares, c[0].inverse_w * sign, c[1].inverse_w * sign, c[2].inverse_w * sign);
	to->weights[0] = sgl_weight_ramp(&shares, 0, c[1].inverse_w * sign);
	to->weights[1] = sgl_weight_ramp(&shares, 1, c[2].inverse_w * sign);
	to->varying_count = varying_count;
	for (int i = 0; i < varying_count; i++) {
		float base = to->varyings[i].base = c[0].varyings[i];
		to->varyings[i].steps[0] = c[1].varyings[i] - base;
		to->varyings[i].steps[1] = c[2].varyings[i] - base;
	}
}

#endif
