#include <math.h>
#include <wlr/types/wlr_data_control_v1.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_primary_selection.h>
#include <wlr/types/wlr_primary_selection_v1.h>
#include <wlr/xwayland.h>

#include "server.h"

static void handle_request_set_selection(void *owner, void *data) {
	struct server *server = owner;
	const struct wlr_seat_request_set_selection_event *event = data;
	wlr_seat_set_selection(server->seat.wlr, event->source, event->serial);
}

static void handle_request_set_primary_selection(void *owner, void *data) {
	struct server *server = owner;
	const struct wlr_seat_request_set_primary_selection_event *event = data;
	wlr_seat_set_primary_selection(server->seat.wlr, event->source, event->serial);
}

// The drag goes with its source. One that has none goes only with its grab.
static void refuse_drag(struct wlr_drag *drag) {
	if (drag->source) {
		wlr_data_source_destroy(drag->source);
	} else {
		drag->keyboard_grab.interface->cancel(&drag->keyboard_grab);
	}
}

static void start_drag(
	struct server *server, const struct wlr_seat_request_start_drag_event *event) {
	struct wlr_seat *seat = server->seat.wlr;
	struct wlr_touch_point *point;
	if (wlr_seat_validate_pointer_grab_serial(seat, event->origin, event->serial)) {
		wlr_seat_start_pointer_drag(seat, event->drag, event->serial);
		pointer_update(server, now_msec());
	} else if (wlr_seat_validate_touch_grab_serial(seat, event->origin, event->serial, &point)) {
		wlr_seat_start_touch_drag(seat, event->drag, event->serial, point);
	} else {
		refuse_drag(event->drag);
	}
}

static void handle_request_start_drag(void *owner, void *data) {
	struct server *server = owner;
	struct wlr_seat *seat = server->seat.wlr;
	const struct wlr_seat_request_start_drag_event *event = data;
	struct wlr_data_source *source = event->drag->source;
	if (source && source == seat->drag_source) {
		refuse_drag(event->drag); // wlroots destroys the last drag's source when the next begins
	} else if (!source && server->x11.wlr) {
		// Such a drag stays within its client. wlroots' window manager would use the source.
		wlr_xwayland_set_seat(server->x11.wlr, NULL);
		start_drag(server, event);
		wlr_xwayland_set_seat(server->x11.wlr, seat);
	} else {
		start_drag(server, event);
	}
}

void transfer_move_icon(struct server *server, double x, double y) {
	wlr_scene_node_set_position(&server->scene.drag_icons->node, (int)floor(x), (int)floor(y));
}

static void handle_start_drag(void *owner, void *data) {
	struct server *server = owner;
	struct wlr_drag *drag = data;
	if (drag->icon) {
		must(wlr_scene_drag_icon_create(server->scene.drag_icons, drag->icon));
	}
}

static void handle_grab_end(void *server, void *data) {
	scene_notify_change(server);
}

void transfer_init(struct server *server) {
	must(wlr_data_device_manager_create(server->display));
	must(wlr_primary_selection_v1_device_manager_create(server->display));
	must(wlr_data_control_manager_v1_create(server->display));
	struct wlr_seat *seat = server->seat.wlr;
	struct listeners *listeners = &server->listeners;
	listeners_add(listeners, &seat->events.request_set_selection, handle_request_set_selection);
	listeners_add(listeners, &seat->events.request_set_primary_selection,
		handle_request_set_primary_selection);
	listeners_add(listeners, &seat->events.request_start_drag, handle_request_start_drag);
	listeners_add(listeners, &seat->events.start_drag, handle_start_drag);
	listeners_add(listeners, &seat->events.keyboard_grab_end, handle_grab_end);
}
