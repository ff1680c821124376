#include "window/x11.h"

#include <wlr/types/wlr_xcursor_manager.h>
#include <wlr/util/log.h>
#include <wlr/xwayland.h>

#include "server.h"

static void handle_new_surface(void *server, void *data) {
	x11_window_create(server, data);
}

static void follow_config(void *data) {
	struct server *server = data;
	x11_set_enabled(server, server->config->xwayland);
}

static void handle_ready(void *owner, void *data) {
	struct server *server = owner;
	must(wl_event_loop_add_idle(server->loop, follow_config, server));
	// For windows that set no cursor of their own.
	wlr_xcursor_manager_load(server->seat.cursor_theme, 1);
	struct wlr_xcursor *arrow =
		wlr_xcursor_manager_get_xcursor(server->seat.cursor_theme, "default", 1);
	if (arrow) {
		struct wlr_xcursor_image *image = arrow->images[0];
		wlr_xwayland_set_cursor(server->xwayland, image->buffer, image->width * 4, image->width,
			image->height, (int32_t)image->hotspot_x, (int32_t)image->hotspot_y);
	}
}

static void start(struct server *server) {
	server->xwayland = wlr_xwayland_create(server->display, server->compositor, true);
	if (!server->xwayland) {
		wlr_log(WLR_ERROR, "X11 programs will not run; desktop.xwayland = no silences this");
		return;
	}
	wlr_xwayland_set_seat(server->xwayland, server->seat.wlr);
	struct listeners *listeners = &server->xwayland_listeners;
	listeners_init(listeners, server);
	listeners_add(listeners, &server->xwayland->events.new_surface, handle_new_surface);
	listeners_add(listeners, &server->xwayland->events.ready, handle_ready);
}

void x11_finish(struct server *server) {
	if (server->xwayland) {
		listeners_clear(&server->xwayland_listeners);
		wlr_xwayland_destroy(server->xwayland);
		server->xwayland = NULL;
	}
}

// wlroots would lose a pipe and leave a zombie if it were ended then.
static bool is_starting(struct server *server) {
	return server->xwayland && server->xwayland->server && server->xwayland->server->pipe_source;
}

void x11_set_enabled(struct server *server, bool enabled) {
	if (enabled && !server->xwayland) {
		start(server);
	} else if (!enabled && !is_starting(server)) {
		x11_finish(server);
	}
}

const char *x11_display_name(struct server *server) {
	return server->xwayland ? server->xwayland->display_name : NULL;
}

bool x11_is_server(struct server *server, const struct wl_client *client) {
	return server->xwayland && server->xwayland->server &&
		server->xwayland->server->client == client;
}
