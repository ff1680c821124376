// Converts attributes to floats, runs the vertex shader on batches, and projects what it gives.
#include "softgl/tri/pipeline.h"
#include <string.h>

enum {
	BATCH = 64
};

typedef float vec4 __attribute__((vector_size(16)));

// A normalised integer has its largest value at 1.
#define READ_AS(type, normal_scale) \
	for (int i = 0; i < count; i++, from += source->stride) { \
		to[i] = (vec4){0, 0, 0, 1}; \
		for (int j = 0; j < source->size; j++) { \
			type value; \
			memcpy(&value, from + j * sizeof(value), sizeof(value)); \
			to[i][j] = source->normalized ? fmaxf((float)value / (normal_scale), -1) \
										  : (float)value * scale; \
		} \
	}

static void read_integers(
	vec4 *to, const struct sgl_source *source, const uint8_t *from, int count) {
	float scale = source->type == GL_FIXED ? 0x1p-16F : 1;
	switch (source->type) {
	case GL_BYTE:
		READ_AS(int8_t, INT8_MAX) break;
	case GL_UNSIGNED_BYTE:
		READ_AS(uint8_t, UINT8_MAX) break;
	case GL_SHORT:
		READ_AS(int16_t, INT16_MAX) break;
	case GL_UNSIGNED_SHORT:
		READ_AS(uint16_t, UINT16_MAX) break;
	default:
		READ_AS(int32_t, 1) break;
	}
}

static inline void read_floats(vec4 *to, const uint8_t *from, int stride, int size, int count) {
	for (int i = 0; i < count; i++, from += stride) {
		float values[4] = {0, 0, 0, 1};
		memcpy(values, from, size * sizeof(float));
		to[i] = (vec4){values[0], values[1], values[2], values[3]};
	}
}

static struct sgl_vertex_array read_attribute(
	vec4 *room, const struct sgl_source *source, int first, int count) {
	const uint8_t *from = source->data + (size_t)first * source->stride;
	if (source->type != GL_FLOAT) {
		read_integers(room, source, from, count);
	} else if (source->size == 4 && ((uintptr_t)from | source->stride) % sizeof(vec4) == 0) {
		return (struct sgl_vertex_array){(const float *)from, source->stride / (int)sizeof(float)};
	} else if (source->size == 3) {
		read_floats(room, from, source->stride, 3, count);
	} else if (source->size == 2) {
		read_floats(room, from, source->stride, 2, count);
	} else {
		read_floats(room, from, source->stride, source->size, count);
	}
	return (struct sgl_vertex_array){(const float *)room, 4};
}

static uint32_t find_outside(const double p[4], const double guard_band[2]) {
	double w = p[3];
	if (!isfinite(p[0] + p[1] + p[2] + w)) {
		return SGL_NOT_FINITE;
	}
	uint32_t outside = (p[0] < -w) | (p[0] > w) << 1 | (p[1] < -w) << 2 | (p[1] > w) << 3 |
		(p[2] < -w) << 4 | (p[2] > w) << 5;
	bool far_out = outside &&
		((outside & SGL_OUTSIDE_DEPTH) || fabs(p[0]) > guard_band[0] * w ||
			fabs(p[1]) > guard_band[1] * w);
	return outside | (far_out ? SGL_NEEDS_CLIPPING : 0);
}

static void keep_vertices(const struct sgl_draw *draw, const struct sgl_vertex *vertices, int first,
	int count, bool stream) {
	alignas(16) char room[BATCH * (sizeof(struct sgl_shaded_vertex) + sizeof(vertices->varyings))];
	const struct sgl_viewport viewport = draw->state->viewport;
	int varying_count = draw->state->program.varying_count;
	double guard_band[2];
	sgl_guard_band(guard_band, &viewport);
	for (int i = 0; i < count; i++) {
		struct sgl_shaded_vertex *kept = (void *)(room + i * draw->vertex_size);
		const float *from = vertices[i].position;
		const double position[4] = {from[0], from[1], from[2], from[3]};
		memcpy(kept->position, from, sizeof(kept->position));
		for (int j = 0; j < varying_count; j += 4) {
			memcpy(kept->varyings + j, vertices[i].varyings + j, 4 * sizeof(float));
		}
		kept->point_size = vertices[i].point_size;
		kept->corner.varyings = sgl_draw_vertex(draw, first + i)->varyings;
		kept->outside = find_outside(position, guard_band);
		if (kept->outside < SGL_NEEDS_CLIPPING &&
			!sgl_project(&kept->corner, position, &viewport)) {
			kept->outside |= SGL_NEEDS_CLIPPING;
		}
	}
	sgl_copy_vectors(sgl_draw_vertex(draw, first), room, count * draw->vertex_size, stream);
}

void sgl_shade_vertices(const struct sgl_draw *draw, int view, int first, int end, bool stream) {
	vec4 room[SGL_MAX_ATTRIBUTES][BATCH];
	struct sgl_vertex vertices[BATCH];
	alignas(vec4) const float view_id[4] = {(float)view, 0, 0, 1};
	struct sgl_vertex_array attributes[SGL_MAX_ATTRIBUTES + 1];
	attributes[SGL_VIEW_ID] = (struct sgl_vertex_array){view_id, 0};
	for (; first < end; first += BATCH) {
		int count = sgl_min(end - first, BATCH);
		for (int i = 0; i < SGL_MAX_ATTRIBUTES; i++) {
			attributes[i] =
				read_attribute(room[i], &draw->sources[i], draw->first_vertex + first, count);
		}
		for (int i = 0; i < count; i++) {
			vertices[i].point_size = 1;
		}
		draw->state->program.vertex(attributes, draw->uniforms, vertices, count);
		keep_vertices(draw, vertices, first, count, stream);
	}
}
