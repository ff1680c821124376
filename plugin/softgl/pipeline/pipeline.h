// What the passes hand each other.
#ifndef SOFTGL_PIPELINE_PIPELINE_H
#define SOFTGL_PIPELINE_PIPELINE_H

#include "softgl/pipeline/scene.h"
#include <stdatomic.h>

enum {
	SGL_MAX_SLICES = 32,
	SGL_ID_BITS = 27, // of a triangle's id; those above hold its slice
	SGL_SAMPLE_REACH = 96, // subpixels from a pixel's centre to its farthest sample
	SGL_BIN_LENGTH = 29,
};

// Which planes a vertex is outside.
enum {
	SGL_OUTSIDE_SIDES = 0xf,
	SGL_OUTSIDE_DEPTH = 0x30,
	SGL_NEEDS_CLIPPING = 0x40,
	SGL_NOT_FINITE = 0x80,
};

struct sgl_shaded_vertex {
	struct sgl_corner corner; // has no position if the vertex needs clipping
	uint32_t outside;
	float point_size;
	float position[4];
	float varyings[];
};

// Points and lines become triangles too, and a clear is one without corners.
struct sgl_triangle {
	struct sgl_corner corners[3];
	const struct sgl_draw *draw;
	int16_t x1, y1, x2, y2;
	bool front;
};

struct sgl_bin_block {
	struct sgl_bin_block *next;
	uint32_t count, ids[SGL_BIN_LENGTH];
};

struct sgl_bin {
	struct sgl_bin_block *first, *last;
};

// A run of the scene's primitives, which one thread bins. A tile reads the slices in turn, and so
// sees its triangles in the order of drawing.
struct sgl_slice {
	alignas(64) struct sgl_array triangles; // struct sgl_triangle
	struct sgl_array bins; // struct sgl_bin, for each tile
	struct sgl_arena arena;
	uint32_t first_id; // never 0
	int columns, samples;
	int64_t area;
	bool out_of_memory;
};

struct sgl_pipeline {
	const struct sgl_tile_kernels *kernels;
	struct sgl_pool *pool;
	struct sgl_tile *tiles; // one for each thread

	const struct sgl_scene *scene;
	const struct sgl_surface *surface;
	int view, columns, tile_count, slice_count;
	bool stream;
	struct sgl_slice slices[SGL_MAX_SLICES];
	alignas(64) atomic_int next; // piece of work
};

static inline const struct sgl_triangle *sgl_triangle_of(
	const struct sgl_pipeline *pipeline, uint32_t id) {
	const struct sgl_triangle *triangles = pipeline->slices[id >> SGL_ID_BITS].triangles.data;
	return triangles + (id & ((1U << SGL_ID_BITS) - 1)) - 1;
}

static inline struct sgl_shaded_vertex *sgl_draw_vertex(const struct sgl_draw *draw, int index) {
	return (struct sgl_shaded_vertex *)(draw->vertices + (size_t)index * draw->vertex_size);
}

// Triangles are clipped this many pixels from the viewport's centre, so that across a tile their
// edge functions fit 32 bits. Gives the limits of x / w and y / w.
static inline void sgl_guard_band(double limits[2], const struct sgl_viewport *viewport) {
	const double distance = 16000;
	limits[0] = 2 * distance / sgl_box_width(viewport->box);
	limits[1] = 2 * distance / sgl_box_height(viewport->box);
}

// Takes the planes that all of a primitive's vertices are outside, and those that any is.
static inline bool sgl_cannot_show(uint32_t all, uint32_t any) {
	return (all & (SGL_OUTSIDE_SIDES | SGL_OUTSIDE_DEPTH)) || (any & SGL_NOT_FINITE);
}

static inline struct sgl_box sgl_slice_bounds(
	const struct sgl_slice *slice, const struct sgl_corner corners[3]) {
	return sgl_triangle_bounds(corners, slice->samples > 1 ? SGL_SAMPLE_REACH : 0);
}

void sgl_shade_vertices(const struct sgl_draw *draw, int view, int first, int end);
int sgl_primitive_count(GLenum mode, int vertex_count);
void sgl_assemble(struct sgl_slice *slice, const struct sgl_draw *draw, int first, int end);
void sgl_add_point(
	struct sgl_slice *slice, const struct sgl_draw *draw, const struct sgl_shaded_vertex *vertex);
void sgl_add_line(struct sgl_slice *slice, const struct sgl_draw *draw,
	const struct sgl_shaded_vertex *a, const struct sgl_shaded_vertex *b);

enum {
	SGL_MAX_CLIPPED = 16
};

// Clips a line or a triangle, and gives the number of corners that are left.
int sgl_clip(struct sgl_slice *slice, const struct sgl_draw_state *state,
	const struct sgl_shaded_vertex *const *vertices, int count,
	struct sgl_corner corners[SGL_MAX_CLIPPED]);

// Returns false if memory runs out.
bool sgl_slice_begin(struct sgl_slice *slice, int number, const struct sgl_pipeline *pipeline);
void sgl_slice_finish(struct sgl_slice *slice);
// Lasts until the slice begins again; NULL if memory runs out.
void *sgl_slice_take(struct sgl_slice *slice, size_t size);
// `box` is not empty, and `corners` is NULL for a clear.
void sgl_slice_add(struct sgl_slice *slice, const struct sgl_draw *draw,
	const struct sgl_corner corners[3], struct sgl_box box, bool front);

#endif
