// Xwayland. It starts when the first X11 program connects.
#ifndef COMPOSITOR_WINDOW_X11_H
#define COMPOSITOR_WINDOW_X11_H

#include <wayland-server-core.h>

struct server;
struct wlr_xwayland_surface;

// Disabling ends every X11 program, once Xwayland has finished starting.
void x11_set_enabled(struct server *server, bool enabled);
void x11_finish(struct server *server);
// NULL without Xwayland.
const char *x11_display_name(struct server *server);
bool x11_is_server(struct server *server, const struct wl_client *client);

void x11_window_create(struct server *server, struct wlr_xwayland_surface *wlr);

#endif
