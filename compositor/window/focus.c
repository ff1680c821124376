#include <wlr/types/wlr_xdg_activation_v1.h>

#include "server.h"

static struct wlr_surface *root_of_focus(struct server *server) {
	if (server->lock.locked) {
		return lock_focus(server);
	}
	if (server->quit_dialog.open) {
		return NULL;
	}
	struct desktop *desktop = &server->desktop;
	struct wlr_surface *layer = layers_focus(server);
	if (layer || desktop->x11_menu) {
		return layer ? layer : desktop->x11_menu;
	}
	return desktop->active_view ? desktop->active_view->surface : NULL;
}

void focus_update(struct server *server) {
	if (!server->running) {
		return;
	}
	struct wlr_surface *root = root_of_focus(server);
	if (server->desktop.focus_root != root) {
		server->desktop.focus_root = root;
		seat_dismiss_menus(&server->seat);
	}
	struct wlr_surface *menu = server->lock.locked ? NULL : popups_focus(server);
	keyboard_focus(&server->seat, menu ? menu : root);
	layers_update_cover(server);
}

static void set_active_view(struct desktop *desktop, struct view *view) {
	struct view *previous = desktop->active_view;
	if (view == previous) {
		return;
	}
	desktop->active_view = view;
	if (previous && previous->surface) {
		previous->impl->activate(previous, false);
		view_refresh(previous);
	}
	if (view) {
		view->impl->activate(view, true);
		view_refresh(view);
	}
}

void focus_view(struct server *server, struct view *view) {
	server->desktop.chosen_layer = NULL;
	x11_menus_forget(server);
	set_active_view(&server->desktop, view);
	focus_update(server);
}

static struct view *front_view(struct desktop *desktop) {
	struct view *view;
	wl_list_for_each(view, &desktop->views, link) {
		if (view_is_shown(view) && !view->refuses_focus) {
			return view;
		}
	}
	return NULL;
}

void focus_front(struct server *server) {
	struct desktop *desktop = &server->desktop;
	if (!desktop->active_view || !view_is_shown(desktop->active_view)) {
		set_active_view(desktop, front_view(desktop));
	}
	focus_update(server);
}

void focus_target(struct server *server, const struct target *target) {
	if (target->view) {
		view_raise(target->view);
		focus_view(server, target->view);
	} else if (target->layer && layer_takes_focus(target->layer)) {
		server->desktop.chosen_layer = target->layer;
	}
	focus_update(server); // while locked, the keys follow the pointer between outputs
}

static void handle_scene_changed(void *owner, void *data) {
	focus_update(owner);
}

// wlroots has checked that a token with both of these came from the surface
// that the user was working in. Any other would let a program steal the focus.
static void handle_new_token(void *owner, void *data) {
	struct wlr_xdg_activation_token_v1 *token = data;
	token->data = token->seat && token->surface ? owner : NULL;
}

const char *focus_grant_token(struct server *server) {
	struct wlr_xdg_activation_token_v1 *token =
		must(wlr_xdg_activation_token_v1_create(server->desktop.activation));
	token->data = server;
	return wlr_xdg_activation_token_v1_get_name(token);
}

static void handle_request_activate(void *owner, void *data) {
	const struct wlr_xdg_activation_v1_request_activate_event *event = data;
	struct view *view = xdg_view_from_surface(event->surface);
	if (view && event->token->data) {
		view_present(view);
	}
}

void focus_init(struct server *server) {
	struct wlr_xdg_activation_v1 *activation = server->desktop.activation =
		must(wlr_xdg_activation_v1_create(server->display));
	listeners_add(&server->listeners, &activation->events.new_token, handle_new_token);
	listeners_add(
		&server->listeners, &activation->events.request_activate, handle_request_activate);
	listeners_add(&server->listeners, &server->scene.changed, handle_scene_changed);
}
