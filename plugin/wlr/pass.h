// A render pass is recorded, and drawn when it is submitted.
#ifndef FOVEA_WLR_PASS_H
#define FOVEA_WLR_PASS_H

#include "wlr/renderer.h"

struct wlr_render_pass *pass_begin(struct wlr_renderer *base, struct wlr_buffer *target,
	const struct wlr_buffer_pass_options *options);
// Waits for a pass that is being drawn in the background. Returns whether it is complete.
bool pass_conclude(struct pass *pass);
void passes_finish(struct renderer *renderer);

struct wlr_render_timer *pass_timer_create(struct wlr_renderer *base);

#endif
