// Turns a draw's primitives into triangles on the target, and drops those that cannot show.
#include "softgl/pipeline/pipeline.h"

static void offset_depth(struct sgl_corner c[3], const struct sgl_draw_state *state) {
	// Interpolation rounds a depth near 1 by less than this.
	const float unit = 0x1p-22F;
	struct sgl_shares shares = sgl_triangle_shares(c, 0, 0);
	struct sgl_ramp depth = sgl_fit_ramp(&shares, c[0].z, c[1].z, c[2].z);
	float slope = fmaxf(fabsf(depth.dx), fabsf(depth.dy));
	for (int i = 0; i < 3; i++) {
		c[i].z += slope * state->offset_factor + unit * state->offset_units;
	}
}

static inline void add_face(
	struct sgl_slice *slice, const struct sgl_draw *draw, struct sgl_corner corners[3]) {
	const struct sgl_draw_state *state = draw->state;
	int64_t area = sgl_double_area(corners);
	bool front = (area < 0) == state->front_is_clockwise;
	if (area == 0 || (front ? state->culls_front : state->culls_back)) {
		return;
	}
	struct sgl_box box = sgl_box_intersect(sgl_slice_bounds(slice, corners), state->box);
	if (sgl_box_empty(box)) {
		return;
	}
	if (state->offset_factor != 0 || state->offset_units != 0) {
		offset_depth(corners, state);
	}
	sgl_slice_add(slice, draw, corners, box, front);
}

static void add_clipped(struct sgl_slice *slice, const struct sgl_draw *draw,
	const struct sgl_shaded_vertex *const vertices[3]) {
	struct sgl_corner fan[SGL_MAX_CLIPPED];
	int count = sgl_clip(slice, draw->state, vertices, 3, fan);
	for (int i = 2; i < count; i++) {
		add_face(slice, draw, (struct sgl_corner[]){fan[0], fan[i - 1], fan[i]});
	}
}

static inline void add_triangle(struct sgl_slice *slice, const struct sgl_draw *draw,
	const struct sgl_shaded_vertex *a, const struct sgl_shaded_vertex *b,
	const struct sgl_shaded_vertex *c) {
	uint32_t any = a->outside | b->outside | c->outside;
	if (sgl_cannot_show(a->outside & b->outside & c->outside, any)) {
		return;
	}
	if (any & SGL_NEEDS_CLIPPING) {
		add_clipped(slice, draw, (const struct sgl_shaded_vertex *[]){a, b, c});
	} else {
		add_face(slice, draw, (struct sgl_corner[]){a->corner, b->corner, c->corner});
	}
}

int sgl_primitive_count(GLenum mode, int vertex_count) {
	switch (mode) {
	case GL_POINTS:
		return vertex_count;
	case GL_LINES:
		return vertex_count / 2;
	case GL_LINE_LOOP:
		return vertex_count > 1 ? vertex_count : 0;
	case GL_LINE_STRIP:
		return sgl_max(vertex_count - 1, 0);
	case GL_TRIANGLES:
		return vertex_count / 3;
	default:
		return sgl_max(vertex_count - 2, 0);
	}
}

static inline const struct sgl_shaded_vertex *vertex_at(const struct sgl_draw *draw, int position) {
	return sgl_draw_vertex(draw,
		draw->indices
			? (int)(sgl_index_at(draw->indices, draw->index_size, position) - draw->lowest_index)
			: position);
}

void sgl_assemble(struct sgl_slice *slice, const struct sgl_draw *draw, int first, int end) {
	GLenum mode = draw->mode;
	for (int i = first; i < end; i++) {
		if (mode >= GL_TRIANGLES) {
			int last = mode == GL_TRIANGLES ? 3 * i + 2 : i + 2;
			int odd = mode == GL_TRIANGLE_STRIP && i % 2;
			add_triangle(slice, draw, vertex_at(draw, mode == GL_TRIANGLE_FAN ? 0 : last - 2 + odd),
				vertex_at(draw, last - 1 - odd), vertex_at(draw, last));
		} else if (draw->clear) {
			sgl_slice_add(slice, draw, NULL, draw->clear->box, true);
		} else if (mode == GL_POINTS) {
			sgl_add_point(slice, draw, vertex_at(draw, i));
		} else {
			int start = mode == GL_LINES ? 2 * i : i;
			sgl_add_line(slice, draw, vertex_at(draw, start),
				vertex_at(draw, start + 1 < draw->index_count ? start + 1 : 0));
		}
	}
}
