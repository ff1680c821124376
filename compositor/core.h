// What every layer shares: the display, the config, and the wlroots objects that exist only once.
#ifndef COMPOSITOR_CORE_H
#define COMPOSITOR_CORE_H

#include "config/config.h"
#include "util.h"

// The top layer fills it in. The layers only read it.
struct core {
	struct wl_display *display;
	struct wl_event_loop *loop;
	const char *socket; // NULL until server_listen()
	struct config *config; // replaced by each reload
	bool running; // false while the layers are made or taken down

	struct wlr_backend *backend; // NULL when headless
	struct wlr_session *session; // NULL unless on a virtual terminal
	struct wlr_renderer *renderer;
	struct wlr_compositor *compositor;
	struct wlr_seat *wlr_seat;
};

#endif
