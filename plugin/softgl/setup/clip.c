// Clips to the near and far planes and to the guard band. Tiles do the rest.
#include "softgl/tri/pipeline.h"

struct point {
	double position[4];
	double shares[3]; // of the primitive's vertices
};

struct polygon {
	struct point points[SGL_MAX_CLIPPED];
	int count;
};

// Always from the inside out, so that two triangles cut their shared edge at the same place.
static struct point cut(const struct point *inside, const struct point *outside, double share) {
	struct point point;
	for (int i = 0; i < 4; i++) {
		point.position[i] =
			inside->position[i] + (outside->position[i] - inside->position[i]) * share;
	}
	for (int i = 0; i < 3; i++) {
		point.shares[i] = inside->shares[i] + (outside->shares[i] - inside->shares[i]) * share;
	}
	return point;
}

// Keeps what has `sign` * position[axis] <= `limit` * w.
static void clip_to_plane(struct polygon *polygon, bool closed, int axis, int sign, double limit) {
	double distances[SGL_MAX_CLIPPED];
	bool all_inside = true;
	for (int i = 0; i < polygon->count; i++) {
		const double *position = polygon->points[i].position;
		distances[i] = limit * position[3] - sign * position[axis];
		all_inside &= distances[i] >= 0;
	}
	if (all_inside) {
		return;
	}
	const struct polygon whole = *polygon;
	polygon->count = 0;
	// Rounding can leave a polygon slightly concave, with more cuts than two.
	for (int i = 0; i < whole.count && polygon->count + 2 <= SGL_MAX_CLIPPED; i++) {
		int next = (i + 1) % whole.count;
		bool inside = distances[i] >= 0;
		if (inside) {
			polygon->points[polygon->count++] = whole.points[i];
		}
		if (inside != (distances[next] >= 0) && (closed || next > 0)) {
			int in = inside ? i : next, out = inside ? next : i;
			struct point *point = &polygon->points[polygon->count++];
			*point = cut(&whole.points[in], &whole.points[out],
				distances[in] / (distances[in] - distances[out]));
			point->position[axis] = sign * limit * point->position[3];
		}
	}
}

int sgl_clip(struct sgl_slice *slice, const struct sgl_draw_state *state,
	const struct sgl_shaded_vertex *const *vertices, int count,
	struct sgl_corner corners[SGL_MAX_CLIPPED]) {
	struct polygon polygon = {.count = count};
	for (int i = 0; i < count; i++) {
		const float *p = vertices[i]->position;
		polygon.points[i] = (struct point){{p[0], p[1], p[2], p[3]}, {i == 0, i == 1, i == 2}};
	}
	double limits[3] = {[2] = 1};
	sgl_guard_band(limits, &state->viewport);
	for (int axis = 2; axis >= 0; axis--) {
		clip_to_plane(&polygon, count == 3, axis, -1, limits[axis]);
		clip_to_plane(&polygon, count == 3, axis, 1, limits[axis]);
	}

	int varying_count = state->program.varying_count;
	for (int i = 0; i < polygon.count; i++) {
		struct point *point = &polygon.points[i];
		// Between two vertices that are both very far away, rounding can lose the place.
		for (int axis = 0; axis < 3; axis++) {
			double limit = limits[axis] * point->position[3];
			point->position[axis] = fmin(fmax(point->position[axis], -limit), limit);
		}
		float *varyings = sgl_slice_take(slice, varying_count * sizeof(float));
		if (varyings == NULL || !sgl_project(&corners[i], point->position, &state->viewport)) {
			return 0;
		}
		for (int j = 0; j < varying_count; j++) {
			double sum = 0;
			for (int k = 0; k < count; k++) {
				sum += point->shares[k] * vertices[k]->varyings[j];
			}
			varyings[j] = (float)sum;
		}
		corners[i].varyings = varyings;
	}
	return polygon.count;
}
