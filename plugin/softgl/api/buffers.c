#include "softgl/api/gles.h"
#include <stdlib.h>

// NULL after an error.
static struct buffer **binding_of(struct sgl_gl *gl, GLenum target) {
	if (bad_enum(
			gl, target != GL_ARRAY_BUFFER && target != GL_ELEMENT_ARRAY_BUFFER, "unknown target")) {
		return NULL;
	}
	return target == GL_ARRAY_BUFFER ? &gl->array_buffer : &gl->element_buffer;
}

static struct buffer *bound_buffer(struct sgl_gl *gl, GLenum target) {
	struct buffer **binding = binding_of(gl, target);
	return binding && !bad_operation(gl, *binding == NULL, "no buffer is bound") ? *binding : NULL;
}

void glBindBuffer(GLenum target, GLuint buffer) {
	struct sgl_gl *gl = ENTER();
	struct buffer **binding = binding_of(gl, target);
	struct object *object;
	if (binding && gles_bind(gl, BUFFER, buffer, &object)) {
		*binding = (struct buffer *)object;
		if (object && !object->was_bound) {
			object->was_bound = true;
			(*binding)->usage = GL_STATIC_DRAW;
		}
	}
}

static void unbind(struct sgl_gl *gl, void *buffer) {
	gl->array_buffer = gl->array_buffer == buffer ? NULL : gl->array_buffer;
	gl->element_buffer = gl->element_buffer == buffer ? NULL : gl->element_buffer;
	for (struct attribute *at = gl->attributes; at < gl->attributes + SGL_MAX_ATTRIBUTES; at++) {
		if (at->buffer == buffer) {
			at->buffer = NULL;
			at->pointer = NULL;
		}
	}
}

void glDeleteBuffers(GLsizei n, const GLuint *buffers) {
	gles_delete(ENTER(), BUFFER, n, buffers, unbind);
}

static void change_buffer(struct sgl_gl *gl, struct buffer *buffer) {
	buffer->changed_in_use |= buffer->object.last_scene == gl->scene_number;
	gles_flush_if_used(gl, &buffer->object);
}

void glBufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
	struct sgl_gl *gl = ENTER();
	struct buffer *buffer = bound_buffer(gl, target);
	if (buffer == NULL || bad_value(gl, size < 0, "the size is negative") ||
		bad_enum(gl, !IS_ONE_OF(usage, GL_STREAM_DRAW, GL_STATIC_DRAW, GL_DYNAMIC_DRAW),
			"unknown usage") ||
		refuse(gl, size > INT32_MAX, GL_OUT_OF_MEMORY, "a buffer holds less than 2 GiB")) {
		return;
	}
	change_buffer(gl, buffer);
	if ((size_t)size > buffer->capacity || (size_t)size < buffer->capacity / 16) {
		uint8_t *room = calloc(1, size + 1);
		if (no_memory(gl, room == NULL)) {
			return;
		}
		free(buffer->data);
		buffer->data = room;
		buffer->capacity = size;
	}
	buffer->size = size;
	buffer->usage = usage;
	if (data && size > 0) {
		memcpy(buffer->data, data, size);
	}
}

void glBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, const void *data) {
	struct sgl_gl *gl = ENTER();
	struct buffer *buffer = bound_buffer(gl, target);
	if (buffer &&
		!bad_value(gl, offset < 0 || size < 0 || (size_t)offset + size > buffer->size,
			"the range is outside the buffer") &&
		data && size > 0) {
		change_buffer(gl, buffer);
		memcpy(buffer->data + offset, data, size);
	}
}

void glGetBufferParameteriv(GLenum target, GLenum pname, GLint *params) {
	struct sgl_gl *gl = ENTER();
	const struct buffer *buffer = bound_buffer(gl, target);
	if (buffer &&
		!bad_enum(gl, pname != GL_BUFFER_SIZE && pname != GL_BUFFER_USAGE, "unknown parameter")) {
		*params = pname == GL_BUFFER_SIZE ? (GLint)buffer->size : (GLint)buffer->usage;
	}
}

const uint8_t *gles_locate(
	struct sgl_gl *gl, const struct buffer *buffer, const void *pointer, size_t size) {
	if (buffer == NULL) {
		bad_operation(gl, pointer == NULL, "an array has neither a buffer nor a pointer");
		return pointer;
	}
	uintptr_t offset = (uintptr_t)pointer;
	bool outside = offset > buffer->size || size > buffer->size - offset;
	return bad_operation(gl, outside, "the draw reads past the end of a buffer")
		? NULL
		: buffer->data + offset;
}

const void *gles_record_bytes(
	struct sgl_gl *gl, struct buffer *buffer, const void *data, size_t size) {
	if (buffer && !buffer->changed_in_use) {
		buffer->object.last_scene = gl->scene_number;
		return data;
	}
	void *copy = sgl_scene_take(&gl->scene, size);
	return no_memory(gl, copy == NULL) ? NULL : memcpy(copy, data, size);
}
