// The rectangles that wait to be drawn to one target, and the tiles that they are sorted into.
#ifndef SOFTGL_RECT_FRAME_H
#define SOFTGL_RECT_FRAME_H

#include "softgl/array.h"
#include "softgl/foveation/cells.h"
#include "softgl/foveation/painter.h"
#include "softgl/job.h"
#include "softgl/kernel.h"
#include "softgl/rect/cell.h"
#include <stdatomic.h>

// Layers are stacked in a canvas of this many pixels, which stays in L2.
enum {
	SGL_CANVAS = 32 * 1024
};

struct sgl_worker {
	struct sgl_scratch scratch;
	alignas(64) uint32_t canvas[SGL_CANVAS];
	struct sgl_painter_memory painter;
	struct sgl_frame *frame; // whose tile it is drawing
	struct sgl_thread *thread;
	int64_t fragments;
};

// What has been recorded since the frame was last drawn.
struct sgl_recording {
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

struct sgl_frame {
	enum sgl_level level;
	const struct sgl_kernels *kernels;
	int64_t cache_size; // of the last level; 0 or less if unknown
	struct sgl_pool *pool;

	struct sgl_image target;
	struct sgl_foveator foveator;
	struct sgl_recording recording;
	struct sgl_tiles tiles;
	atomic_bool out_of_memory;
};

void sgl_frame_init(struct sgl_frame *frame, enum sgl_level level, struct sgl_pool *pool);
void sgl_frame_finish(struct sgl_frame *frame);
// Adds a copy of the layer, cut to the scissors unless they are NULL. Fails if memory runs out.
bool sgl_frame_add(struct sgl_frame *frame, const struct sgl_layer *layer,
	const struct sgl_box *scissors, size_t count);

// Returns the number of fragments shaded, or -1 if memory ran out.
int64_t sgl_frame_draw(struct sgl_frame *frame);

// Finds what is visible in a tile and draws it.
void sgl_draw_tile(
	struct sgl_worker *worker, struct sgl_box box, const struct sgl_piece *pieces, size_t count);

bool sgl_fits_canvas(struct sgl_box box);
// For a cell that fits, whose lowest piece need not fill it. Unless its pieces together prove
// opaque, returns false and leaves the target alone.
bool sgl_cell_draw_if_opaque(const struct sgl_cell *cell);

#endif
