// Views of X11 programs, and the menus and tooltips that those place themselves.
#include <wlr/xwayland.h>

#include "server.h"

struct x11_window {
	struct view view; // never mapped for an override-redirect window
	struct wlr_xwayland_surface *wlr;
	struct wlr_scene_tree *content; // NULL unless mapped
	bool minimized, maximized, fullscreen; // as the client was last told
	struct x11_menu menu;
	bool sunk; // hidden, and below the shown ones in Xwayland's stack
	struct listeners listeners, surface_listeners;
};

static struct x11_window *from_view(struct view *view) {
	struct x11_window *window = wl_container_of(view, window, view);
	return window;
}

static struct wlr_box geometry_of(const struct wlr_xwayland_surface *wlr) {
	return (struct wlr_box){wlr->x, wlr->y, wlr->width, wlr->height};
}

static void send_geometry(struct x11_window *window, struct wlr_box box) {
	wlr_xwayland_surface_configure(window->wlr, (int16_t)clamp_int(box.x, INT16_MIN, INT16_MAX),
		(int16_t)clamp_int(box.y, INT16_MIN, INT16_MAX), clamp_int(box.width, 1, MAX_WINDOW_SIDE),
		clamp_int(box.height, 1, MAX_WINDOW_SIDE));
}

static void x11_configure(struct view *view) {
	struct x11_window *window = from_view(view);
	struct wlr_box current = geometry_of(window->wlr);
	if (!wlr_box_empty(&view->wanted) && !wlr_box_equal(&view->wanted, &current)) {
		send_geometry(window, view->wanted);
	}
	bool maximized = view->tile == TILE_MAXIMIZED;
	if (window->minimized != view->minimized || window->maximized != maximized ||
		window->fullscreen != view->fullscreen) {
		wlr_xwayland_surface_set_minimized(window->wlr, window->minimized = view->minimized);
		wlr_xwayland_surface_set_maximized(window->wlr, window->maximized = maximized);
		wlr_xwayland_surface_set_fullscreen(window->wlr, window->fullscreen = view->fullscreen);
	}
}

static void x11_activate(struct view *view, bool active) {
	wlr_xwayland_surface_activate(from_view(view)->wlr, active);
}

static void x11_close(struct view *view) {
	wlr_xwayland_surface_close(from_view(view)->wlr);
}

static struct view *x11_parent(struct view *view) {
	struct wlr_xwayland_surface *parent = from_view(view)->wlr->parent;
	return parent ? parent->data : NULL;
}

static struct size_limits x11_limits(struct view *view) {
	const xcb_size_hints_t *hints = from_view(view)->wlr->size_hints;
	if (!hints) {
		return (struct size_limits){0};
	}
	return (struct size_limits){max_int(hints->min_width, 0), max_int(hints->min_height, 0),
		max_int(hints->max_width, 0), max_int(hints->max_height, 0)};
}

// Xwayland sends the pointer to the top window of its own stack, so hidden ones go below. Each move
// costs as much as there are windows, so those that are in order are left alone.
static bool x11_restack(struct view *view, struct view *above) {
	struct x11_window *window = from_view(view);
	struct wlr_xwayland_surface *wlr = window->wlr, *sibling = above ? from_view(above)->wlr : NULL;
	if (wlr->override_redirect) {
		return false;
	}
	if (!view_is_shown(view)) {
		if (!window->sunk) {
			wlr_xwayland_surface_restack(wlr, NULL, XCB_STACK_MODE_BELOW);
		}
	} else if (!sibling) {
		wlr_xwayland_surface_restack(wlr, NULL, XCB_STACK_MODE_ABOVE);
	} else if (wlr->stack_link.next != &sibling->stack_link) {
		wlr_xwayland_surface_restack(wlr, sibling, XCB_STACK_MODE_BELOW);
	}
	window->sunk = !view_is_shown(view);
	return !window->sunk;
}

static const struct view_impl x11_impl = {
	.configure = x11_configure,
	.activate = x11_activate,
	.close = x11_close,
	.parent = x11_parent,
	.limits = x11_limits,
	.restack = x11_restack,
};

static bool is_unmanaged(const struct x11_window *window) {
	return window->content && !window->view.surface;
}

static void map_unmanaged(struct x11_window *window) {
	struct server *server = window->view.server;
	wlr_scene_node_reparent(&window->content->node, server->scene.layers[SCENE_X11_MENUS]);
	wlr_scene_node_set_position(&window->content->node, window->wlr->x, window->wlr->y);
	if (wlr_xwayland_or_surface_wants_focus(window->wlr)) {
		x11_menu_add(server, &window->menu, window->wlr->surface);
	}
}

// Toolkits also state the position 0,0 when they have no wish.
static bool has_own_position(const struct wlr_xwayland_surface *wlr) {
	uint32_t flags = wlr->size_hints ? wlr->size_hints->flags : 0;
	return flags & XCB_ICCCM_SIZE_HINT_US_POSITION ||
		(flags & XCB_ICCCM_SIZE_HINT_P_POSITION && (wlr->x || wlr->y));
}

static void map_view(struct x11_window *window) {
	struct view *view = &window->view;
	struct wlr_xwayland_surface *wlr = window->wlr;
	bool maximized = wlr->maximized_horz && wlr->maximized_vert, fullscreen = wlr->fullscreen;
	view->decorated = wlr->decorations == WLR_XWAYLAND_SURFACE_DECORATIONS_ALL;
	view->refuses_focus = wlr_xwayland_icccm_input_model(wlr) == WLR_ICCCM_INPUT_MODEL_NONE;
	view->tile = TILE_NONE;
	view->fullscreen = false;
	view->wanted = geometry_of(wlr);
	view->placed = has_own_position(wlr);
	view_set_home(view,
		view->placed ? outputs_nearest(view->server, wlr->x, wlr->y)
					 : outputs_current(view->server));
	view_map(view, wlr->surface, wlr->width, wlr->height);
	view_set_maximized(view, maximized);
	view_set_fullscreen(view, fullscreen, NULL);
}

static void handle_map(void *owner, void *data) {
	struct x11_window *window = owner;
	window->content =
		must(wlr_scene_subsurface_tree_create(window->view.tree, window->wlr->surface));
	if (window->wlr->override_redirect) {
		map_unmanaged(window);
	} else {
		map_view(window);
	}
}

static void handle_unmap(void *owner, void *data) {
	struct x11_window *window = owner;
	struct server *server = window->view.server;
	if (!window->content) {
		return;
	}
	x11_menu_remove(server, &window->menu);
	view_unmap(&window->view);
	wlr_scene_node_destroy(&window->content->node);
	window->content = NULL;
	focus_update(server);
}

// X11 windows always take the size that they are given.
static void handle_commit(void *owner, void *data) {
	struct x11_window *window = owner;
	struct view *view = &window->view;
	if (view->surface) {
		int width = view->surface->current.width, height = view->surface->current.height;
		view_commit(
			view, width, height, width == view->wanted.width && height == view->wanted.height);
	}
}

static void handle_associate(void *owner, void *data) {
	struct x11_window *window = owner;
	struct wlr_surface *surface = window->wlr->surface;
	listeners_add(&window->surface_listeners, &surface->events.map, handle_map);
	listeners_add(&window->surface_listeners, &surface->events.unmap, handle_unmap);
	listeners_add(&window->surface_listeners, &surface->events.commit, handle_commit);
	// wlroots maps at the next commit, but Xwayland makes none until this buffer has been shown.
	if (wlr_surface_has_buffer(surface)) {
		wlr_surface_map(surface);
	}
}

static void handle_dissociate(void *owner, void *data) {
	struct x11_window *window = owner;
	listeners_clear(&window->surface_listeners);
}

static void handle_request_configure(void *owner, void *data) {
	struct x11_window *window = owner;
	struct view *view = &window->view;
	const struct wlr_xwayland_surface_configure_event *event = data;
	struct wlr_box box = {event->x, event->y, event->width, event->height};
	if (view->surface && view_is_floating(view) && view->server->seat.grab.view != view) {
		view_float_at(view, box);
		if (view_bring_into_sight(view)) {
			view_arrange(view);
		}
	}
	// ICCCM wants an answer even if nothing changes.
	send_geometry(window, view->surface ? view->wanted : box);
}

static void handle_set_geometry(void *owner, void *data) {
	struct x11_window *window = owner;
	if (is_unmanaged(window)) {
		wlr_scene_node_set_position(&window->content->node, window->wlr->x, window->wlr->y);
	}
}

static void handle_set_override_redirect(void *owner, void *data) {
	struct x11_window *window = owner;
	if (window->content) {
		handle_unmap(window, NULL);
		handle_map(window, NULL);
	}
}

static void handle_request_move(void *owner, void *data) {
	grab_request(owner, NULL, WLR_EDGE_NONE);
}

static void handle_request_resize(void *owner, void *data) {
	const struct wlr_xwayland_resize_event *event = data;
	grab_request(owner, NULL, event->edges);
}

static void handle_request_state(void *owner, void *data) {
	struct x11_window *window = owner;
	bool maximized = window->wlr->maximized_horz && window->wlr->maximized_vert;
	bool fullscreen = window->wlr->fullscreen;
	if (window->view.surface) {
		view_set_maximized(&window->view, maximized);
		view_set_fullscreen(&window->view, fullscreen, NULL);
	}
}

// X11 has no proof of a user's wish, so a window may take the focus only from its own kind.
static void handle_request_activate(void *owner, void *data) {
	struct view *view = owner, *active = view->server->desktop.active_view;
	if (!active || active->impl == &x11_impl) {
		view_present(view);
	}
}

static void handle_request_minimize(void *owner, void *data) {
	const struct wlr_xwayland_minimize_event *event = data;
	if (event->minimize) {
		view_minimize(owner);
	} else {
		handle_request_activate(owner, NULL);
	}
}

// ICCCM's strings are Latin-1, but many programs put UTF-8 in them. NULL if `text` will do as it
// is.
static char *convert_latin1(const char *text) {
	return !text || g_utf8_validate(text, -1, NULL)
		? NULL
		: g_convert(text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}

static void handle_set_names(void *owner, void *data) {
	struct x11_window *window = owner;
	const struct wlr_xwayland_surface *wlr = window->wlr;
	g_autofree char *title = wlr->has_utf8_title ? NULL : convert_latin1(wlr->title);
	g_autofree char *class = convert_latin1(wlr->class);
	view_set_names(&window->view, title ? title : wlr->title, class ? class : wlr->class);
}

static void handle_set_parent(void *owner, void *data) {
	view_parent_changed(owner);
}

static void handle_set_decorations(void *owner, void *data) {
	struct x11_window *window = owner;
	if (window->view.surface) {
		view_set_decorated(
			&window->view, window->wlr->decorations == WLR_XWAYLAND_SURFACE_DECORATIONS_ALL);
	}
}

static void handle_destroy(void *owner, void *data) {
	struct x11_window *window = owner;
	listeners_clear(&window->surface_listeners);
	listeners_clear(&window->listeners);
	view_finish(&window->view);
	window->wlr->data = NULL;
	free(window);
}

// The view is the window's first member, so handlers may take their owner as either.
void x11_window_create(struct server *server, struct wlr_xwayland_surface *wlr) {
	struct x11_window *window = NEW(struct x11_window);
	view_init(&window->view, server, &x11_impl);
	window->wlr = wlr;
	wlr->data = &window->view;

	struct listeners *listeners = &window->listeners;
	listeners_init(listeners, window);
	listeners_init(&window->surface_listeners, window);
	listeners_add(listeners, &wlr->events.associate, handle_associate);
	listeners_add(listeners, &wlr->events.dissociate, handle_dissociate);
	listeners_add(listeners, &wlr->events.request_configure, handle_request_configure);
	listeners_add(listeners, &wlr->events.request_move, handle_request_move);
	listeners_add(listeners, &wlr->events.request_resize, handle_request_resize);
	listeners_add(listeners, &wlr->events.request_maximize, handle_request_state);
	listeners_add(listeners, &wlr->events.request_fullscreen, handle_request_state);
	listeners_add(listeners, &wlr->events.request_minimize, handle_request_minimize);
	listeners_add(listeners, &wlr->events.request_activate, handle_request_activate);
	listeners_add(listeners, &wlr->events.set_geometry, handle_set_geometry);
	listeners_add(listeners, &wlr->events.set_override_redirect, handle_set_override_redirect);
	listeners_add(listeners, &wlr->events.set_title, handle_set_names);
	listeners_add(listeners, &wlr->events.set_class, handle_set_names);
	listeners_add(listeners, &wlr->events.set_parent, handle_set_parent);
	listeners_add(listeners, &wlr->events.set_decorations, handle_set_decorations);
	listeners_add(listeners, &wlr->events.destroy, handle_destroy);
}
