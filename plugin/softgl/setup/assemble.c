// Turns a draw's primitives into triangles on the target, and drops those that cannot show.
#include "softgl/setup/primitives.h"

enum {
	BATCH = 128
};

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

SGL_INLINE void add_face(struct sgl_slice *slice, const struct sgl_draw *draw,
	const struct sgl_corner *a, const struct sgl_corner *b, const struct sgl_corner *c) {
	const struct sgl_draw_state *state = draw->state;
	const struct sgl_corner corners[3] = {*a, *b, *c};
	int64_t area = sgl_double_area(corners);
	struct sgl_box box = sgl_box_intersect(sgl_slice_bounds(slice, corners), state->box);
	if (is_culled(state, area) || sgl_box_empty(box)) {
		return;
	}
	struct sgl_triangle triangle = {
		{*a, *b, *c}, draw, .front = (area < 0) == state->front_is_clockwise};
	if (state->offset_factor != 0 || state->offset_units != 0) {
		offset_depth(triangle.corners, state);
	}
	sgl_slice_add(slice, &triangle, box);
}

static void add_clipped(struct sgl_slice *slice, const struct sgl_draw *draw,
	const struct sgl_shaded_vertex *const vertices[3]) {
	struct sgl_corner fan[SGL_MAX_CLIPPED];
	int count = sgl_clip(slice, draw->state, vertices, 3, fan);
	for (int i = 2; i < count; i++) {
		add_face(slice, draw, &fan[0], &fan[i - 1], &fan[i]);
	}
}

static inline bool may_show(const struct sgl_slice *slice, const struct sgl_draw_state *state,
	const struct sgl_shaded_vertex *const v[3]) {
	uint32_t any = v[0]->outside | v[1]->outside | v[2]->outside;
	if (any && sgl_cannot_show(v[0]->outside & v[1]->outside & v[2]->outside, any)) {
		return false;
	}
	if (any & SGL_NEEDS_CLIPPING) {
		return true;
	}
	const struct sgl_corner corners[3] = {v[0]->corner, v[1]->corner, v[2]->corner};
	struct sgl_box box = sgl_slice_bounds(slice, corners);
	return !is_culled(state, sgl_double_area(corners)) & (box.x1 < box.x2) & (box.y1 < box.y2);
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

// Which triangles are culled cannot be predicted, so the others are listed without branching.
static void add_triangles(
	struct sgl_slice *slice, const struct sgl_draw *draw, int first, int length) {
	const struct sgl_shaded_vertex *kept[BATCH][3];
	const struct sgl_draw copy = *draw;
	for (int k = 0; k < length; k++) {
		const struct sgl_shaded_vertex **v = kept[k];
		find_triangle(v, &copy, first + k);
#pragma GCC unroll 3
		for (int j = 0; j < 3; j++) {
			sgl_prefetch(v[j], offsetof(struct sgl_shaded_vertex, point_size));
		}
	}
	int count = 0;
	for (int i = 0; i < length; i++) {
		bool shows = may_show(slice, copy.state, kept[i]);
		memmove(kept[count], kept[i], sizeof(*kept));
		count += shows;
	}
	for (int i = 0; i < count; i++) {
		const struct sgl_shaded_vertex *const *v = kept[i];
		if ((v[0]->outside | v[1]->outside | v[2]->outside) & SGL_NEEDS_CLIPPING) {
			add_clipped(slice, draw, v);
		} else {
			add_face(slice, draw, &v[0]->corner, &v[1]->corner, &v[2]->corner);
		}
	}
}

void sgl_assemble(struct sgl_slice *slice, const struct sgl_draw *draw, int first, int end) {
	GLenum mode = draw->mode;
	for (int i = first; i < end; i += mode >= GL_TRIANGLES ? BATCH : 1) {
		if (mode >= GL_TRIANGLES) {
			add_triangles(slice, draw, i, sgl_min(BATCH, end - i));
		} else if (draw->clear) {
			sgl_slice_add(slice, &(struct sgl_triangle){.draw = draw}, draw->clear->box);
		} else if (mode == GL_POINTS) {
			sgl_add_point(slice, draw, vertex_at(draw, i));
		} else {
			int start = mode == GL_LINES ? 2 * i : i;
			sgl_add_line(slice, draw, vertex_at(draw, start),
				vertex_at(draw, start + 1 < draw->index_count ? start + 1 : 0));
		}
	}
}
