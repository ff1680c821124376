// glDrawArrays() and glDrawElements().
#include "softgl/api/gles.h"

// Whether there is anything to draw.
static bool begin_draw(struct sgl_gl *gl, GLenum mode, GLsizei count) {
	return !bad_enum(gl, mode > GL_TRIANGLE_FAN, "unknown mode") &&
		!bad_value(gl, count < 0, "the count is negative") &&
		!refuse(gl, count > SGL_MAX_DRAW_COUNT, GL_OUT_OF_MEMORY,
			"a draw has at most 67,108,864 vertices") &&
		!bad_operation(gl, gl->program == NULL, "no program is in use") && gles_begin_drawing(gl) &&
		count > 0;
}

// Whether anything can show, and the state is recorded.
static bool begin_triangles(struct sgl_gl *gl) {
	return (gl->frame.recording.pieces.count == 0 || gles_restart_drawing(gl)) &&
		gles_record_state(gl) && !sgl_box_empty(gl->recorded.state->box);
}

// The triangle pipeline has one scissor box, so it gets the draw once for each in the list.
static bool add_scissored(struct sgl_gl *gl, struct sgl_draw *draw) {
	for (int i = 0; i < gl->scissor_count; i++) {
		struct sgl_box box = sgl_box_intersect(gl->recorded.state->box, gl->scissors[i]);
		if (sgl_box_empty(box)) {
			continue;
		}
		struct sgl_draw_state *state = sgl_scene_take(&gl->scene, sizeof(*state));
		if (state == NULL) {
			return false;
		}
		*state = *gl->recorded.state;
		state->box = box;
		draw->state = state;
		if (!sgl_scene_add(&gl->scene, draw)) {
			return false;
		}
	}
	return true;
}

static void end_triangles(
	struct sgl_gl *gl, struct sgl_draw *draw, const struct vertex_range *range) {
	draw->state = gl->recorded.state;
	draw->uniforms = gl->recorded.uniforms;
	draw->vertex_count = range->count;
	if (gles_record_sources(gl, draw, range)) {
		no_memory(gl, !(gl->scissors ? add_scissored(gl, draw) : sgl_scene_add(&gl->scene, draw)));
	}
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
	struct sgl_gl *gl = ENTER();
	if (bad_value(gl, first < 0, "the first vertex is negative") || !begin_draw(gl, mode, count)) {
		return;
	}
	struct sgl_draw draw = {.mode = mode, .index_count = count};
	const struct vertex_range range = {first, (uint32_t)first + count - 1, count, NULL};
	if (!gles_draw_rectangles(gl, &draw, &range) && begin_triangles(gl)) {
		end_triangles(gl, &draw, &range);
	}
}

static inline __attribute__((always_inline)) struct vertex_range scan(
	const uint8_t *indices, int size, int count) {
	uint32_t lowest = UINT32_MAX, highest = 0;
	for (int i = 0; i < count; i++) {
		uint32_t index = sgl_index_at(indices, size, i);
		lowest = index < lowest ? index : lowest;
		highest = index > highest ? index : highest;
	}
	return (struct vertex_range){.first = lowest, .last = highest};
}

static struct vertex_range find_range(const uint8_t *indices, int size, int count) {
	return size == 1 ? scan(indices, 1, count)
		: size == 2  ? scan(indices, 2, count)
					 : scan(indices, 4, count);
}

// For indices that are far apart: lists the vertices that they name, and numbers them anew.
static const uint8_t *renumber(
	struct sgl_gl *gl, struct vertex_range *range, const uint8_t *indices, int size, int count) {
	int bits = 33 - __builtin_clz(count);
	uint32_t slot_count = 1U << bits;
	uint32_t *slots = sgl_array_reserve(&gl->scratch, (size_t)slot_count + count, sizeof(*slots));
	uint32_t *numbers = sgl_scene_take(&gl->scene, count * sizeof(*numbers));
	if (no_memory(gl, slots == NULL || numbers == NULL)) {
		return NULL;
	}
	// A slot holds one more than a place in the list.
	uint32_t *list = slots + slot_count;
	memset(slots, 0, slot_count * sizeof(*slots));
	for (int i = 0; i < count; i++) {
		uint32_t index = sgl_index_at(indices, size, i), slot = index * 0x9e3779b1U >> (32 - bits);
		while (slots[slot] && list[slots[slot] - 1] != index) {
			slot = (slot + 1) % slot_count;
		}
		if (slots[slot] == 0) {
			list[range->count++] = index;
			slots[slot] = range->count;
		}
		numbers[i] = slots[slot] - 1;
	}
	range->list = list;
	return (const uint8_t *)numbers;
}

void glDrawElements(GLenum mode, GLsizei count, GLenum type, const void *indices) {
	struct sgl_gl *gl = ENTER();
	int size = type == GL_UNSIGNED_BYTE ? 1 : type == GL_UNSIGNED_SHORT ? 2 : 4;
	if (bad_enum(gl, size == 4 && type != GL_UNSIGNED_INT, "unknown type of index") ||
		!begin_draw(gl, mode, count)) {
		return;
	}
	struct buffer *buffer = gl->element_buffer;
	const uint8_t *data = gles_locate(gl, buffer, indices, (size_t)count * size);
	if (data == NULL) {
		return;
	}
	struct sgl_draw draw = {.mode = mode, .index_size = size, .index_count = count};
	struct vertex_range range = find_range(data, size, count);
	bool dense = range.last - range.first < (uint32_t)count;
	if (dense) {
		range.count = (int)(range.last - range.first) + 1;
		draw.lowest_index = range.first;
		draw.indices = data;
	}
	if ((dense && gles_draw_rectangles(gl, &draw, &range)) || !begin_triangles(gl)) {
		return;
	}
	if (dense) {
		draw.indices = gles_record_bytes(gl, buffer, data, (size_t)count * size);
	} else {
		draw.index_size = sizeof(uint32_t);
		draw.indices = renumber(gl, &range, data, size, count);
	}
	if (draw.indices) {
		end_triangles(gl, &draw, &range);
	}
}
