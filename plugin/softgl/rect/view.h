// Drawing a cell at a lower resolution, and enlarging it again.
//
// Each of a cell's segments is reduced by itself, with a margin of its own layers around it. So
// the edges of primitives stay sharp, and no pixel depends on where tiles or damage happen to cut.
#ifndef SOFTGL_VIEW_H
#define SOFTGL_VIEW_H

#include "softgl/kernel.h"
#include "softgl/rect/cell.h"
#include <stdalign.h>

enum {
	SGL_VIEW_WIDTH = 1024, // of the widest box, on the target
	SGL_VIEW_SEGMENTS = 16,
	SGL_VIEW_PIXELS = 32 * 1024,
};

// A coarser grid over the target: the target's x lies at (x + 1) * ratio, and y likewise.
// The offset puts even rows between two of a halved grid's, which saves one at each tile.
struct sgl_view {
	double ratio;
	int taps; // 1, 2 or 4 samples along each axis
};

struct sgl_view_image {
	alignas(64) uint32_t pixels[SGL_VIEW_PIXELS + SGL_PAD];
	struct sgl_layer segments[SGL_VIEW_SEGMENTS];
	// Side by side, these enlarge the pixels over the cell.
	struct sgl_piece pieces[SGL_VIEW_SEGMENTS];
	int piece_count;
	int64_t fragments;
};

// The view's pixels that are needed to enlarge it over `box`.
struct sgl_box sgl_view_box(const struct sgl_view *view, struct sgl_box box);
// Enlarges those, which begin at `pixels`. The caller sets the image's stride.
struct sgl_layer sgl_view_layer(const struct sgl_view *view, uint32_t *pixels, struct sgl_box box);

// Steps `part` through the cell like sgl_box_next_part(), in parts that fit an image.
bool sgl_view_next_part(
	const struct sgl_view *view, const struct sgl_cell *cell, struct sgl_box *part);
// The cell must fit, and its layers must be reducible.
void sgl_view_draw(
	const struct sgl_view *view, const struct sgl_cell *cell, struct sgl_view_image *image);

// The axis of a pixel's samples, which counts samples in place of pixels.
static inline struct sgl_axis sgl_axis_subdivide(struct sgl_axis axis, int taps) {
	int64_t step = axis.step / taps;
	axis.origin += (step - axis.step) / 2;
	axis.step = step;
	return axis;
}

bool sgl_layer_reducible(const struct sgl_layer *layer);
// The same layer on the view's grid, stretching its edge texels beyond its bounds.
struct sgl_layer sgl_view_reduce(const struct sgl_view *view, const struct sgl_layer *layer);
// Enlarges the view's columns, or rows, from `first` up to `end`.
struct sgl_axis sgl_view_axis(const struct sgl_view *view, int first, int end);

#endif
