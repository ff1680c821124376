// GL's objects, and their names.
#ifndef SOFTGL_API_OBJECTS_H
#define SOFTGL_API_OBJECTS_H

#include "softgl/tri/scene.h"

struct sgl_gl;

enum object_kind {
	BUFFER,
	TEXTURE,
	RENDERBUFFER,
	FRAMEBUFFER,
	PROGRAM,
	OBJECT_KINDS
};

struct object {
	enum object_kind kind;
	GLuint name;
	int references; // its name, and each attachment; for a program, being in use
	bool was_bound;
	uint64_t last_scene; // that points into it
};

struct names {
	struct sgl_array objects; // struct object *, by name
	GLuint lowest_free; // no lower name is
};

struct buffer {
	struct object object;
	uint8_t *data;
	size_t size, capacity;
	GLenum usage;
	// It has changed between two draws of a scene, so draws copy what they read of it.
	bool changed_in_use;
};

enum {
	CUBE_FACES = 6,
	MAX_LAYERS = 256
};

// A renderbuffer is one too, of one image.
struct texture {
	struct object object;
	enum sgl_texture_kind kind;
	GLenum min_filter, mag_filter, wrap_s, wrap_t;
	// For each face or layer. Those of depth and stencil have a size but no data.
	struct sgl_image (*images)[SGL_MAX_LEVELS];
	int layer_count;
	int level_count; // of an array
	GLenum formats[CUBE_FACES][SGL_MAX_LEVELS]; // an array's layers share the first row
	struct sgl_tiled planes[SGL_PLANES];
	int samples; // of a renderbuffer

	struct sgl_mipmap mipmap;
	enum {
		UNCHECKED,
		COMPLETE,
		INCOMPLETE
	} status;
};

struct attachment {
	struct texture *texture; // or NULL
	int level, layer;
	int view_count; // 0 unless it is for multiview
	int samples; // 0, or SGL_SAMPLES
};

struct framebuffer {
	struct object object;
	struct attachment attachments[SGL_PLANES];
};

struct program {
	struct object object;
	struct sgl_program shaders;
	float *uniforms;
};

void gles_generate(struct sgl_gl *gl, enum object_kind kind, GLsizei count, GLuint *names);
// NULL if the name has no object.
void *gles_find(struct sgl_gl *gl, enum object_kind kind, GLuint name);
// Creates the object if need be. Name 0 gives NULL. Returns false after an error.
bool gles_bind(struct sgl_gl *gl, enum object_kind kind, GLuint name, struct object **object);
// `unbind` may be NULL.
void gles_delete(struct sgl_gl *gl, enum object_kind kind, GLsizei count, const GLuint *names,
	void (*unbind)(struct sgl_gl *gl, void *object));
void gles_release(struct object *object);
void gles_finish_names(struct names *names);

static inline GLuint name_of(const void *object) {
	return object ? ((const struct object *)object)->name : 0;
}

void gles_init_texture(struct texture *texture, enum sgl_texture_kind kind);
void gles_finish_texture(struct texture *texture);
// What is bound to a target of glBindTexture(); NULL after an error.
struct texture *gles_bound_texture(struct sgl_gl *gl, GLenum target);
// Whether every face has these levels, and they agree.
bool gles_has_levels(const struct texture *texture, int last_level);
// These two take a texture that has images. The second gives NULL if it is incomplete.
int gles_last_level(const struct texture *texture);
const struct sgl_mipmap *gles_mipmap(struct texture *texture);
// To be called before a texture's images or parameters change.
void gles_change_texture(struct sgl_gl *gl, struct texture *texture);
// Gives an image a size and a format. Returns false after an error.
bool gles_define_image(struct sgl_gl *gl, struct texture *texture, int layer, int level,
	GLenum format, int width, int height);
// A bit for each plane that a format can be attached as.
unsigned gles_planes_of(GLenum format);
// Takes it off the bound framebuffer.
void gles_detach(struct sgl_gl *gl, struct texture *texture);

static inline bool is_cube_face(GLenum target) {
	return target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
}

static inline GLenum format_of(const struct texture *texture, int layer, int level) {
	return texture->formats[texture->kind == SGL_TEXTURE_CUBE ? layer : 0][level];
}

static inline int level_size(int size, int level) {
	return sgl_max(size >> level, 1);
}

// The level that is one texel.
static inline int top_level(int width, int height) {
	return 31 - __builtin_clz(width | height | 1);
}

#endif
