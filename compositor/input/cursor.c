// The pointer's picture.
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

void cursor_load_theme(struct server *server) {
	struct seat *seat = &server->seat;
	const struct config *config = server->config;
	wlr_cursor_unset_image(seat->cursor);
	wlr_xcursor_manager_destroy(seat->cursor_theme);
	seat->cursor_theme =
		must(wlr_xcursor_manager_create(config->cursor_theme, config->cursor_size));
	cursor_show(seat, "default");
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
