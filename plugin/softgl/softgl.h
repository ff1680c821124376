// The compositor's way into softgl; gl.h is the other. Draws are recorded, and run on all cores by
// sgl_finish(). Row 0 is the first in memory and lies at y = -1 in clip space. Alpha is
// premultiplied.
#ifndef SOFTGL_H
#define SOFTGL_H

#include "softgl/box.h"
#include "softgl/foveation.h"
#include "softgl/image.h"
#include "softgl/level.h"
#include "softgl/program.h"

enum {
	SGL_MAX_SIZE = 32768, // of a texture's or a target's side
	SGL_MAX_UNIFORMS = 32,
	SGL_MAX_TEXTURES = 2,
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

// What the last sgl_finish() did.
struct sgl_report {
	double work; // estimated, in the unit of sgl_layer_cost()
	int64_t fragments; // each pixel once whatever its layers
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
// Shades all that the scissor lets through.
void sgl_draw_boxes(struct sgl_context *gl, sgl_box_shader *shader, const void *data);

// Returns false if memory ran out since the last call; the target is then incomplete.
bool sgl_finish(struct sgl_context *gl);

// The part of row `y` between the columns that is opaque, if only its two ends are not. Otherwise,
// and in formats that do not keep alpha in the top byte, the box is empty.
struct sgl_box sgl_opaque_run(
	const struct sgl_context *gl, const struct sgl_image *image, int x1, int x2, int y);

#endif
