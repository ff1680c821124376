#include "x11/x11.h"

#include <wlr/types/wlr_xcursor_manager.h>
#include <wlr/util/log.h>
#include <wlr/xwayland.h>

#include "limits/account.h"
#include "server.h"
#include "x11/wm.h"

static void handle_new_surface(void *server, void *data) {
	x11_window_create(server, data);
}

static void follow_config(void *data) {
	struct server *server = data;
	server->x11.follow_config = NULL;
	x11_set_enabled(server, server->config->xwayland);
}

static void follow_config_later(struct server *server) {
	if (!server->x11.follow_config) {
		server->x11.follow_config =
			must(wl_event_loop_add_idle(server->loop, follow_config, server));
	}
}

static void finish_wm(struct x11 *x11) {
	if (x11->wm) {
		wl_list_remove(&x11->client_destroy.link);
		x11_wm_destroy(x11->wm);
		x11->wm = NULL;
	}
}

static void handle_client_destroy(struct wl_listener *listener, void *data) {
	struct server *server = wl_container_of(listener, server, x11.client_destroy);
	finish_wm(&server->x11);
	follow_config_later(server);
}

static void handle_start(void *owner, void *data) {
	struct server *server = owner;
	account_of(server->x11.wlr->server->client)->exempt = true;
}

// For windows that set no cursor of their own.
static void set_root_cursor(struct server *server) {
	wlr_xcursor_manager_load(server->seat.cursor_theme, 1);
	struct wlr_xcursor *arrow =
		wlr_xcursor_manager_get_xcursor(server->seat.cursor_theme, "default", 1);
	if (arrow) {
		struct wlr_xcursor_image *image = arrow->images[0];
		wlr_xwayland_set_cursor(server->x11.wlr, image->buffer, image->width * 4, image->width,
			image->height, (int32_t)image->hotspot_x, (int32_t)image->hotspot_y);
	}
}

static void handle_ready(void *owner, void *data) {
	struct server *server = owner;
	struct x11 *x11 = &server->x11;
	// xcb owns it now. wlroots 0.18 would close it under xcb, which then waits for ever on whatever
	// gets that number next.
	x11->wlr->server->wm_fd[0] = -1;
	x11->wm = x11_wm_create(x11->wlr, server->loop);
	x11->client_destroy.notify = handle_client_destroy;
	wl_client_add_destroy_listener(x11->wlr->server->client, &x11->client_destroy);
	// wlroots forgets the seat whenever Xwayland ends.
	wlr_xwayland_set_seat(x11->wlr, server->seat.wlr);
	set_root_cursor(server);
	follow_config_later(server);
}

static void start(struct server *server) {
	struct x11 *x11 = &server->x11;
	x11->wlr = wlr_xwayland_create(server->display, server->compositor, true);
	if (!x11->wlr) {
		wlr_log(WLR_ERROR, "X11 programs will not run; desktop.xwayland = no silences this");
		return;
	}
	listeners_init(&x11->listeners, server);
	listeners_add(&x11->listeners, &x11->wlr->server->events.start, handle_start);
	listeners_add(&x11->listeners, &x11->wlr->events.ready, handle_ready);
	listeners_add(&x11->listeners, &x11->wlr->events.new_surface, handle_new_surface);
}

void x11_finish(struct server *server) {
	struct x11 *x11 = &server->x11;
	finish_wm(x11);
	if (x11->follow_config) {
		wl_event_source_remove(x11->follow_config);
		x11->follow_config = NULL;
	}
	if (x11->wlr) {
		listeners_clear(&x11->listeners);
		struct wlr_xwayland *wlr = x11->wlr;
		x11->wlr = NULL;
		wlr_xwayland_destroy(wlr);
	}
}

void x11_set_enabled(struct server *server, bool enabled) {
	const struct wlr_xwayland_server *process = server->x11.wlr ? server->x11.wlr->server : NULL;
	// wlroots would lose a pipe and leave a zombie if it were ended while it starts.
	bool starting = process && process->pipe_source;
	// wlroots stops listening for programs if Xwayland ends within five seconds of its start.
	bool given_up = process && !process->client && !process->x_fd_read_event[0];
	if ((!enabled || given_up) && !starting) {
		x11_finish(server);
	}
	if (enabled && !server->x11.wlr) {
		start(server);
	}
}

const char *x11_display_name(struct server *server) {
	return server->x11.wlr ? server->x11.wlr->display_name : NULL;
}

bool x11_is_server(struct server *server, const struct wl_client *client) {
	return server->x11.wlr && server->x11.wlr->server->client == client;
}

enum x11_grab x11_query_keyboard_grab(struct server *server) {
	return server->x11.wm ? x11_wm_query_keyboard_grab(server->x11.wm) : X11_NO_ANSWER;
}
