// Moving, snapping and resizing windows with the pointer, and the buttons of their frames.
#include <math.h>
#include <wlr/xcursor.h>

#include "server.h"

enum {
	DRAG_THRESHOLD = 4, // so that a shaky click does not pull a window out of its tile
	SNAP_DISTANCE = 4,
	DOUBLE_CLICK_MS = 400,
	MIN_WINDOW_SIDE = 48,
};

void grab_begin(struct view *view, enum frame_part part, uint32_t edges) {
	struct seat *seat = &view->server->seat;
	struct grab *grab = &seat->grab;
	if (grab->view || !view_is_shown(view) || view->fullscreen) {
		return;
	}
	grab->view = view;
	grab->part = part;
	grab->edges = edges;
	grab->x = seat->cursor->x;
	grab->y = seat->cursor->y;
	grab->box = view->box;
	grab->moved = false;
	seat_dismiss_menus(seat);
	wlr_seat_pointer_notify_clear_focus(seat->wlr);
	cursor_show(seat, edges ? wlr_xcursor_get_resize_name(edges) : "default");
}

static bool belongs_to(struct wlr_surface *surface, const struct view *view) {
	return surface && wlr_surface_get_root_surface(surface) == view->surface;
}

// Granted only while the user is pressing on that window.
void grab_request(struct view *view, const uint32_t *serial, uint32_t edges) {
	struct wlr_seat *seat = view->server->seat.wlr;
	struct wlr_touch_point *point;
	if (seat->pointer_state.button_count && belongs_to(seat->pointer_state.focused_surface, view) &&
		(!serial || *serial == seat->pointer_state.grab_serial)) {
		grab_begin(view, edges ? FRAME_BORDER : FRAME_TITLE, edges);
	} else if (serial && wlr_seat_validate_touch_grab_serial(seat, NULL, *serial, &point) &&
		belongs_to(point->surface, view)) {
		touch_become_pointer(view->server, point);
		grab_begin(view, edges ? FRAME_BORDER : FRAME_TITLE, edges);
	}
}

// Only at edges where the pointer stops: between two outputs it is passing through.
static enum tile snap_at(struct server *server, double x, double y) {
	struct wlr_output_layout *layout = server->outputs.layout;
	if (!wlr_output_layout_output_at(layout, x - SNAP_DISTANCE, y)) {
		return TILE_LEFT;
	}
	if (!wlr_output_layout_output_at(layout, x + SNAP_DISTANCE, y)) {
		return TILE_RIGHT;
	}
	return wlr_output_layout_output_at(layout, x, y - SNAP_DISTANCE) ? TILE_NONE : TILE_MAXIMIZED;
}

static void preview_snap(struct server *server, enum tile snap) {
	struct grab *grab = &server->seat.grab;
	struct output *output = outputs_current(server);
	grab->snap = output ? snap : TILE_NONE;
	wlr_scene_node_set_enabled(&grab->snap_preview->node, grab->snap != TILE_NONE);
	if (grab->snap == TILE_NONE) {
		return;
	}
	const float *accent = server->config->theme.accent, alpha = 0.25f;
	struct wlr_box area = tile_area(output, snap);
	scene_place_rect(grab->snap_preview, &area);
	wlr_scene_rect_set_color(grab->snap_preview,
		(const float[4]){accent[0] * alpha, accent[1] * alpha, accent[2] * alpha, alpha});
	if (grab->view->tree->node.parent == grab->snap_preview->node.parent) { // or it is covered
		wlr_scene_node_place_below(&grab->snap_preview->node, &grab->view->tree->node);
	}
}

// The window takes back its own size, with the same share of it to the left of the pointer.
static void pull_out_of_tile(struct grab *grab) {
	const struct wlr_box *restored = &grab->view->restored;
	int width = wlr_box_empty(restored) ? grab->box.width * 2 / 3 : restored->width;
	grab->box.height = wlr_box_empty(restored) ? grab->box.height * 2 / 3 : restored->height;
	grab->box.x = (int)(grab->x - (grab->x - grab->box.x) * width / grab->box.width);
	grab->box.y = max_int(grab->box.y, (int)grab->y - grab->box.height / 2);
	grab->box.width = width;
}

static void move(struct server *server, int dx, int dy) {
	struct grab *grab = &server->seat.grab;
	struct view *view = grab->view;
	struct wlr_box box = view->wanted;
	if (!view_is_floating(view)) {
		pull_out_of_tile(grab);
		box = grab->box;
	}
	box.x = grab->box.x + dx;
	box.y = grab->box.y + dy;
	view_float_at(view, box);
	cursor_show(&server->seat, "grabbing");
	preview_snap(server, snap_at(server, server->seat.cursor->x, server->seat.cursor->y));
}

// Resizes along one axis. `direction` is -1 when the low edge is pulled, 1 for the high, else 0.
static void resize_span(int *start, int *length, int direction, int delta, int least, int most) {
	if (!direction) {
		return;
	}
	least = min_int(max_int(least, min_int(MIN_WINDOW_SIDE, *length)), MAX_WINDOW_SIDE);
	int resized = clamp_int(*length + direction * delta, least, most ? most : MAX_WINDOW_SIDE);
	*start += direction < 0 ? *length - resized : 0;
	*length = resized;
}

static void resize(struct grab *grab, int dx, int dy) {
	struct view *view = grab->view;
	struct size_limits limits = view->impl->limits(view);
	struct wlr_box box = grab->box;
	uint32_t edges = grab->edges;
	resize_span(&box.x, &box.width, !!(edges & WLR_EDGE_RIGHT) - !!(edges & WLR_EDGE_LEFT), dx,
		limits.min_width, limits.max_width);
	resize_span(&box.y, &box.height, !!(edges & WLR_EDGE_BOTTOM) - !!(edges & WLR_EDGE_TOP), dy,
		limits.min_height, limits.max_height);
	view->resizing = true;
	view->resized_edges = edges;
	view_float_at(view, box);
}

void grab_motion(struct server *server) {
	struct grab *grab = &server->seat.grab;
	if (!grab->view) {
		return;
	}
	int dx = (int)lround(server->seat.cursor->x - grab->x);
	int dy = (int)lround(server->seat.cursor->y - grab->y);
	grab->moved = grab->moved || max_int(abs(dx), abs(dy)) >= DRAG_THRESHOLD;
	if (grab->part == FRAME_TITLE && grab->moved) {
		move(server, dx, dy);
	} else if (grab->part == FRAME_BORDER) {
		resize(grab, dx, dy);
	}
}

void grab_forget_view(struct server *server, struct view *view) {
	struct grab *grab = &server->seat.grab;
	if (view && grab->view == view) {
		view->resizing = false;
		grab->view = NULL;
		preview_snap(server, TILE_NONE);
	}
}

static void drop(struct view *view, const struct grab *grab) {
	struct output *output = outputs_current(view->server);
	if (grab->snap != TILE_NONE) {
		// It will come back to where the drag began, not to the edge.
		view_float_at(view, grab->box);
		view_send_to_output(view, output);
		view_set_tile(view, grab->snap);
	} else if (output) {
		struct wlr_box box = view->wanted;
		view_reveal_title(view, output, &box);
		view_float_at(view, box);
	}
}

static void click(struct view *view, enum frame_part part, uint32_t time) {
	struct grab *grab = &view->server->seat.grab;
	bool twice = grab->clicked == view && time - grab->clicked_at <= DOUBLE_CLICK_MS;
	grab->clicked = part == FRAME_TITLE && !twice ? view : NULL;
	grab->clicked_at = time;
	if (part == FRAME_CLOSE) {
		view->impl->close(view);
	} else if (part == FRAME_MINIMIZE) {
		view_minimize(view);
	} else if (part == FRAME_MAXIMIZE || (part == FRAME_TITLE && twice)) {
		view_set_maximized(view, view->tile != TILE_MAXIMIZED);
	}
}

void grab_release(struct server *server, uint32_t time) {
	const struct wlr_cursor *cursor = server->seat.cursor;
	const struct grab grab = server->seat.grab;
	struct view *view = grab.view;
	if (!view) {
		return;
	}
	grab_forget_view(server, view);
	uint32_t edges;
	if (grab.part == FRAME_BORDER) {
		view_arrange(view);
	} else if (grab.part == FRAME_TITLE && grab.moved) {
		drop(view, &grab);
	} else if (frame_part_at(view, cursor->x, cursor->y, &edges) == grab.part) {
		click(view, grab.part, time);
	}
}
