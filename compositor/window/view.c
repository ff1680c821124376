#include "window/view.h"

#include <string.h>
#include <wlr/xwayland.h>

#include "server.h"

// Names go out again in Wayland messages, which hold 4096 bytes, and mending
// bad UTF-8 can triple their length.
enum {
	MAX_NAME_BYTES = 1024
};

void view_init(struct view *view, struct server *server, const struct view_impl *impl) {
	*view = (struct view){.impl = impl, .server = server, .owner.view = view};
	view->title = must(strdup(""));
	view->app_id = must(strdup(""));
	view->tree = must(wlr_scene_tree_create(server->scene.unseen));
	view->tree->node.data = &view->owner;
	wlr_scene_node_set_enabled(&view->tree->node, false);
	pixman_region32_init(&view->footprint.opaque);
	wl_list_init(&view->unmeasured_link);
	frame_init(view);
}

void view_finish(struct view *view) {
	view_unmap(view);
	wlr_scene_node_destroy(&view->tree->node);
	pixman_region32_fini(&view->footprint.opaque);
	wl_list_remove(&view->unmeasured_link);
	free(view->title);
	free(view->app_id);
}

bool view_is_shown(const struct view *view) {
	return view->surface && !view->minimized && view->workspace == view->server->desktop.workspace;
}

struct view *view_from_surface(struct wlr_surface *surface) {
	surface = popup_root(wlr_surface_get_root_surface(surface));
	if (!surface) {
		return NULL;
	}
	struct wlr_xwayland_surface *x11 = wlr_xwayland_surface_try_from_wlr_surface(surface);
	struct view *view = x11 ? x11->data : xdg_view_from_surface(surface);
	return view && view->surface ? view : NULL;
}

static void set_size(struct view *view, int width, int height) {
	view->box.width = clamp_int(width, 1, MAX_WINDOW_SIDE);
	view->box.height = clamp_int(height, 1, MAX_WINDOW_SIDE);
}

// The client may have drawn at another size than was wanted.
static void settle_position(struct view *view) {
	int spare_x = view->wanted.width - view->box.width;
	int spare_y = view->wanted.height - view->box.height;
	view->box.x = view->wanted.x;
	view->box.y = view->wanted.y;
	if (view->fullscreen) {
		view->box.x += max_int(spare_x, 0) / 2;
		view->box.y += max_int(spare_y, 0) / 2;
	} else {
		view->box.x += view->resized_edges & WLR_EDGE_LEFT ? spare_x : 0;
		view->box.y += view->resized_edges & WLR_EDGE_TOP ? spare_y : 0;
	}
}

void view_refresh(struct view *view) {
	if (!view->surface) {
		return;
	}
	settle_position(view);
	wlr_scene_node_set_position(&view->tree->node, view->box.x, view->box.y);
	frame_update(view);
	wlr_scene_node_set_enabled(&view->tree->node, view_is_shown(view));
	foreign_update(view);
	occlusion_notify_view(view);
}

void view_arrange(struct view *view) {
	struct output *output = view_output(view);
	if (output && view->fullscreen) {
		view->wanted = output->box;
	} else if (output && view->tile != TILE_NONE) {
		view->wanted = view_content_area(view, tile_area(output, view->tile));
	}
	view->impl->configure(view);
	view_refresh(view);
}

void view_map(struct view *view, struct wlr_surface *surface, int width, int height) {
	struct desktop *desktop = &view->server->desktop;
	struct view *parent = view_parent(view);
	view->surface = surface;
	view->minimized = false;
	view->workspace = parent ? parent->workspace : desktop->workspace;
	wl_list_insert(&desktop->views, &view->link);
	set_size(view, width, height);
	if (view_is_floating(view)) {
		view->wanted.width = view->box.width;
		view->wanted.height = view->box.height;
	}
	view_place(view);
	foreign_create(view);
	view_arrange(view);
	if (view_is_shown(view) && !view->refuses_focus) {
		view_present(view);
	} else {
		view_raise(view);
	}
}

void view_unmap(struct view *view) {
	struct server *server = view->server;
	if (!view->surface) {
		return;
	}
	struct view *parent = view_parent(view);
	grab_forget_view(server, view);
	if (server->desktop.hovered == view) {
		frame_hover(server, NULL, FRAME_NONE);
	}
	foreign_destroy(view);
	wl_list_remove(&view->link);
	occlusion_notify_stack(server);
	view->surface = NULL;
	wlr_scene_node_set_enabled(&view->tree->node, false);
	wlr_scene_node_reparent(&view->tree->node, server->scene.unseen);
	if (server->desktop.switcher.selected) {
		switcher_cancel(server);
	}
	if (server->desktop.active_view == view && parent && view_is_shown(parent)) {
		focus_view(server, parent);
	}
	focus_front(server);
}

void view_commit(struct view *view, int width, int height, bool settled) {
	if (view->box.width != width || view->box.height != height) {
		set_size(view, width, height);
		view_refresh(view);
	}
	if (!settled || !view_is_floating(view) || view->resizing) {
		return;
	}
	view->wanted = view->box;
	view->resized_edges = WLR_EDGE_NONE;
	if (!view->placed && view_output(view)) {
		view_place(view);
		view_arrange(view);
	}
}

static bool replace_text(char **text, const char *given) {
	char *valid =
		g_utf8_make_valid(given ? given : "", given ? (gssize)strnlen(given, MAX_NAME_BYTES) : 0);
	bool changed = strcmp(*text, valid) != 0;
	free(*text);
	*text = must(strdup(valid));
	g_free(valid);
	return changed;
}

void view_set_names(struct view *view, const char *title, const char *app_id) {
	bool changed = replace_text(&view->title, title);
	if (replace_text(&view->app_id, app_id) || changed) {
		view->frame.drawn = (struct frame_look){0};
		foreign_update_names(view);
		view_refresh(view);
	}
}

void view_set_decorated(struct view *view, bool decorated) {
	if (view->decorated != decorated) {
		view->decorated = decorated;
		view_arrange(view);
	}
}

static void change_state(struct view *view, enum tile tile, bool fullscreen) {
	bool was_floating = view_is_floating(view);
	if (view->tile != tile || view->fullscreen != fullscreen) {
		grab_forget_view(view->server, view);
		view->resized_edges = WLR_EDGE_NONE;
	}
	view->tile = tile;
	view->fullscreen = fullscreen;
	if (was_floating && !view_is_floating(view)) {
		view->restored = view->placed ? view->wanted : (struct wlr_box){0};
		view->placed = view->placed || view->surface;
	} else if (!was_floating && view_is_floating(view)) {
		// One that has never floated picks its own size, and is placed when it has drawn.
		view->placed = !wlr_box_empty(&view->restored);
		view->wanted =
			view->placed ? view->restored : (struct wlr_box){view->box.x, view->box.y, 0, 0};
	}
	view_arrange(view);
}

void view_set_tile(struct view *view, enum tile tile) {
	change_state(view, tile, view->fullscreen);
}

void view_set_maximized(struct view *view, bool maximized) {
	enum tile otherwise = view->tile == TILE_MAXIMIZED ? TILE_NONE : view->tile;
	view_set_tile(view, maximized ? TILE_MAXIMIZED : otherwise);
}

void view_set_fullscreen(struct view *view, bool fullscreen, struct wlr_output *wlr_output) {
	struct output *output = wlr_output ? wlr_output->data : NULL;
	if (fullscreen && output && output_is_active(output)) {
		view_send_to_output(view, output);
	}
	change_state(view, view->tile, fullscreen);
}

void view_float_at(struct view *view, struct wlr_box box) {
	view->tile = TILE_NONE;
	view->fullscreen = false;
	view->placed = true;
	view->wanted = box;
	view->exile.home = (struct home){0};
	view_set_home(
		view, outputs_nearest(view->server, box.x + box.width / 2.0, box.y + box.height / 2.0));
	view_arrange(view);
}
