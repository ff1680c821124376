#include "softgl/api/gles.h"
#include <stdlib.h>

enum {
	MAX_NAME = 1 << 20
};

static struct object **slot_of(const struct names *names, GLuint name) {
	return name < names->objects.count ? (struct object **)names->objects.data + name : NULL;
}

void *gles_find(struct sgl_gl *gl, enum object_kind kind, GLuint name) {
	struct object **slot = slot_of(&gl->names[kind], name);
	return slot ? *slot : NULL;
}

static struct object *create(struct sgl_gl *gl, enum object_kind kind, GLuint name) {
	static const size_t sizes[OBJECT_KINDS] = {
		[BUFFER] = sizeof(struct buffer),
		[TEXTURE] = sizeof(struct texture),
		[RENDERBUFFER] = sizeof(struct texture),
		[FRAMEBUFFER] = sizeof(struct framebuffer),
		[PROGRAM] = sizeof(struct program),
	};
	if (refuse(gl, name >= MAX_NAME, GL_OUT_OF_MEMORY, "names end at 1,048,575")) {
		return NULL;
	}
	struct sgl_array *objects = &gl->names[kind].objects;
	if (name >= objects->count) {
		size_t more = name + 1 - objects->count;
		void *added = sgl_array_reserve(objects, more, sizeof(void *));
		if (no_memory(gl, added == NULL)) {
			return NULL;
		}
		memset(added, 0, more * sizeof(void *));
		objects->count += more;
	}
	struct object *object = calloc(1, sizes[kind]);
	if (no_memory(gl, object == NULL)) {
		return NULL;
	}
	*object = (struct object){.kind = kind, .name = name, .references = 1};
	return ((struct object **)objects->data)[name] = object;
}

void gles_generate(struct sgl_gl *gl, enum object_kind kind, GLsizei count, GLuint *names) {
	if (bad_value(gl, count < 0, "the count is negative")) {
		return;
	}
	GLuint *name = &gl->names[kind].lowest_free;
	for (int i = 0; i < count; i++) {
		while (*name == 0 || gles_find(gl, kind, *name)) {
			++*name;
		}
		names[i] = name_of(create(gl, kind, *name));
	}
}

bool gles_bind(struct sgl_gl *gl, enum object_kind kind, GLuint name, struct object **object) {
	*object = gles_find(gl, kind, name);
	if (*object == NULL && name != 0) {
		*object = create(gl, kind, name);
		return *object != NULL;
	}
	return true;
}

void gles_release(struct object *object) {
	if (object == NULL || --object->references > 0) {
		return;
	}
	if (object->kind == BUFFER) {
		free(((struct buffer *)object)->data);
	} else if (object->kind == PROGRAM) {
		free(((struct program *)object)->uniforms);
	} else if (object->kind == FRAMEBUFFER) {
		for (int i = 0; i < SGL_PLANES; i++) {
			gles_release((struct object *)((struct framebuffer *)object)->attachments[i].texture);
		}
	} else {
		gles_finish_texture((struct texture *)object);
	}
	free(object);
}

void gles_delete(struct sgl_gl *gl, enum object_kind kind, GLsizei count, const GLuint *names,
	void (*unbind)(struct sgl_gl *gl, void *object)) {
	if (bad_value(gl, count < 0, "the count is negative")) {
		return;
	}
	struct names *table = &gl->names[kind];
	for (int i = 0; i < count; i++) {
		struct object **slot = slot_of(table, names[i]);
		if (slot && *slot) {
			gles_flush_if_used(gl, *slot);
			if (unbind) {
				unbind(gl, *slot);
			}
			gles_release(*slot);
			*slot = NULL;
			table->lowest_free = sgl_min((int)table->lowest_free, (int)names[i]);
		}
	}
}

void gles_finish_names(struct names *names) {
	for (GLuint name = 0; name < names->objects.count; name++) {
		gles_release(*slot_of(names, name));
	}
	sgl_array_finish(&names->objects);
}

static GLboolean exists(struct sgl_gl *gl, enum object_kind kind, GLuint name) {
	const struct object *object = gles_find(gl, kind, name);
	return object && object->was_bound;
}

GLboolean glIsBuffer(GLuint buffer) {
	return exists(ENTER(), BUFFER, buffer);
}

GLboolean glIsTexture(GLuint texture) {
	return exists(ENTER(), TEXTURE, texture);
}

GLboolean glIsRenderbuffer(GLuint renderbuffer) {
	return exists(ENTER(), RENDERBUFFER, renderbuffer);
}

GLboolean glIsFramebuffer(GLuint framebuffer) {
	return exists(ENTER(), FRAMEBUFFER, framebuffer);
}

GLboolean glIsProgram(GLuint program) {
	return exists(ENTER(), PROGRAM, program);
}

void glGenBuffers(GLsizei n, GLuint *buffers) {
	gles_generate(ENTER(), BUFFER, n, buffers);
}

void glGenTextures(GLsizei n, GLuint *textures) {
	gles_generate(ENTER(), TEXTURE, n, textures);
}

void glGenRenderbuffers(GLsizei n, GLuint *renderbuffers) {
	gles_generate(ENTER(), RENDERBUFFER, n, renderbuffers);
}

void glGenFramebuffers(GLsizei n, GLuint *framebuffers) {
	gles_generate(ENTER(), FRAMEBUFFER, n, framebuffers);
}
