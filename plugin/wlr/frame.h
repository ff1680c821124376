// The hook around wlr_scene's frames, which foveates and settles them.
#ifndef FOVEA_WLR_FRAME_H
#define FOVEA_WLR_FRAME_H

#include "wlr/renderer.h"

// The frame that the pass now beginning draws, or NULL if it is no output's.
struct output_frame *output_frame_claim(struct renderer *renderer);
bool output_frame_is_cursor(const struct output_frame *frame, const struct wlr_texture *texture);
// Finishes softgl's draws. `began` is when the pass did.
bool output_frame_draw(struct output_frame *frame, int64_t began);

#endif
