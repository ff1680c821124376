// Vertex shading and primitive assembly.
#include "softgl/context.h"
#include "softgl/setup.h"
#include <assert.h>

static bool project(
	struct sgl_corner *corner, const struct sgl_vertex *vertex, struct sgl_box viewport) {
	const float *position = vertex->position;
	corner->varyings = vertex->varyings;
	return sgl_project(corner, (double[]){position[0], position[1], 0, position[3]},
		&(struct sgl_viewport){.box = viewport});
}

static bool project_triangle(
	struct sgl_corner corners[3], const struct sgl_vertex *vertices, struct sgl_box viewport) {
	return project(&corners[0], &vertices[0], viewport) &&
		project(&corners[1], &vertices[1], viewport) &&
		project(&corners[2], &vertices[2], viewport);
}

// The index of the corner between a level and an upright side, or -1.
static int find_right_angle(const struct sgl_corner corners[3]) {
	for (int i = 0; i < 3; i++) {
		const struct sgl_corner *a = &corners[(i + 1) % 3], *b = &corners[(i + 2) % 3];
		if ((corners[i].x == a->x && corners[i].y == b->y) ||
			(corners[i].x == b->x && corners[i].y == a->y)) {
			return i;
		}
	}
	return -1;
}

// Whether a + b equals c + d in position and in every varying.
static bool sums_match(const struct sgl_corner *a, const struct sgl_corner *b,
	const struct sgl_corner *c, const struct sgl_corner *d, int varying_count) {
	if (a->x + b->x != c->x + d->x || a->y + b->y != c->y + d->y || a->inverse_w != b->inverse_w ||
		a->inverse_w != c->inverse_w || a->inverse_w != d->inverse_w) {
		return false;
	}
	for (int i = 0; i < varying_count; i++) {
		if ((double)a->varyings[i] + b->varyings[i] != (double)c->varyings[i] + d->varyings[i]) {
			return false;
		}
	}
	return true;
}

static bool same_corner(const struct sgl_corner *a, const struct sgl_corner *b, int varying_count) {
	return sums_match(a, a, b, b, varying_count);
}

// Two triangles that make an upright rectangle, with the same varyings across both, are one
// primitive with no edges to walk. Nearly everything on a desktop is.
static bool form_rectangle(
	const struct sgl_corner first[3], const struct sgl_corner second[3], int varying_count) {
	int i = find_right_angle(first), j = find_right_angle(second);
	if (i < 0 || j < 0) {
		return false;
	}
	const struct sgl_corner *a = &first[(i + 1) % 3], *b = &first[(i + 2) % 3];
	const struct sgl_corner *c = &second[(j + 1) % 3], *d = &second[(j + 2) % 3];
	bool share_diagonal = (same_corner(a, c, varying_count) && same_corner(b, d, varying_count)) ||
		(same_corner(a, d, varying_count) && same_corner(b, c, varying_count));
	return share_diagonal && sums_match(&first[i], &second[j], a, b, varying_count);
}

void sgl_draw_arrays(struct sgl_context *gl, enum sgl_mode mode, int first, int count) {
	const struct sgl_state *state = &gl->state;
	assert(state->program && gl->target.data && first >= 0 && count >= 0);
	struct sgl_vertex *vertices = sgl_array_reserve(&gl->vertices, count, sizeof(*vertices));
	if (vertices == NULL) {
		gl->out_of_memory = true;
		return;
	}
	struct sgl_vertex_array attributes[SGL_MAX_ATTRIBUTES];
	for (int i = 0; i < SGL_MAX_ATTRIBUTES; i++) {
		attributes[i] = state->attributes[i];
		if (attributes[i].data) {
			attributes[i].data += (ptrdiff_t)first * attributes[i].stride;
		}
	}
	state->program->vertex(attributes, state->uniforms, vertices, count);

	int step = mode == SGL_TRIANGLES ? 3 : 1;
	for (int i = 0; i + 3 <= count; i += step) {
		struct sgl_corner corners[3], next[3];
		if (!project_triangle(corners, vertices + i, state->viewport)) {
			continue;
		}
		bool rectangle = i + step + 3 <= count &&
			project_triangle(next, vertices + i + step, state->viewport) &&
			form_rectangle(corners, next, state->program->varying_count);
		if (!sgl_record_primitive(gl, corners, rectangle)) {
			gl->out_of_memory = true;
			return;
		}
		i += rectangle ? step : 0;
	}
}
