// A GLES2-style pipeline in software. Draws are recorded, and run on all cores by
// sgl_finish(). Row 0 is the first in memory and lies at y = -1 in clip space.
#ifndef SOFTGL_H
#define SOFTGL_H

#include "softgl/box.h"
#include "softgl/level.h"
#include <stddef.h>

enum {
	SGL_MAX_SIZE = 32768, // of a texture's or a target's side
	SGL_MAX_THREADS = 64,
	SGL_MAX_ATTRIBUTES = 8,
	SGL_MAX_VARYINGS = 8,
	SGL_MAX_UNIFORMS = 32,
	SGL_MAX_TEXTURES = 2,
};

// Named as in drm_fourcc.h: from the highest bits of a little-endian word to the lowest.
enum sgl_format {
	SGL_ARGB8888,
	SGL_XRGB8888,
	SGL_ABGR8888,
	SGL_XBGR8888,
	SGL_RGBA8888,
	SGL_RGBX8888,
	SGL_BGRA8888,
	SGL_BGRX8888,
	SGL_RGB888,
	SGL_BGR888,
	SGL_RGB565,
	SGL_BGR565,
	SGL_ARGB2101010,
	SGL_XRGB2101010,
	SGL_ABGR2101010,
	SGL_XBGR2101010,
	SGL_FORMAT_COUNT,
};

// The caller's memory, with premultiplied alpha and at any alignment.
struct sgl_image {
	void *data;
	ptrdiff_t stride; // in bytes
	int width, height;
	enum sgl_format format;
};

enum sgl_filter {
	SGL_LINEAR,
	SGL_NEAREST
};
enum sgl_blend {
	SGL_BLEND_NONE,
	SGL_BLEND_OVER
};
enum sgl_mode {
	SGL_TRIANGLES,
	SGL_TRIANGLE_STRIP
};

// Addressed in texels, with centres at halves, and clamped at the edges.
struct sgl_sampler {
	struct sgl_image image;
	enum sgl_filter filter;
};

struct sgl_vertex_array {
	const float *data;
	int stride; // in floats
};

struct sgl_vertex {
	float position[4]; // in clip space
	float varyings[SGL_MAX_VARYINGS];
};

struct sgl_span;

typedef void sgl_vertex_shader(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count);
// Writes ARGB8888. `colors` has room for the span, rounded up to whole vectors.
typedef void sgl_fragment_shader(const struct sgl_span *span, uint32_t *colors);

// What a fragment shader promises to compute, so that softgl may pick a specialised one.
enum sgl_idiom {
	SGL_IDIOM_NONE,
	SGL_IDIOM_SOLID, // uniforms 0 to 3, as red, green, blue and alpha
	SGL_IDIOM_TEXTURE, // texture 0 at varyings 0 and 1, times uniform 0
};

struct sgl_program {
	sgl_vertex_shader *vertex;
	sgl_fragment_shader *fragment;
	int varying_count;
	enum sgl_idiom idiom;
};

// What the last sgl_finish() did.
struct sgl_report {
	int threads_woken;
	double work; // estimated, in the unit of sgl_layer_cost()
	int64_t fragments[SGL_MAX_THREADS]; // by thread, each pixel once whatever its layers
};

struct sgl_context;

// `level` must be one that the CPU supports. With `threads` 0, there is one for each core that
// the process may use. The caller's thread counts as one.
struct sgl_context *sgl_create(enum sgl_level level, int threads);
void sgl_destroy(struct sgl_context *gl);
int sgl_thread_count(const struct sgl_context *gl);
const struct sgl_report *sgl_report(const struct sgl_context *gl);

// Finishes the draws to the previous target, and sets the viewport to all of the new one.
void sgl_bind_target(struct sgl_context *gl, const struct sgl_image *target);
void sgl_viewport(struct sgl_context *gl, struct sgl_box viewport);
// Limits draws to boxes that do not overlap. NULL lifts the limit. Each draw reads them.
void sgl_scissor(struct sgl_context *gl, const struct sgl_box *boxes, size_t count);
void sgl_blend(struct sgl_context *gl, enum sgl_blend blend);
// The texels must last until sgl_finish().
void sgl_bind_texture(struct sgl_context *gl, int unit, const struct sgl_sampler *sampler);
void sgl_use_program(struct sgl_context *gl, const struct sgl_program *program);
void sgl_uniforms(struct sgl_context *gl, int location, int count, const float *values);
void sgl_vertex_array(struct sgl_context *gl, int index, struct sgl_vertex_array array);

// A triangle is dropped if a vertex is behind the eye, not finite, or over a million pixels away.
void sgl_draw_arrays(struct sgl_context *gl, enum sgl_mode mode, int first, int count);

// Returns false if memory ran out since the last call; the target is then incomplete.
bool sgl_finish(struct sgl_context *gl);

#endif
