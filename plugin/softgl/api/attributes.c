// Vertex attributes, and how a draw keeps them.
#include "softgl/api/gles.h"

enum {
	MAX_STRIDE = 2048
};

// NULL after an error.
static struct attribute *attribute_at(struct sgl_gl *gl, GLuint index) {
	return bad_value(gl, index >= SGL_MAX_ATTRIBUTES, "there are 8 attributes")
		? NULL
		: &gl->attributes[index];
}

static int size_of_type(GLenum type) {
	switch (type) {
	case GL_BYTE:
	case GL_UNSIGNED_BYTE:
		return 1;
	case GL_SHORT:
	case GL_UNSIGNED_SHORT:
		return 2;
	default:
		return 4;
	}
}

void glVertexAttribPointer(GLuint index, GLint size, GLenum type, GLboolean normalized,
	GLsizei stride, const void *pointer) {
	struct sgl_gl *gl = ENTER();
	struct attribute *attribute = attribute_at(gl, index);
	if (attribute && !bad_value(gl, size < 1 || size > 4, "the size must be from 1 to 4") &&
		!bad_enum(gl,
			!IS_ONE_OF(
				type, GL_BYTE, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT, GL_FIXED, GL_FLOAT),
			"unknown type") &&
		!bad_value(gl, stride < 0 || stride > MAX_STRIDE, "the stride must be from 0 to 2048")) {
		gl->recorded.vertex_limit = 0;
		*attribute = (struct attribute){
			attribute->enabled, normalized, size, stride, type, pointer, gl->array_buffer};
	}
}

static void enable_array(struct sgl_gl *gl, GLuint index, bool enabled) {
	struct attribute *attribute = attribute_at(gl, index);
	if (attribute) {
		attribute->enabled = enabled;
		gl->recorded.vertex_limit = 0;
	}
}

void glEnableVertexAttribArray(GLuint index) {
	enable_array(ENTER(), index, true);
}

void glDisableVertexAttribArray(GLuint index) {
	enable_array(ENTER(), index, false);
}

static void set_value(struct sgl_gl *gl, GLuint index, int count, const GLfloat *values) {
	if (attribute_at(gl, index)) {
		for (int i = 0; i < 4; i++) {
			gl->attribute_values[index][i] = i < count ? values[i] : i == 3;
		}
		gl->recorded.attribute_values = NULL;
		gl->recorded.vertex_limit = 0;
	}
}

#define FROM_ARRAY(count) \
	void glVertexAttrib##count##fv(GLuint index, const GLfloat *v) { \
		set_value(ENTER(), index, count, v); \
	}
FROM_ARRAY(1)
FROM_ARRAY(2)
FROM_ARRAY(3)
FROM_ARRAY(4)

void glVertexAttrib1f(GLuint index, GLfloat x) {
	set_value(ENTER(), index, 1, &x);
}

void glVertexAttrib2f(GLuint index, GLfloat x, GLfloat y) {
	set_value(ENTER(), index, 2, (GLfloat[]){x, y});
}

void glVertexAttrib3f(GLuint index, GLfloat x, GLfloat y, GLfloat z) {
	set_value(ENTER(), index, 3, (GLfloat[]){x, y, z});
}

void glVertexAttrib4f(GLuint index, GLfloat x, GLfloat y, GLfloat z, GLfloat w) {
	set_value(ENTER(), index, 4, (GLfloat[]){x, y, z, w});
}

// Returns how many values there are.
static int ask(struct sgl_gl *gl, GLuint index, GLenum name, GLfloat *values) {
	const struct attribute *attribute = attribute_at(gl, index);
	if (attribute == NULL) {
		return 0;
	}
	if (name == GL_CURRENT_VERTEX_ATTRIB) {
		memcpy(values, gl->attribute_values[index], 4 * sizeof(*values));
		return 4;
	}
	const GLint answers[][2] = {
		{GL_VERTEX_ATTRIB_ARRAY_ENABLED, attribute->enabled},
		{GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, attribute->normalized},
		{GL_VERTEX_ATTRIB_ARRAY_SIZE, attribute->size},
		{GL_VERTEX_ATTRIB_ARRAY_STRIDE, attribute->stride},
		{GL_VERTEX_ATTRIB_ARRAY_TYPE, attribute->type},
		{GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, name_of(attribute->buffer)},
	};
	GLint answer;
	if (!gles_answer(gl, answers, LENGTH(answers), name, &answer)) {
		return 0;
	}
	*values = (GLfloat)answer;
	return 1;
}

void glGetVertexAttribfv(GLuint index, GLenum pname, GLfloat *params) {
	ask(ENTER(), index, pname, params);
}

void glGetVertexAttribiv(GLuint index, GLenum pname, GLint *params) {
	GLfloat values[4];
	for (int i = 0, count = ask(ENTER(), index, pname, values); i < count; i++) {
		params[i] = round_to_integer(values[i]);
	}
}

void glGetVertexAttribPointerv(GLuint index, GLenum pname, void **pointer) {
	struct sgl_gl *gl = ENTER();
	const struct attribute *attribute = attribute_at(gl, index);
	if (attribute && !bad_enum(gl, pname != GL_VERTEX_ATTRIB_ARRAY_POINTER, "unknown parameter")) {
		*pointer = (void *)attribute->pointer;
	}
}

static const uint8_t *gather(struct sgl_gl *gl, const uint8_t *data, size_t stride, int size,
	const struct vertex_range *range) {
	uint8_t *rows = sgl_scene_take(&gl->scene, (size_t)range->count * size);
	no_memory(gl, rows == NULL);
	for (size_t i = 0; rows && i < (size_t)range->count; i++) {
		memcpy(rows + i * size, data + range->list[i] * stride, size);
	}
	return rows;
}

static int size_of(const struct attribute *attribute) {
	assert(attribute->size > 0);
	return attribute->size * size_of_type(attribute->type);
}

static size_t stride_of(const struct attribute *attribute) {
	return attribute->stride ? attribute->stride : size_of(attribute);
}

static bool describe_array(struct sgl_gl *gl, struct sgl_source *source,
	const struct attribute *attribute, const struct vertex_range *range, bool lasting) {
	int size = size_of(attribute);
	size_t stride = stride_of(attribute);
	size_t start = range->first * stride, end = range->last * stride + size;
	const uint8_t *data = gles_locate(gl, attribute->buffer, attribute->pointer, end);
	if (data == NULL) {
		return false;
	}
	*source = (struct sgl_source){
		.data = range->list ? gather(gl, data, stride, size, range)
			: lasting       ? gles_record_bytes(gl, attribute->buffer, data + start, end - start)
							: data + start,
		.stride = range->list ? size : (int)stride,
		.type = attribute->type,
		.size = attribute->size,
		.normalized = attribute->normalized && attribute->type != GL_FIXED,
	};
	return source->data != NULL;
}

// How many vertices all the arrays hold; 0 unless draws can read them all in place.
static size_t count_lasting_vertices(const struct sgl_gl *gl) {
	size_t limit = INT32_MAX;
	for (const struct attribute *at = gl->attributes; at < gl->attributes + SGL_MAX_ATTRIBUTES;
		at++) {
		uintptr_t offset = (uintptr_t)at->pointer;
		if (!at->enabled) {
			continue;
		}
		if (at->buffer == NULL || at->buffer->changed_in_use || offset > at->buffer->size ||
			offset + size_of(at) > at->buffer->size) {
			return 0;
		}
		size_t count = (at->buffer->size - offset - size_of(at)) / stride_of(at) + 1;
		limit = count < limit ? count : limit;
	}
	return limit;
}

bool gles_describe_arrays(struct sgl_gl *gl, struct sgl_source sources[SGL_MAX_ATTRIBUTES],
	const struct vertex_range *range, bool lasting) {
	const void *values = lasting ? gl->recorded.attribute_values : *gl->attribute_values;
	for (int i = 0; i < SGL_MAX_ATTRIBUTES; i++) {
		if (!gl->attributes[i].enabled) {
			sources[i] = (struct sgl_source){
				(const uint8_t *)values + i * sizeof(*gl->attribute_values), 0, GL_FLOAT, 4, false};
		} else if (!describe_array(gl, &sources[i], &gl->attributes[i], range, lasting)) {
			return false;
		}
	}
	return true;
}

// NULL after an error.
static const struct sgl_source *record_arrays(struct sgl_gl *gl, const struct vertex_range *range) {
	struct sgl_source *sources = sgl_scene_take(&gl->scene, SGL_MAX_ATTRIBUTES * sizeof(*sources));
	return !no_memory(gl, sources == NULL) && gles_describe_arrays(gl, sources, range, true)
		? sources
		: NULL;
}

bool gles_record_sources(
	struct sgl_gl *gl, struct sgl_draw *draw, const struct vertex_range *range) {
	if (gl->recorded.vertex_limit == 0) {
		size_t limit = count_lasting_vertices(gl);
		gl->recorded.sources =
			limit ? record_arrays(gl, &(struct vertex_range){.last = limit - 1}) : NULL;
		gl->recorded.vertex_limit = gl->recorded.sources ? limit : 0;
	}
	bool lasting = range->list == NULL && range->last < gl->recorded.vertex_limit;
	draw->first_vertex = lasting ? (int)range->first : 0;
	draw->sources = lasting ? gl->recorded.sources : record_arrays(gl, range);
	return draw->sources != NULL;
}
