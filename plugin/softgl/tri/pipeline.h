// What the passes hand each other.
#ifndef SOFTGL_TRI_PIPELINE_H
#define SOFTGL_TRI_PIPELINE_H

#include "softgl/run/job.h"
#include "softgl/simd.h"
#include "softgl/tri/scene.h"

enum {
	SGL_MAX_SLICES = 32,
	SGL_ID_BITS = 27, // of a triangle's id; those above hold its slice
	SGL_SAMPLE_REACH = 96, // subpixels from a pixel's centre to its farthest sample
	SGL_BIN_LENGTH = 30,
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
	// Whole words, so that a triangle goes from registers to memory in whole vectors.
	uint64_t box, front;
};

static inline struct sgl_box sgl_triangle_box(const struct sgl_triangle *triangle) {
	uint64_t box = triangle->box;
	return (struct sgl_box){
		(uint16_t)box, (uint16_t)(box >> 16), (uint16_t)(box >> 32), (int)(box >> 48)};
}

struct sgl_bin_block {
	struct sgl_bin_block *next;
	uint32_t ids[SGL_BIN_LENGTH];
};

struct sgl_bin {
	struct sgl_bin_block *first, *last;
	int room; // in the last; the others are full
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
	bool stream, out_of_memory;
};

struct sgl_pipeline {
	const struct sgl_tile_kernels *kernels;
	struct sgl_pool *pool;

	const struct sgl_scene *scene;
	const struct sgl_surface *surface;
	int view, columns, tile_count, slice_count;
	bool stream;
	int threads; // of the pass under way
	struct sgl_slice slices[SGL_MAX_SLICES];
};

// The passes read what other cores wrote, and write what they read. Between some cores, each line
// takes as long as a hundred pixels, so many are asked for at once.
SGL_INLINE void sgl_prefetch(const void *object, size_t size) {
	for (size_t i = 0; i < size; i += 64) {
		__builtin_prefetch((const char *)object + i);
	}
	__builtin_prefetch((const char *)object + size - 1);
}

// Copies whole vectors of 16 bytes. To write a line that another core has read takes longer than to
// stream it to memory, so a pass that runs on several cores streams its output.
SGL_INLINE void sgl_copy_vectors(void *to, const void *from, size_t size, bool stream) {
#pragma GCC unroll 6
	for (size_t i = 0; i < size; i += 16) {
		vu32 part = v_load((const char *)from + i);
		if (stream) {
			v_stream((char *)to + i, part);
		} else {
			v_store((char *)to + i, part);
		}
	}
}

static inline const struct sgl_triangle *sgl_triangle_of(
	const struct sgl_pipeline *pipeline, uint32_t id) {
	const struct sgl_triangle *triangles = pipeline->slices[id >> SGL_ID_BITS].triangles.data;
	return triangles + (id & ((1U << SGL_ID_BITS) - 1)) - 1;
}

static inline int sgl_vertex_size(const struct sgl_draw_state *state) {
	int room = (state->program.varying_count + 3) & ~3;
	return sizeof(struct sgl_shaded_vertex) + room * sizeof(float);
}

static inline struct sgl_shaded_vertex *sgl_draw_vertex(const struct sgl_draw *draw, int index) {
	return (struct sgl_shaded_vertex *)(draw->vertices + (size_t)index * draw->vertex_size);
}

// Triangles are clipped this many pixels from the viewport's centre, or at the edge of the largest
// viewports, so that across a tile their edge functions fit 32 bits. Gives the limits of x / w and
// y / w.
static inline void sgl_guard_band(double limits[2], const struct sgl_viewport *viewport) {
	const int distance = 16000;
	limits[0] = 2.0 * distance / sgl_min(sgl_box_width(viewport->box), 2 * distance);
	limits[1] = 2.0 * distance / sgl_min(sgl_box_height(viewport->box), 2 * distance);
}

// Takes the planes that all of a primitive's vertices are outside, and those that any is.
static inline bool sgl_cannot_show(uint32_t all, uint32_t any) {
	return (all & (SGL_OUTSIDE_SIDES | SGL_OUTSIDE_DEPTH)) || (any & SGL_NOT_FINITE);
}

static inline struct sgl_box sgl_slice_bounds(
	const struct sgl_slice *slice, const struct sgl_corner corners[3]) {
	return sgl_triangle_bounds(corners, slice->samples > 1 ? SGL_SAMPLE_REACH : 0);
}

void sgl_shade_vertices(const struct sgl_draw *draw, int view, int first, int end, bool stream);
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
bool sgl_slice_grow(struct sgl_slice *slice);

// Files the triangle under the tiles of a box that spans several.
void sgl_slice_spread(struct sgl_slice *slice, const struct sgl_triangle *triangle, uint32_t id);
// Gives the bin a new last block. Returns false if memory runs out.
bool sgl_slice_extend(struct sgl_slice *slice, struct sgl_bin *bin);

static inline void sgl_slice_file(struct sgl_slice *slice, int column, int row, uint32_t id) {
	struct sgl_bin *bin = (struct sgl_bin *)slice->bins.data + row * slice->columns + column;
	if (bin->room > 0 || sgl_slice_extend(slice, bin)) {
		bin->last->ids[SGL_BIN_LENGTH - bin->room--] = id;
	}
}

// `box` is not empty.
SGL_INLINE void sgl_slice_add(
	struct sgl_slice *slice, struct sgl_triangle *triangle, struct sgl_box box) {
	struct sgl_array *triangles = &slice->triangles;
	if (triangles->count == triangles->capacity && !sgl_slice_grow(slice)) {
		return;
	}
	uint32_t id = slice->first_id + triangles->count;
	triangle->box = box.x1 | box.y1 << 16 | (uint64_t)(box.x2 | (uint32_t)box.y2 << 16) << 32;
	sgl_copy_vectors((struct sgl_triangle *)triangles->data + triangles->count++, triangle,
		sizeof(*triangle), slice->stream);
	// Setting a triangle up takes about as long as drawing 64 pixels.
	slice->area += sgl_box_area(box) + 64;
	if (((box.x1 ^ (box.x2 - 1)) | (box.y1 ^ (box.y2 - 1))) < SGL_TILE) {
		sgl_slice_file(slice, (unsigned)box.x1 / SGL_TILE, (unsigned)box.y1 / SGL_TILE, id);
	} else {
		sgl_slice_spread(slice, triangle, id);
	}
}

#endif
