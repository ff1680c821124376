// sglDrawFrame() in steps, for a scheduler that has several frames under way and assigns their
// tiles.
#ifndef SOFTGL_JOB_H
#define SOFTGL_JOB_H

#include "softgl/rect/cell.h"
#include "softgl/run/job.h"

struct sgl_frame;

// Tiles, numbered along the rows.
struct sgl_grid {
	struct sgl_box area; // begins where the first tile does
	int width, height; // of a tile
	int columns, rows;
};

struct sgl_tiling {
	int threads;
	int tiles; // about this many at least, so that none takes long
	int columns; // at least; tiles are otherwise as wide as they can be
	int boundary[2]; // tiles begin at multiples of these; 0 leaves it to softgl
};

// What has been recorded: the pieces in drawing order, and their work by sgl_layer_cost().
const struct sgl_piece *sgl_pieces(const struct sgl_frame *frame, size_t *count);
double sgl_work(const struct sgl_frame *frame);
const struct sgl_image *sgl_target(const struct sgl_frame *frame);
// How many threads that is worth waking, the caller's included.
int sgl_threads_worth(const struct sgl_frame *frame, int limit);

// Files the pieces by tile. NULL if there are none, or memory ran out.
const struct sgl_grid *sgl_bin(struct sgl_frame *frame, struct sgl_tiling tiling);
// Writes each tile's part of the work.
void sgl_estimate_tiles(const struct sgl_frame *frame, float *work);
// The job that draws the binned tiles.
struct sgl_job sgl_binned_job(struct sgl_frame *frame, int threads);
// Ends the frame, and returns false if memory ran out.
bool sgl_forget(struct sgl_frame *frame);

// The pixels of a box of tiles.
static inline struct sgl_box sgl_grid_pixels(const struct sgl_grid *grid, struct sgl_box tiles) {
	int x = grid->area.x1, y = grid->area.y1;
	return sgl_box_intersect(grid->area,
		(struct sgl_box){x + tiles.x1 * grid->width, y + tiles.y1 * grid->height,
			x + tiles.x2 * grid->width, y + tiles.y2 * grid->height});
}

static inline struct sgl_box sgl_grid_tile(const struct sgl_grid *grid, int tile) {
	int column = tile % grid->columns, row = tile / grid->columns;
	return sgl_grid_pixels(grid, (struct sgl_box){column, row, column + 1, row + 1});
}

#endif
