// Has parts of an output drawn again in a moment, where a frame went without a slow GPU's pixels.
#ifndef FOVEA_WLR_REDRAW_H
#define FOVEA_WLR_REDRAW_H

#include "softgl/box.h"

struct output;

// Starts zeroed.
struct redraw {
	struct wl_event_source *timer; // NULL until the first
	struct sgl_box box; // in the buffer's pixels
};

void redraw_soon(struct output *output, struct sgl_box box);
void redraw_finish(struct redraw *redraw);

#endif
