// The stage between visibility and shading. A cell is a box of the target and the pieces that show
// in it. A cell shader may draw it in any way it likes, such as in several views.
#ifndef SOFTGL_CELL_H
#define SOFTGL_CELL_H

#include "softgl/rect/layer.h"

struct sgl_worker;

struct sgl_cell {
	struct sgl_box box;
	const struct sgl_piece *pieces; // from the bottom up; the lowest fills the box
	size_t count;
	struct sgl_worker *worker;
};

// Its pieces are rectangles, as high as the cell.
// Runs on any thread, must draw the whole box, and returns the number of fragments shaded.
typedef int64_t sgl_cell_shader(void *data, const struct sgl_cell *cell, int thread);

// Holds for the next sgl_finish(). Places too crowded to cut into cells are drawn as usual.
void sgl_use_cell_shader(struct sgl_context *gl, sgl_cell_shader *shader, void *data);
// Marks the draws that follow as never to be reduced.
void sgl_full_rate(struct sgl_context *gl, bool full_rate);

// The columns of a cell shader's cell fall into segments, each with the same layers throughout.
// Returns where the one that holds column x ends.
int sgl_segment_end(const struct sgl_cell *cell, int x);

// Draws the cell to the target.
void sgl_cell_draw(const struct sgl_cell *cell);
// The same for a cell shader's cell, which has not been cut as it otherwise would have been.
void sgl_cell_draw_by_segments(const struct sgl_cell *cell);
// Draws it over nothing into a native image of the box's size.
void sgl_cell_draw_image(const struct sgl_cell *cell, const struct sgl_image *image);

#endif
