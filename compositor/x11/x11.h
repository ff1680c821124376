// Xwayland. It starts when the first X11 program connects.
#ifndef COMPOSITOR_X11_X11_H
#define COMPOSITOR_X11_X11_H

#include "util.h"

struct server;

struct x11 {
	struct wlr_xwayland *wlr; // NULL while disabled
	struct listeners listeners; // on `wlr`
	struct x11_wm *wm; // NULL unless Xwayland is running
	struct wl_listener client_destroy; // with `wm`
	struct wl_event_source *follow_config; // NULL unless due
};

enum x11_grab {
	X11_NOT_GRABBED,
	X11_GRABBED,
	X11_NO_ANSWER,
};

// Disabling ends every X11 program, once Xwayland has finished starting.
void x11_set_enabled(struct server *server, bool enabled);
void x11_finish(struct server *server);
// NULL without Xwayland.
const char *x11_display_name(struct server *server);
bool x11_is_server(struct server *server, const struct wl_client *client);
// Whether any X11 program has grabbed the keyboard. Waits for Xwayland, for a limited time.
enum x11_grab x11_query_keyboard_grab(struct server *server);

#endif
