// Turns points and lines into pairs of triangles.
#include "softgl/tri/pipeline.h"
#include <stdlib.h>

// The corners are in the order of a strip.
static void add_quad(struct sgl_slice *slice, const struct sgl_draw *draw,
	const struct sgl_corner corners[4], struct sgl_box limit) {
	for (int i = 0; i < 2; i++) {
		struct sgl_box box = sgl_box_intersect(sgl_slice_bounds(slice, corners + i), limit);
		if (!sgl_box_empty(box) && sgl_double_area(corners + i) != 0) {
			struct sgl_triangle triangle = {
				{corners[i], corners[i + 1], corners[i + 2]}, draw, .front = true};
			sgl_slice_add(slice, &triangle, box);
		}
	}
}

void sgl_add_point(
	struct sgl_slice *slice, const struct sgl_draw *draw, const struct sgl_shaded_vertex *vertex) {
	int count = draw->state->program.varying_count;
	float *varyings =
		vertex->outside ? NULL : sgl_slice_take(slice, 4 * (count + 2) * sizeof(float));
	if (varyings == NULL) {
		return;
	}
	float size = vertex->point_size > 1 ? fminf(vertex->point_size, SGL_MAX_POINT_SIZE) : 1;
	if (draw->state->reduced_scale > 0) {
		size = fmaxf(size * draw->state->reduced_scale, 1);
	}
	int half = (int)lrintf(size * SGL_HALF_PIXEL);
	struct sgl_corner corners[4];
	for (int i = 0; i < 4; i++, varyings += count + 2) {
		bool right = i & 1, top = i & 2;
		corners[i] = vertex->corner;
		corners[i].x += right ? half : -half;
		corners[i].y += top ? half : -half;
		corners[i].varyings = memcpy(varyings, vertex->varyings, count * sizeof(float));
		varyings[count] = right;
		varyings[count + 1] = !top;
	}
	add_quad(slice, draw, corners, draw->state->box);
}

static void add_band(struct sgl_slice *slice, const struct sgl_draw *draw,
	const struct sgl_corner ends[2], int aside_x, int aside_y, struct sgl_box limit) {
	struct sgl_corner corners[4];
	for (int i = 0; i < 4; i++) {
		corners[i] = ends[i / 2];
		corners[i].x += i % 2 ? aside_x : -aside_x;
		corners[i].y += i % 2 ? aside_y : -aside_y;
	}
	add_quad(slice, draw, corners, limit);
}

// A line has the pixels whose diamonds it leaves. Along the major axis, this gives the boundary
// between the pixels that it has left by one of its points and those that it has not.
static int pixels_left(int major, int minor, bool forwards) {
	int off_major = (major & (SGL_SUBPIXELS - 1)) - SGL_HALF_PIXEL;
	int off_minor = (minor & (SGL_SUBPIXELS - 1)) - SGL_HALF_PIXEL;
	bool in_diamond = abs(off_major) + abs(off_minor) < SGL_HALF_PIXEL;
	return (major >> SGL_SUBPIXEL_BITS) + (in_diamond ? !forwards : off_major > 0);
}

// Moves the start back by a share of the line, so that it covers the centre of its first pixel.
static void lengthen(struct sgl_slice *slice, struct sgl_corner ends[2], float share, int count) {
	struct sgl_corner *start = &ends[0], *end = &ends[1];
	float inverse_w = start->inverse_w + (start->inverse_w - end->inverse_w) * share;
	float *varyings = inverse_w > 0 ? sgl_slice_take(slice, count * sizeof(float)) : NULL;
	start->x += (int)lrintf((float)(start->x - end->x) * share);
	start->y += (int)lrintf((float)(start->y - end->y) * share);
	start->z += (start->z - end->z) * share;
	if (varyings) {
		for (int i = 0; i < count; i++) {
			varyings[i] = start->varyings[i] +
				(start->varyings[i] - end->varyings[i]) * share * end->inverse_w / inverse_w;
		}
		start->varyings = varyings;
		start->inverse_w = inverse_w;
	}
}

// It is as many pixels thick along its minor axis as it is wide.
static void add_aliased_line(
	struct sgl_slice *slice, const struct sgl_draw *draw, struct sgl_corner ends[2]) {
	const int at[2][2] = {{ends[0].x, ends[0].y}, {ends[1].x, ends[1].y}};
	bool steep = abs(at[1][1] - at[0][1]) > abs(at[1][0] - at[0][0]);
	int length = at[1][steep] - at[0][steep];
	int first = pixels_left(at[0][steep], at[0][!steep], length > 0);
	int last = pixels_left(at[1][steep], at[1][!steep], length > 0);
	struct sgl_box limit = {sgl_min(first, last), 0, sgl_max(first, last), SGL_MAX_SIZE};
	limit = sgl_box_intersect(steep ? sgl_box_transpose(limit) : limit, draw->state->box);
	if (sgl_box_empty(limit)) {
		return;
	}
	lengthen(
		slice, ends, (SGL_HALF_PIXEL + 1) / (float)abs(length), draw->state->program.varying_count);
	int aside = sgl_max((int)lrintf(draw->state->line_width), 1) * SGL_HALF_PIXEL;
	add_band(slice, draw, ends, steep ? aside : 0, steep ? 0 : aside, limit);
}

void sgl_add_line(struct sgl_slice *slice, const struct sgl_draw *draw,
	const struct sgl_shaded_vertex *a, const struct sgl_shaded_vertex *b) {
	uint32_t any = a->outside | b->outside;
	if (sgl_cannot_show(a->outside & b->outside, any)) {
		return;
	}
	struct sgl_corner ends[SGL_MAX_CLIPPED];
	if (!(any & SGL_NEEDS_CLIPPING)) {
		ends[0] = a->corner;
		ends[1] = b->corner;
	} else if (sgl_clip(slice, draw->state, (const struct sgl_shaded_vertex *[]){a, b}, 2, ends) <
		2) {
		return;
	}
	int dx = ends[1].x - ends[0].x, dy = ends[1].y - ends[0].y;
	if (dx == 0 && dy == 0) {
		return;
	}
	if (slice->samples == 1) {
		add_aliased_line(slice, draw, ends);
		return;
	}
	double scale = draw->state->line_width * SGL_HALF_PIXEL / hypot(dx, dy);
	add_band(slice, draw, ends, (int)lrint(-dy * scale), (int)lrint(dx * scale), draw->state->box);
}
