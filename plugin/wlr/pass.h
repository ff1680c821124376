// A render pass is recorded, and drawn when it is submitted.
#ifndef FOVEA_WLR_PASS_H
#define FOVEA_WLR_PASS_H

#include "wlr/renderer.h"

struct wlr_render_pass *pass_begin(struct wlr_renderer *base, struct wlr_buffer *target,
	const struct wlr_buffer_pass_options *options);
void pass_free(struct pass *pass);

struct wlr_render_timer *pass_timer_create(struct wlr_renderer *base);

#endif
