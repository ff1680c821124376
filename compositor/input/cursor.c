// The pointer's picture.
#include <string.h>
#include <wlr/types/wlr_cursor_shape_v1.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_xcursor_manager.h>

#include "server.h"

void cursor_show(struct seat *seat, const char *name) {
	if (seat->pointer_count > 0) {
		wlr_cursor_set_xcursor(seat->cursor, seat->cursor_theme, name);
	} else {
		wlr_cursor_unset_image(seat->cursor);
	}
}

// wlroots lends out a theme's own pixels. A frame under way may hold them, and so may an output
// that is switched off, so no theme is freed before the end.
static struct wlr_xcursor_manager *theme_for(struct seat *seat, const char *name, uint32_t size) {
	struct wlr_xcursor_manager **theme;
	wl_array_for_each(theme, &seat->cursor_themes) {
		if ((*theme)->size == size && strcmp((*theme)->name, name) == 0) {
			return *theme;
		}
	}
	theme = must(wl_array_add(&seat->cursor_themes, sizeof(struct wlr_xcursor_manager *)));
	return *theme = must(wlr_xcursor_manager_create(name, size));
}

void cursor_load_theme(struct server *server) {
	struct seat *seat = &server->seat;
	seat->cursor_theme = theme_for(seat, server->config->cursor_theme, server->config->cursor_size);
	cursor_show(seat, "default");
}

void cursor_finish(struct seat *seat) {
	wlr_cursor_destroy(seat->cursor);
	struct wlr_xcursor_manager **theme;
	wl_array_for_each(theme, &seat->cursor_themes) {
		wlr_xcursor_manager_destroy(*theme);
	}
	wl_array_release(&seat->cursor_themes);
}

static bool may_set_cursor(const struct seat *seat, const struct wlr_seat_client *client) {
	const struct wlr_drag *drag = seat->wlr->drag;
	return seat->pointer_count > 0 &&
		client == (drag ? drag->seat_client : seat->wlr->pointer_state.focused_client);
}

static void handle_request_set_cursor(void *owner, void *data) {
	struct server *server = owner;
	const struct wlr_seat_pointer_request_set_cursor_event *event = data;
	if (may_set_cursor(&server->seat, event->seat_client)) {
		wlr_cursor_set_surface(
			server->seat.cursor, event->surface, event->hotspot_x, event->hotspot_y);
	}
}

static void handle_request_set_shape(void *owner, void *data) {
	struct server *server = owner;
	const struct wlr_cursor_shape_manager_v1_request_set_shape_event *event = data;
	if (may_set_cursor(&server->seat, event->seat_client)) {
		cursor_show(&server->seat, wlr_cursor_shape_v1_name(event->shape));
	}
}

// The last client's picture must not linger over a client that sets none.
static void handle_focus_change(void *owner, void *data) {
	struct server *server = owner;
	cursor_show(&server->seat, "default");
}

void cursor_init(struct server *server) {
	struct wlr_seat *seat = server->seat.wlr;
	cursor_load_theme(server);
	struct wlr_cursor_shape_manager_v1 *shapes =
		must(wlr_cursor_shape_manager_v1_create(server->display, 1));
	listeners_add(&server->listeners, &shapes->events.request_set_shape, handle_request_set_shape);
	listeners_add(&server->listeners, &seat->events.request_set_cursor, handle_request_set_cursor);
	listeners_add(
		&server->listeners, &seat->pointer_state.events.focus_change, handle_focus_change);
}
