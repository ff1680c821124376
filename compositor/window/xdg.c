// Views of Wayland programs.
#include <wlr/types/wlr_xdg_shell.h>

#include "server.h"

struct xdg_view {
	struct view view;
	struct wlr_xdg_toplevel *toplevel;
	struct wlr_scene_tree *content;
	uint32_t size_serial; // of the configure that last asked for a size
	bool size_pending;
	struct wlr_box geometry; // on the surface, as of the last commit
	struct listeners listeners;
};

static struct xdg_view *from_view(struct view *view) {
	struct xdg_view *xdg = wl_container_of(view, xdg, view);
	return xdg;
}

struct view *xdg_view_from_surface(struct wlr_surface *surface) {
	struct wlr_xdg_toplevel *toplevel = wlr_xdg_toplevel_try_from_wlr_surface(surface);
	return toplevel ? toplevel->base->data : NULL;
}

static uint32_t tiled_edges(enum tile tile) {
	bool half = tile == TILE_LEFT || tile == TILE_RIGHT;
	return half ? WLR_EDGE_TOP | WLR_EDGE_BOTTOM | WLR_EDGE_LEFT | WLR_EDGE_RIGHT : WLR_EDGE_NONE;
}

static void configure_size(struct xdg_view *xdg) {
	struct view *view = &xdg->view;
	const struct wlr_xdg_toplevel_configure *told = &xdg->toplevel->scheduled;
	// A client that has never been told a size goes on choosing its own.
	bool own_choice = view_is_floating(view) && !told->width && !told->height;
	int width = own_choice ? view->box.width : told->width;
	int height = own_choice ? view->box.height : told->height;
	if (view->wanted.width != width || view->wanted.height != height) {
		xdg->size_serial =
			wlr_xdg_toplevel_set_size(xdg->toplevel, view->wanted.width, view->wanted.height);
		xdg->size_pending = true;
	}
}

static void xdg_configure(struct view *view) {
	struct wlr_xdg_toplevel *toplevel = from_view(view)->toplevel;
	const struct wlr_xdg_toplevel_configure *told = &toplevel->scheduled;
	if (!toplevel->base->initialized) {
		return;
	}
	configure_size(from_view(view));
	bool maximized = view->tile == TILE_MAXIMIZED;
	bool suspended = view->surface && !view_is_shown(view);
	if (told->maximized != maximized || told->fullscreen != view->fullscreen ||
		told->tiled != tiled_edges(view->tile) || told->resizing != view->resizing ||
		told->suspended != suspended) {
		wlr_xdg_toplevel_set_maximized(toplevel, maximized);
		wlr_xdg_toplevel_set_fullscreen(toplevel, view->fullscreen);
		wlr_xdg_toplevel_set_tiled(toplevel, tiled_edges(view->tile));
		wlr_xdg_toplevel_set_resizing(toplevel, view->resizing);
		wlr_xdg_toplevel_set_suspended(toplevel, suspended);
	}
}

static void xdg_activate(struct view *view, bool active) {
	wlr_xdg_toplevel_set_activated(from_view(view)->toplevel, active);
}

static void xdg_close(struct view *view) {
	wlr_xdg_toplevel_send_close(from_view(view)->toplevel);
}

static struct view *xdg_parent(struct view *view) {
	struct wlr_xdg_toplevel *parent = from_view(view)->toplevel->parent;
	return parent ? parent->base->data : NULL;
}

static struct size_limits xdg_limits(struct view *view) {
	const struct wlr_xdg_toplevel_state *state = &from_view(view)->toplevel->current;
	return (struct size_limits){
		state->min_width, state->min_height, state->max_width, state->max_height};
}

static const struct view_impl xdg_impl = {
	.configure = xdg_configure,
	.activate = xdg_activate,
	.close = xdg_close,
	.parent = xdg_parent,
	.limits = xdg_limits,
};

// Also after an unmap, when the protocol has the toplevel start afresh.
static void handle_initial_commit(struct xdg_view *xdg) {
	struct view *view = &xdg->view;
	struct wlr_xdg_toplevel *toplevel = xdg->toplevel;
	view->box = view->wanted = (struct wlr_box){0};
	view->home = view->exile.home = (struct home){0};
	view->tile = TILE_NONE;
	view->placed = view->fullscreen = xdg->size_pending = false;
	toplevel->scheduled = (struct wlr_xdg_toplevel_configure){0};

	view->decorated |= decorations_kde_wants_frame(view->server, toplevel->base->surface);
	struct output *output = view_choose_home(view);
	if (output) {
		struct wlr_box bounds = view_content_area(view, output->usable);
		wlr_xdg_toplevel_set_bounds(toplevel, bounds.width, bounds.height);
	}
	wlr_xdg_toplevel_set_wm_capabilities(toplevel,
		WLR_XDG_TOPLEVEL_WM_CAPABILITIES_MAXIMIZE | WLR_XDG_TOPLEVEL_WM_CAPABILITIES_FULLSCREEN |
			WLR_XDG_TOPLEVEL_WM_CAPABILITIES_MINIMIZE);
	view_set_maximized(view, toplevel->requested.maximized);
	view_set_fullscreen(
		view, toplevel->requested.fullscreen, toplevel->requested.fullscreen_output);
	output_announce_scale(view_output(view), toplevel->base->surface);
}

// With no geometry stated, the window is the box around all its surfaces. When
// a subsurface moves that box's corner, the main surface is to stay where it is.
static void hold_main_surface(struct xdg_view *xdg, const struct wlr_box *geometry) {
	long dx = (long)geometry->x - xdg->geometry.x, dy = (long)geometry->y - xdg->geometry.y;
	if ((dx || dy) && labs(dx) + labs(dy) <= MAX_WINDOW_SIDE &&
		wlr_box_empty(&xdg->toplevel->base->current.geometry) && view_is_floating(&xdg->view)) {
		xdg->view.wanted.x += (int)dx;
		xdg->view.wanted.y += (int)dy;
		view_refresh(&xdg->view);
	}
	xdg->geometry = *geometry;
}

static void handle_commit(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	struct wlr_xdg_surface *base = xdg->toplevel->base;
	if (base->initial_commit && !xdg->view.surface) {
		handle_initial_commit(xdg);
	}
	if (!xdg->view.surface) {
		return;
	}
	if ((int32_t)(base->current.configure_serial - xdg->size_serial) >= 0) {
		xdg->size_pending = false;
	}
	struct wlr_box geometry;
	wlr_xdg_surface_get_geometry(base, &geometry);
	hold_main_surface(xdg, &geometry);
	view_commit(&xdg->view, geometry.width, geometry.height, !xdg->size_pending);
	// Or the next change of focus would tell it a size that it has left behind.
	struct wlr_xdg_toplevel_configure *told = &xdg->toplevel->scheduled;
	if (told->width && !xdg->size_pending) {
		told->width = xdg->view.wanted.width;
		told->height = xdg->view.wanted.height;
	}
}

static void handle_map(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	wlr_xdg_surface_get_geometry(xdg->toplevel->base, &xdg->geometry);
	view_map(&xdg->view, xdg->toplevel->base->surface, xdg->geometry.width, xdg->geometry.height);
}

static void handle_unmap(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	view_unmap(&xdg->view);
}

static void handle_request_move(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	const struct wlr_xdg_toplevel_move_event *event = data;
	grab_request(&xdg->view, &event->serial, WLR_EDGE_NONE);
}

static void handle_request_resize(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	const struct wlr_xdg_toplevel_resize_event *event = data;
	if (event->edges) {
		grab_request(&xdg->view, &event->serial, event->edges);
	}
}

// The protocol wants a configure in answer to these two, even if nothing changes.
static void handle_request_maximize(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	view_set_maximized(&xdg->view, xdg->toplevel->requested.maximized);
	if (xdg->toplevel->base->initialized) {
		wlr_xdg_surface_schedule_configure(xdg->toplevel->base);
	}
}

static void handle_request_fullscreen(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	const struct wlr_xdg_toplevel_requested *requested = &xdg->toplevel->requested;
	view_set_fullscreen(&xdg->view, requested->fullscreen, requested->fullscreen_output);
	if (xdg->toplevel->base->initialized) {
		wlr_xdg_surface_schedule_configure(xdg->toplevel->base);
	}
}

static void handle_request_minimize(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	view_minimize(&xdg->view);
}

static void handle_set_names(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	view_set_names(&xdg->view, xdg->toplevel->title, xdg->toplevel->app_id);
}

static void handle_set_parent(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	view_parent_changed(&xdg->view);
}

static void handle_new_popup(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	popup_create(xdg->view.server, data, xdg->content);
}

static void handle_destroy(void *owner, void *data) {
	struct xdg_view *xdg = owner;
	listeners_clear(&xdg->listeners);
	view_finish(&xdg->view);
	xdg->toplevel->base->data = NULL;
	free(xdg);
}

static void handle_new_toplevel(void *server, void *data) {
	struct wlr_xdg_toplevel *toplevel = data;
	struct wlr_surface *surface = toplevel->base->surface;
	struct xdg_view *xdg = NEW(struct xdg_view);
	view_init(&xdg->view, server, &xdg_impl);
	xdg->toplevel = toplevel;
	toplevel->base->data = &xdg->view;
	xdg->content = must(wlr_scene_xdg_surface_create(xdg->view.tree, toplevel->base));

	struct listeners *listeners = &xdg->listeners;
	listeners_init(listeners, xdg);
	listeners_add(listeners, &surface->events.commit, handle_commit);
	listeners_add(listeners, &surface->events.map, handle_map);
	listeners_add(listeners, &surface->events.unmap, handle_unmap);
	listeners_add(listeners, &toplevel->base->events.new_popup, handle_new_popup);
	listeners_add(listeners, &toplevel->events.request_move, handle_request_move);
	listeners_add(listeners, &toplevel->events.request_resize, handle_request_resize);
	listeners_add(listeners, &toplevel->events.request_maximize, handle_request_maximize);
	listeners_add(listeners, &toplevel->events.request_fullscreen, handle_request_fullscreen);
	listeners_add(listeners, &toplevel->events.request_minimize, handle_request_minimize);
	listeners_add(listeners, &toplevel->events.set_title, handle_set_names);
	listeners_add(listeners, &toplevel->events.set_app_id, handle_set_names);
	listeners_add(listeners, &toplevel->events.set_parent, handle_set_parent);
	listeners_add(listeners, &toplevel->events.destroy, handle_destroy);
}

void xdg_shell_init(struct server *server) {
	struct wlr_xdg_shell *shell = must(wlr_xdg_shell_create(server->display, 6));
	listeners_add(&server->listeners, &shell->events.new_toplevel, handle_new_toplevel);
	listeners_add(&server->listeners, &shell->events.new_popup, popup_check_ancestors);
}
