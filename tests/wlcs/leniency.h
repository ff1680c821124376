#ifndef TESTS_WLCS_LENIENCY_H
#define TESTS_WLCS_LENIENCY_H

#include <wayland-server-core.h>

// wlcs's helpers attach buffers without waiting for the first configure, which
// the protocols forbid and wlroots punishes. Until the returned logger is
// destroyed, that is let pass, so that those tests get as far as their subject.
struct wl_protocol_logger *forgive_early_buffers(struct wl_display *display);

#endif
