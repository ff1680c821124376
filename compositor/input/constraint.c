// Locks or confines the pointer, for the window that has both it and the keyboard.
#include <math.h>
#include <wlr/types/wlr_pointer_constraints_v1.h>
#include <wlr/util/region.h>

#include "server.h"

// A game may say where it drew its own cursor, for the real one to come back at.
static void warp_to_hint(
	struct server *server, const struct wlr_pointer_constraint_v1 *constraint) {
	struct wlr_box box;
	double x = constraint->current.cursor_hint.x, y = constraint->current.cursor_hint.y;
	if (constraint->current.cursor_hint.enabled &&
		scene_locate(&server->scene, constraint->surface, &box) &&
		wlr_box_contains_point(&box, box.x + x, box.y + y)) {
		wlr_cursor_warp(server->seat.cursor, NULL, box.x + x, box.y + y);
		scene_notify_change(server);
	}
}

static void handle_destroy(void *owner, void *data) {
	struct server *server = owner;
	listeners_clear(&server->seat.constraint_listeners);
	warp_to_hint(server, server->seat.constraint);
	server->seat.constraint = NULL;
}

static struct wlr_pointer_constraint_v1 *wanted_constraint(struct seat *seat) {
	const struct wlr_seat_pointer_state *pointer = &seat->wlr->pointer_state;
	struct wlr_surface *surface = pointer->focused_surface;
	if (!surface ||
		wlr_surface_get_root_surface(surface) != seat->wlr->keyboard_state.focused_surface) {
		return NULL;
	}
	struct wlr_pointer_constraint_v1 *constraint =
		wlr_pointer_constraints_v1_constraint_for_surface(seat->constraints, surface, seat->wlr);
	bool inside = constraint &&
		pixman_region32_contains_point(
			&constraint->region, (int)floor(pointer->sx), (int)floor(pointer->sy), NULL);
	return inside ? constraint : NULL;
}

void constraint_update(struct server *server) {
	struct seat *seat = &server->seat;
	struct wlr_pointer_constraint_v1 *previous = seat->constraint,
									 *wanted = wanted_constraint(seat);
	if (wanted == previous) {
		return;
	}
	if (previous) {
		handle_destroy(server, NULL);
		wlr_pointer_constraint_v1_send_deactivated(previous); // destroys a one-shot constraint
	}
	seat->constraint = wanted;
	if (wanted) {
		listeners_add(&seat->constraint_listeners, &wanted->events.destroy, handle_destroy);
		wlr_pointer_constraint_v1_send_activated(wanted);
	}
}

void constraint_limit(struct server *server, double *dx, double *dy) {
	constraint_update(server);
	struct wlr_pointer_constraint_v1 *constraint = server->seat.constraint;
	if (!constraint) {
		return;
	}
	const struct wlr_seat_pointer_state *pointer = &server->seat.wlr->pointer_state;
	double x = pointer->sx, y = pointer->sy;
	if (constraint->type == WLR_POINTER_CONSTRAINT_V1_CONFINED) {
		wlr_region_confine(&constraint->region, x, y, x + *dx, y + *dy, &x, &y);
	}
	*dx = x - pointer->sx;
	*dy = y - pointer->sy;
}

static void handle_new_constraint(void *server, void *data) {
	constraint_update(server);
}

void constraints_init(struct server *server) {
	struct seat *seat = &server->seat;
	listeners_init(&seat->constraint_listeners, server);
	seat->constraints = must(wlr_pointer_constraints_v1_create(server->display));
	listeners_add(
		&server->listeners, &seat->constraints->events.new_constraint, handle_new_constraint);
}
