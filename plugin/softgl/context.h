#ifndef SOFTGL_CONTEXT_H
#define SOFTGL_CONTEXT_H

#include "softgl/array.h"
#include "softgl/foveation/cells.h"
#include "softgl/foveation/painter.h"
#include "softgl/kernel.h"
#include "softgl/rect/cell.h"
#include "softgl/steps.h"
#include <stdatomic.h>

// Layers are stacked in a canvas of this many pixels, which stays in L2.
enum {
	SGL_CANVAS = 32 * 1024
};

struct sgl_worker {
	struct sgl_scratch scratch;
	alignas(64) uint32_t canvas[SGL_CANVAS];
	struct sgl_painter_memory painter;
	struct sgl_context *gl; // whose tile it is drawing
	struct sgl_thread *thread;
	int64_t fragments;
};

struct sgl_state {
	struct sgl_box viewport;
	const struct sgl_box *scissor; // NULL if off
	size_t scissor_count;
	enum sgl_blend blend;
	bool full_rate;
	const struct sgl_program *program;
	struct sgl_sampler samplers[SGL_MAX_TEXTURES];
	float uniforms[SGL_MAX_UNIFORMS];
	struct sgl_vertex_array attributes[SGL_MAX_ATTRIBUTES];
};

// What has been recorded since the last sgl_finish().
struct sgl_frame {
	struct sgl_arena layers;
	struct sgl_array pieces; // struct sgl_piece, in drawing order
	struct sgl_box extents;
	int64_t area, transposed_area, plain_area;
	double work;
};

struct sgl_tiles {
	struct sgl_grid grid;
	struct sgl_array ends; // size_t: for each tile, where its bin ends
	struct sgl_array bins; // struct sgl_piece
	bool stream;
};

struct sgl_context {
	enum sgl_level level;
	const struct sgl_kernels *kernels;
	int64_t cache_size; // of the last level; 0 or less if unknown
	struct sgl_pool *pool; // NULL in a recorder

	struct sgl_image target;
	struct sgl_foveator foveator;
	struct sgl_state state;
	struct sgl_array vertices; // struct sgl_vertex
	struct sgl_frame frame;
	struct sgl_tiles tiles;
	atomic_bool out_of_memory;
	struct sgl_report report;
};

// Settles what is visible in a tile and draws it.
void sgl_draw_tile(
	struct sgl_worker *worker, struct sgl_box box, const struct sgl_piece *pieces, size_t count);

bool sgl_fits_canvas(struct sgl_box box);
// For a cell that fits, whose lowest piece need not fill it. Unless its pieces together prove
// opaque, returns false and leaves the target alone.
bool sgl_cell_draw_if_opaque(const struct sgl_cell *cell);

#endif
