// Finds the vertices of a draw's primitives, and which way they face.
#ifndef SOFTGL_SETUP_PRIMITIVES_H
#define SOFTGL_SETUP_PRIMITIVES_H

#include "softgl/tri/pipeline.h"

static inline bool is_culled(const struct sgl_draw_state *state, int64_t area) {
	bool front = (area < 0) == state->front_is_clockwise;
	return (area == 0) | (front & state->culls_front) | (!front & state->culls_back);
}

static inline const struct sgl_shaded_vertex *vertex_at(const struct sgl_draw *draw, int position) {
	return sgl_draw_vertex(draw,
		draw->indices
			? (int)(sgl_index_at(draw->indices, draw->index_size, position) - draw->lowest_index)
			: position);
}

SGL_INLINE void find_triangle(
	const struct sgl_shaded_vertex *vertices[3], const struct sgl_draw *draw, int number) {
	int last = draw->mode == GL_TRIANGLES ? 3 * number + 2 : number + 2;
	int odd = draw->mode == GL_TRIANGLE_STRIP && number % 2;
	vertices[0] = vertex_at(draw, draw->mode == GL_TRIANGLE_FAN ? 0 : last - 2 + odd);
	vertices[1] = vertex_at(draw, last - 1 - odd);
	vertices[2] = vertex_at(draw, last);
}

#endif
