// The stage between visibility and shading. A cell is a box of the target and the pieces that show
// in it.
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

// The columns of a foveated target's cell fall into spans, each with the same layers throughout.
// Returns where the one that holds column x ends.
int sgl_span_end(const struct sgl_cell *cell, int x);

// Draws the cell to the target.
void sgl_cell_draw(const struct sgl_cell *cell);
// The same for a foveated target's cell, which has not been cut as it otherwise would have been.
void sgl_cell_draw_by_spans(const struct sgl_cell *cell);
// Draws it over nothing into a native image of the box's size.
void sgl_cell_draw_image(const struct sgl_cell *cell, const struct sgl_image *image);

#endif
