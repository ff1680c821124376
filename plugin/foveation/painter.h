// Draws boxes of one cell, sharp or as the two views.
#ifndef FOVEATION_PAINTER_H
#define FOVEATION_PAINTER_H

#include "foveation/views.h"
#include "softgl/rect/view.h"

enum {
	MAX_STRIP_HEIGHT = 64,
	MAX_OVERLAYS = 8
};

// One thread's.
struct painter_memory {
	struct sgl_view_image periphery;
	alignas(64) uint32_t inset[SGL_VIEW_WIDTH * MAX_STRIP_HEIGHT];
	// The periphery under the band, at full size.
	alignas(64) uint32_t enlarged[SGL_VIEW_WIDTH * MAX_STRIP_HEIGHT];
};

struct painter {
	const struct views_frame *frame;
	const struct sgl_view *view;
	sgl_fragment_shader *merge;
	struct painter_memory *memory;
	const struct sgl_cell *cell;
	// The layers above these are overlays, such as the cursor, and always sharp.
	size_t reducible;
	int64_t fragments;
	bool drew_periphery;
};

// The reducible layers, over a box.
struct sgl_cell painter_lower_layers(const struct painter *painter, struct sgl_box box);
void painter_draw_sharp(struct painter *painter, struct sgl_box box);
// There must be at most MAX_OVERLAYS.
void painter_draw_foveated(struct painter *painter, struct sgl_box box);

#endif
