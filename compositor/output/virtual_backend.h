// Outputs that exist only in memory. wlroots' headless ones wait whole
// milliseconds from each commit, and so fall short of their rate; these refresh at
// fixed intervals, as a monitor does, and their timer stops while nothing is drawn.
#ifndef COMPOSITOR_OUTPUT_VIRTUAL_BACKEND_H
#define COMPOSITOR_OUTPUT_VIRTUAL_BACKEND_H

#include <wlr/backend.h>

struct wlr_backend *virtual_backend_create(struct wl_event_loop *loop);
// The output starts disabled. Returns NULL, with errno set, if it gets no timer.
struct wlr_output *virtual_output_create(
	struct wlr_backend *base, const char *name, int width, int height, int refresh_mhz);

#endif
