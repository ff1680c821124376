// Makes a partial redraw equal a full one where something is scaled. wlr_scene rounds boxes, opaque
// regions and damage each in its own way, and allows for the filter's reach only in part.
#ifndef FOVEA_WLR_SCALING_H
#define FOVEA_WLR_SCALING_H

#include "shaders/quad.h"
#include "softgl/array.h"
#include <wlr/types/wlr_output.h>

struct output;

// Of one frame.
struct scaling {
	// The pixels that whole logical pixels fill. Others may be left over at two of the edges.
	struct sgl_box filled;
	bool fractional;
	bool inexact; // something in it is not drawn pixel for pixel
};

// Before wlr_scene builds `state`, and before the frame is planned. May add to the damage.
struct scaling scaling_begin(struct output *output, const struct wlr_output_state *state);
// For each textured quad that wlr_scene draws.
void scaling_correct_quad(struct scaling *scaling, struct quad *quad);
// Draws below everything else. `clips` holds the struct sgl_box of all draws, and may be cut.
void scaling_clear(
	const struct scaling *scaling, const struct sgl_image *target, struct sgl_array *clips);
// After wlr_scene has built the frame.
void scaling_end(const struct scaling *scaling, struct output *output);

#endif
