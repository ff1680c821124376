// Where a GPU foveates a band: the places that the CPUs would, packed into one scratch picture.
#ifndef BALANCE_GPU_PATCHES_H
#define BALANCE_GPU_PATCHES_H

#include "foveation/views.h"
#include "softgl/array.h"

// A box with the same layers throughout, and its place in the scratch picture.
struct gpu_patch {
	struct sgl_box box, in_view;
	size_t base; // the lowest piece that shows
	size_t layers_left; // to be drawn
	int shift_x, shift_y; // from the scratch picture to the view
};

// Starts zeroed, and keeps its memory from band to band.
struct patches {
	struct sgl_array list; // struct gpu_patch
	int scratch_width, scratch_height;
	int shelf_x, shelf_y; // where the next one goes
	double saving; // as views_saving() gives it
	struct sgl_array stack; // struct sgl_piece
};

// `band` has the reducible pieces, cut to its box. `frame` is NULL for a sharp one, which has no
// patches. Fails if memory runs out, or if the pieces are too many.
bool patches_find(
	struct patches *patches, const struct views_frame *frame, const struct sgl_cell *band);
void patches_finish(struct patches *patches);

// No piece ends inside a patch or a segment, so one pixel speaks for all.
static inline bool piece_covers(const struct sgl_piece *piece, struct sgl_box segment) {
	struct sgl_box box = piece->box;
	return segment.x1 >= box.x1 && segment.x1 < box.x2 && segment.y1 >= box.y1 &&
		segment.y1 < box.y2;
}

#endif
