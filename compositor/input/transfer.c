#include <math.h>
#include <wlr/types/wlr_data_control_v1.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_primary_selection.h>
#include <wlr/types/wlr_primary_selection_v1.h>
#include <wlr/xwayland.h>

#include "input/seat.h"

static void handle_request_set_selection(struct wl_listener *listener, void *data) {
	struct seat *seat = wl_container_of(listener, seat, transfer.request_set_selection);
	const struct wlr_seat_request_set_selection_event *event = data;
	wlr_seat_set_selection(seat->wlr, event->source, event->serial);
}

static void handle_request_set_primary_selection(struct wl_listener *listener, void *data) {
	struct seat *seat = wl_container_of(listener, seat, transfer.request_set_primary_selection);
	const struct wlr_seat_request_set_primary_selection_event *event = data;
	wlr_seat_set_primary_selection(seat->wlr, event->source, event->serial);
}

// The drag goes with its source. One that has none goes only with its grab.
static void refuse_drag(struct wlr_drag *drag) {
	if (drag->source) {
		wlr_data_source_destroy(drag->source);
	} else {
		drag->keyboard_grab.interface->cancel(&drag->keyboard_grab);
	}
}

static void start_drag(struct seat *seat, const struct wlr_seat_request_start_drag_event *event) {
	struct wlr_seat *wlr_seat = seat->wlr;
	struct wlr_touch_point *point;
	if (wlr_seat_validate_pointer_grab_serial(wlr_seat, event->origin, event->serial)) {
		wlr_seat_start_pointer_drag(wlr_seat, event->drag, event->serial);
		pointer_update(seat, now_msec());
	} else if (wlr_seat_validate_touch_grab_serial(
				   wlr_seat, event->origin, event->serial, &point)) {
		wlr_seat_start_touch_drag(wlr_seat, event->drag, event->serial, point);
	} else {
		refuse_drag(event->drag);
	}
}

static void handle_request_start_drag(struct wl_listener *listener, void *data) {
	struct seat *seat = wl_container_of(listener, seat, transfer.request_start_drag);
	struct wlr_seat *wlr_seat = seat->wlr;
	const struct wlr_seat_request_start_drag_event *event = data;
	struct wlr_data_source *source = event->drag->source;
	if (source && source == wlr_seat->drag_source) {
		refuse_drag(event->drag); // wlroots destroys the last drag's source when the next begins
	} else if (!source && seat->x11->wlr) {
		// Such a drag stays within its client. wlroots' window manager would use the source.
		wlr_xwayland_set_seat(seat->x11->wlr, NULL);
		start_drag(seat, event);
		wlr_xwayland_set_seat(seat->x11->wlr, wlr_seat);
	} else {
		start_drag(seat, event);
	}
}

void transfer_move_icon(struct seat *seat, double x, double y) {
	wlr_scene_node_set_position(&seat->scene->drag_icons->node, (int)floor(x), (int)floor(y));
}

static void handle_start_drag(struct wl_listener *listener, void *data) {
	struct seat *seat = wl_container_of(listener, seat, transfer.start_drag);
	struct wlr_drag *drag = data;
	if (drag->icon) {
		must(wlr_scene_drag_icon_create(seat->scene->drag_icons, drag->icon));
	}
}

static void handle_keyboard_grab_end(struct wl_listener *listener, void *data) {
	struct seat *seat = wl_container_of(listener, seat, transfer.keyboard_grab_end);
	scene_notify_change(seat->scene);
}

void transfer_init(struct seat *seat) {
	must(wlr_data_device_manager_create(seat->core->display));
	must(wlr_primary_selection_v1_device_manager_create(seat->core->display));
	must(wlr_data_control_manager_v1_create(seat->core->display));
	struct wlr_seat *wlr_seat = seat->wlr;
	add_listener(&wlr_seat->events.request_set_selection, &seat->transfer.request_set_selection,
		handle_request_set_selection);
	add_listener(&wlr_seat->events.request_set_primary_selection,
		&seat->transfer.request_set_primary_selection, handle_request_set_primary_selection);
	add_listener(&wlr_seat->events.request_start_drag, &seat->transfer.request_start_drag,
		handle_request_start_drag);
	add_listener(&wlr_seat->events.start_drag, &seat->transfer.start_drag, handle_start_drag);
	add_listener(&wlr_seat->events.keyboard_grab_end, &seat->transfer.keyboard_grab_end,
		handle_keyboard_grab_end);
}

void transfer_finish(struct seat *seat) {
	wl_list_remove(&seat->transfer.request_set_selection.link);
	wl_list_remove(&seat->transfer.request_set_primary_selection.link);
	wl_list_remove(&seat->transfer.request_start_drag.link);
	wl_list_remove(&seat->transfer.start_drag.link);
	wl_list_remove(&seat->transfer.keyboard_grab_end.link);
}
