#include <linux/input-event-codes.h>
#include <math.h>
#include <wlr/types/wlr_data_device.h>
#include <wlr/types/wlr_relative_pointer_v1.h>
#include <wlr/xcursor.h>

#include "server.h"

static struct target target_under_pointer(struct server *server) {
	return scene_target_at(server, server->seat.cursor->x, server->seat.cursor->y);
}

static enum frame_part part_under_pointer(
	struct seat *seat, const struct target *target, uint32_t *edges) {
	*edges = WLR_EDGE_NONE;
	return target->view && !target->surface
		? frame_part_at(target->view, seat->cursor->x, seat->cursor->y, edges)
		: FRAME_NONE;
}

// While a button is down, the surface that it went down on keeps the pointer.
static bool follow_press(struct server *server, uint32_t time) {
	struct seat *seat = &server->seat;
	struct wlr_seat_pointer_state *state = &seat->wlr->pointer_state;
	if (!state->button_count || wlr_seat_pointer_has_grab(seat->wlr)) {
		return false;
	}
	struct wlr_box box;
	if (scene_locate(&server->scene, state->focused_surface, &box)) {
		wlr_seat_pointer_notify_motion(
			seat->wlr, time, seat->cursor->x - box.x, seat->cursor->y - box.y);
	} else {
		wlr_seat_pointer_notify_clear_focus(seat->wlr);
	}
	return true;
}

static void point_at(struct server *server, const struct target *target, uint32_t time) {
	struct wlr_seat *seat = server->seat.wlr;
	if (!seat->pointer_state.focused_client) {
		wlr_seat_pointer_clear_focus(seat); // its client may have bound the seat since
	}
	bool entering = seat->pointer_state.focused_surface != target->surface;
	wlr_seat_pointer_notify_enter(seat, target->surface, target->x, target->y);
	// Xwayland clicks where it last saw motion, and wlroots sends none to where the pointer
	// entered.
	if (entering && x11_is_server(server, wl_resource_get_client(target->surface->resource))) {
		wlr_seat_pointer_warp(seat, target->x + 1, target->y);
	}
	wlr_seat_pointer_notify_motion(seat, time, target->x, target->y);
}

void pointer_update(struct server *server, uint32_t time) {
	struct seat *seat = &server->seat;
	if (seat->wlr->drag && seat->wlr->drag->grab_type == WLR_DRAG_GRAB_KEYBOARD_POINTER) {
		transfer_move_icon(server, seat->cursor->x, seat->cursor->y);
	}
	if (seat->grab.view || follow_press(server, time)) {
		return;
	}
	bool present = seat->pointer_count > 0 || seat->finger_is_pointer;
	struct target target = present ? target_under_pointer(server) : (struct target){0};
	uint32_t edges;
	enum frame_part part = part_under_pointer(seat, &target, &edges);
	frame_hover(server, part == FRAME_NONE ? NULL : target.view, part);
	if (target.surface) {
		point_at(server, &target, time);
		return;
	}
	wlr_seat_pointer_notify_clear_focus(seat->wlr);
	if (!seat->wlr->drag) {
		cursor_show(seat, edges ? wlr_xcursor_get_resize_name(edges) : "default");
	}
}

static void focus_under_pointer(struct server *server) {
	struct wlr_seat *seat = server->seat.wlr;
	if (server->config->focus != FOCUS_UNDER_POINTER || seat->pointer_state.button_count ||
		wlr_seat_pointer_has_grab(seat)) {
		return;
	}
	struct view *view = target_under_pointer(server).view;
	if (view && view != server->desktop.active_view) {
		focus_view(server, view);
	}
}

static void move(struct server *server, const struct wlr_pointer_motion_event *event) {
	struct seat *seat = &server->seat;
	double dx = event->delta_x, dy = event->delta_y;
	idle_notify_activity(seat);
	wlr_relative_pointer_manager_v1_send_relative_motion(seat->relative_pointers, seat->wlr,
		(uint64_t)event->time_msec * 1000, dx, dy, event->unaccel_dx, event->unaccel_dy);
	constraint_limit(server, &dx, &dy);
	wlr_cursor_move(seat->cursor, &event->pointer->base, dx, dy);
	screens_follow_pointer(server);
	grab_motion(server);
	quit_dialog_handle_motion(server);
	focus_under_pointer(server);
	pointer_update(server, event->time_msec);
	constraint_update(server);
}

static void handle_motion(void *server, void *data) {
	move(server, data);
}

static void handle_motion_absolute(void *owner, void *data) {
	struct server *server = owner;
	struct wlr_cursor *cursor = server->seat.cursor;
	const struct wlr_pointer_motion_absolute_event *event = data;
	double x, y;
	wlr_cursor_absolute_to_layout_coords(cursor, &event->pointer->base, event->x, event->y, &x, &y);
	// Fractions of the layout come back a hair short of the pixel that was meant.
	double dx = round(x * 256) / 256 - cursor->x, dy = round(y * 256) / 256 - cursor->y;
	move(server,
		&(struct wlr_pointer_motion_event){event->pointer, event->time_msec, dx, dy, dx, dy});
}

static uint32_t nearest_corner(const struct view *view, const struct wlr_cursor *cursor) {
	return (cursor->x < view->box.x + view->box.width / 2.0 ? WLR_EDGE_LEFT : WLR_EDGE_RIGHT) |
		(cursor->y < view->box.y + view->box.height / 2.0 ? WLR_EDGE_TOP : WLR_EDGE_BOTTOM);
}

static void handle_first_press(struct server *server, uint32_t time, uint32_t button) {
	struct seat *seat = &server->seat;
	struct target target = target_under_pointer(server);
	focus_target(server, &target);
	pointer_update(server, time);
	uint32_t edges;
	enum frame_part part = part_under_pointer(seat, &target, &edges);
	bool with_super =
		wlr_keyboard_get_modifiers(wlr_seat_get_keyboard(seat->wlr)) & WLR_MODIFIER_LOGO;
	if (target.view && with_super && button == BTN_LEFT) {
		grab_begin(target.view, FRAME_TITLE, WLR_EDGE_NONE);
	} else if (target.view && with_super && button == BTN_RIGHT) {
		grab_begin(target.view, FRAME_BORDER, nearest_corner(target.view, seat->cursor));
	} else if (part != FRAME_NONE && button == BTN_LEFT) {
		grab_begin(target.view, part, edges);
	}
}

// wlroots hears of every button, also when no client has the pointer: it
// counts them, and a click on nothing closes menus.
void pointer_button(struct server *server, uint32_t time, uint32_t button, bool pressed) {
	struct wlr_seat *seat = server->seat.wlr;
	idle_notify_activity(&server->seat);
	if (button == BTN_LEFT) {
		quit_dialog_handle_button(server, pressed);
	}
	if (pressed && !seat->pointer_state.button_count && !seat->drag) {
		handle_first_press(server, time, button);
	}
	wlr_seat_pointer_notify_button(seat, time, button,
		pressed ? WL_POINTER_BUTTON_STATE_PRESSED : WL_POINTER_BUTTON_STATE_RELEASED);
	if (!seat->pointer_state.button_count) {
		grab_release(server, time);
		pointer_update(server, time);
	}
}

void pointer_release_buttons(struct server *server) {
	struct wlr_seat *seat = server->seat.wlr;
	while (seat->pointer_state.button_count) {
		pointer_button(server, now_msec(), seat->pointer_state.buttons[0], false);
		wlr_seat_pointer_notify_frame(seat);
	}
}

static void handle_button(void *server, void *data) {
	const struct wlr_pointer_button_event *event = data;
	pointer_button(
		server, event->time_msec, event->button, event->state == WL_POINTER_BUTTON_STATE_PRESSED);
}

static void handle_axis(void *owner, void *data) {
	struct server *server = owner;
	const struct wlr_pointer_axis_event *event = data;
	const struct device *device = event->pointer->base.data;
	idle_notify_activity(&server->seat);
	// wlroots asserts that one frame has one source, which a virtual pointer need not respect.
	struct wlr_seat_pointer_state *state = &server->seat.wlr->pointer_state;
	if (state->sent_axis_source && state->cached_axis_source != event->source) {
		wlr_seat_pointer_notify_frame(server->seat.wlr);
	}
	wlr_seat_pointer_notify_axis(server->seat.wlr, event->time_msec, event->orientation,
		event->delta * device->scroll_factor,
		(int32_t)lround(event->delta_discrete * device->scroll_factor), event->source,
		event->relative_direction);
}

static void handle_frame(void *owner, void *data) {
	struct server *server = owner;
	wlr_seat_pointer_notify_frame(server->seat.wlr);
}

// Something may have moved under a pointer that is still.
static void handle_scene_changed(void *owner, void *data) {
	struct server *server = owner;
	struct wlr_seat *seat = server->seat.wlr;
	if (seat->drag) {
		return; // a drag reports every motion, also of no length, and clients answer by drawing
	}
	const struct wlr_seat_pointer_state *state = &seat->pointer_state;
	const struct wlr_surface *surface = state->focused_surface;
	double x = state->sx, y = state->sy;
	pointer_update(server, now_msec());
	if (x != state->sx || y != state->sy ||
		(state->focused_surface && surface != state->focused_surface)) {
		wlr_seat_pointer_notify_frame(seat);
	}
	constraint_update(server);
}

void pointer_init(struct server *server) {
	struct seat *seat = &server->seat;
	seat->relative_pointers = must(wlr_relative_pointer_manager_v1_create(server->display));
	seat->grab.snap_preview =
		must(wlr_scene_rect_create(server->scene.layers[SCENE_WINDOWS], 0, 0, (const float[4]){0}));
	struct listeners *listeners = &server->listeners;
	listeners_add(listeners, &seat->cursor->events.motion, handle_motion);
	listeners_add(listeners, &seat->cursor->events.motion_absolute, handle_motion_absolute);
	listeners_add(listeners, &seat->cursor->events.button, handle_button);
	listeners_add(listeners, &seat->cursor->events.axis, handle_axis);
	listeners_add(listeners, &seat->cursor->events.frame, handle_frame);
	listeners_add(listeners, &server->scene.changed, handle_scene_changed);
}
