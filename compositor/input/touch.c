// Touches go to clients that take them. On frames and other clients, one finger is the pointer.
#include <linux/input-event-codes.h>
#include <math.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_touch.h>

#include "server.h"

static struct finger *find_finger(struct seat *seat, bool down, int32_t id) {
	for (size_t i = 0; i < LENGTH(seat->fingers); i++) {
		struct finger *finger = &seat->fingers[i];
		if (finger->down == down && (!down || finger->id == id)) {
			return finger;
		}
	}
	return NULL;
}

static bool is_pointer(const struct seat *seat, int32_t id) {
	return seat->finger_is_pointer && seat->pointer_finger == id;
}

static void move_pointer(struct server *server, uint32_t time, double x, double y) {
	wlr_cursor_warp_closest(server->seat.cursor, NULL, x, y);
	grab_motion(server);
	pointer_update(server, time);
	wlr_seat_pointer_notify_frame(server->seat.wlr);
}

static void press_pointer(struct server *server, uint32_t time, int32_t id, bool pressed) {
	server->seat.pointer_finger = id;
	pointer_button(server, time, BTN_LEFT, pressed);
	wlr_seat_pointer_notify_frame(server->seat.wlr);
	server->seat.finger_is_pointer = pressed;
	scene_notify_change(server);
}

// Also forgets the client's other fingers, as the protocol's cancel does.
static void cancel_client(struct seat *seat, struct wlr_seat_client *client) {
	wlr_seat_touch_notify_cancel(seat->wlr, client);
	for (size_t i = 0; i < LENGTH(seat->fingers); i++) {
		struct finger *finger = &seat->fingers[i];
		finger->down = finger->down && wlr_seat_touch_get_point(seat->wlr, finger->id);
	}
}

void touch_become_pointer(struct server *server, struct wlr_touch_point *point) {
	struct seat *seat = &server->seat;
	struct finger *finger = find_finger(seat, true, point->touch_id);
	if (finger) {
		seat->finger_is_pointer = true;
		seat->pointer_finger = finger->id;
		wlr_cursor_warp_closest(seat->cursor, NULL, finger->x, finger->y);
		cancel_client(seat, point->client);
	}
}

void touch_cancel_all(struct server *server) {
	struct seat *seat = &server->seat;
	struct wl_list *points = &seat->wlr->touch_state.touch_points;
	while (!wl_list_empty(points)) {
		struct wlr_touch_point *point = wl_container_of(points->next, point, link);
		cancel_client(seat, point->client);
	}
	if (seat->finger_is_pointer) {
		press_pointer(server, now_msec(), 0, false);
	}
}

static void to_layout(struct seat *seat, struct wlr_touch *touch, double *x, double *y) {
	idle_notify_activity(seat);
	wlr_cursor_absolute_to_layout_coords(seat->cursor, &touch->base, *x, *y, x, y);
	*x = round(*x * 256) / 256;
	*y = round(*y * 256) / 256;
}

static void handle_down(void *owner, void *data) {
	struct server *server = owner;
	struct seat *seat = &server->seat;
	const struct wlr_touch_down_event *event = data;
	double x = event->x, y = event->y;
	to_layout(seat, event->touch, &x, &y);
	struct target target = scene_target_at(server, x, y);
	struct finger *finger = find_finger(seat, false, 0);
	if (target.surface && wlr_surface_accepts_touch(seat->wlr, target.surface)) {
		focus_target(server, &target);
		if (finger) {
			*finger = (struct finger){.id = event->touch_id, .x = x, .y = y};
			finger->down = wlr_seat_touch_notify_down(
				seat->wlr, target.surface, event->time_msec, event->touch_id, target.x, target.y);
		}
	} else if (!seat->finger_is_pointer) {
		seat->finger_is_pointer = true;
		move_pointer(server, event->time_msec, x, y);
		press_pointer(server, event->time_msec, event->touch_id, true);
	}
}

static void drag_finger(struct server *server, uint32_t time, const struct finger *finger) {
	struct wlr_seat *seat = server->seat.wlr;
	struct target target = scene_target_at(server, finger->x, finger->y);
	if (target.surface) {
		wlr_seat_touch_point_focus(seat, target.surface, time, finger->id, target.x, target.y);
		wlr_seat_touch_notify_motion(seat, time, finger->id, target.x, target.y);
	} else {
		wlr_seat_touch_point_clear_focus(seat, time, finger->id);
	}
}

static void handle_motion(void *owner, void *data) {
	struct server *server = owner;
	struct seat *seat = &server->seat;
	const struct wlr_touch_motion_event *event = data;
	double x = event->x, y = event->y;
	to_layout(seat, event->touch, &x, &y);
	if (is_pointer(seat, event->touch_id)) {
		move_pointer(server, event->time_msec, x, y);
		return;
	}
	struct finger *finger = find_finger(seat, true, event->touch_id);
	struct wlr_touch_point *point = wlr_seat_touch_get_point(seat->wlr, event->touch_id);
	if (!finger || !point) {
		return;
	}
	finger->x = x;
	finger->y = y;
	transfer_move_icon(server, x, y);
	struct wlr_box box;
	if (seat->wlr->drag && seat->wlr->drag->grab_type == WLR_DRAG_GRAB_KEYBOARD_TOUCH) {
		drag_finger(server, event->time_msec, finger);
	} else if (scene_locate(&server->scene, point->surface, &box)) {
		wlr_seat_touch_notify_motion(seat->wlr, event->time_msec, finger->id, x - box.x, y - box.y);
	}
}

static void lift(struct server *server, uint32_t time, int32_t id) {
	struct finger *finger = find_finger(&server->seat, true, id);
	if (is_pointer(&server->seat, id)) {
		press_pointer(server, time, id, false);
	} else if (finger) {
		finger->down = false;
		wlr_seat_touch_notify_up(server->seat.wlr, time, id);
	}
}

static void handle_up(void *server, void *data) {
	const struct wlr_touch_up_event *event = data;
	lift(server, event->time_msec, event->touch_id);
}

static void handle_cancel(void *owner, void *data) {
	struct server *server = owner;
	const struct wlr_touch_cancel_event *event = data;
	struct wlr_touch_point *point = wlr_seat_touch_get_point(server->seat.wlr, event->touch_id);
	if (point) {
		cancel_client(&server->seat, point->client);
	}
	lift(server, event->time_msec, event->touch_id);
}

static void handle_frame(void *owner, void *data) {
	struct server *server = owner;
	wlr_seat_touch_notify_frame(server->seat.wlr);
}

// A touch ends with the surface that it is on.
static void handle_scene_changed(void *owner, void *data) {
	struct server *server = owner;
	struct wlr_touch_point *point, *next;
	wl_list_for_each_safe(point, next, &server->seat.wlr->touch_state.touch_points, link) {
		if (!point->surface && !server->seat.wlr->drag) {
			lift(server, now_msec(), point->touch_id);
			wlr_seat_touch_notify_frame(server->seat.wlr);
		}
	}
}

void touch_init(struct server *server) {
	struct wlr_cursor *cursor = server->seat.cursor;
	listeners_add(&server->listeners, &cursor->events.touch_down, handle_down);
	listeners_add(&server->listeners, &cursor->events.touch_motion, handle_motion);
	listeners_add(&server->listeners, &cursor->events.touch_up, handle_up);
	listeners_add(&server->listeners, &cursor->events.touch_cancel, handle_cancel);
	listeners_add(&server->listeners, &cursor->events.touch_frame, handle_frame);
	listeners_add(&server->listeners, &server->scene.changed, handle_scene_changed);
}
