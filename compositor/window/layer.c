// layer-shell: wallpapers, panels, launchers and notifications.
#include <wlr/types/wlr_layer_shell_v1.h>

#include "server.h"

struct shell_layer {
	struct server *server;
	struct wl_list link; // desktop.layers
	struct wlr_layer_surface_v1 *wlr;
	struct scene_owner owner;
	struct wlr_scene_layer_surface_v1 *scene;
	struct wlr_scene_tree *popups; // above the windows, whatever the surface's own layer
	bool mapped; // as of the last commit
	struct listeners listeners;
};

static const enum scene_layer scene_layers[] = {
	[ZWLR_LAYER_SHELL_V1_LAYER_BACKGROUND] = SCENE_SHELL_BACKGROUND,
	[ZWLR_LAYER_SHELL_V1_LAYER_BOTTOM] = SCENE_SHELL_BOTTOM,
	[ZWLR_LAYER_SHELL_V1_LAYER_TOP] = SCENE_SHELL_TOP,
	[ZWLR_LAYER_SHELL_V1_LAYER_OVERLAY] = SCENE_SHELL_OVERLAY,
};

// NULL only while the output is being destroyed.
static struct output *layer_output(const struct shell_layer *layer) {
	return layer->wlr->output->data;
}

bool layer_takes_focus(const struct shell_layer *layer) {
	return layer->wlr->surface->mapped &&
		layer->wlr->current.keyboard_interactive !=
		ZWLR_LAYER_SURFACE_V1_KEYBOARD_INTERACTIVITY_NONE;
}

bool layers_include_client(struct server *server, const struct wl_client *client) {
	struct shell_layer *layer;
	wl_list_for_each(layer, &server->desktop.layers, link) {
		if (wl_resource_get_client(layer->wlr->resource) == client) {
			return true;
		}
	}
	return false;
}

struct wlr_surface *layers_focus(struct server *server) {
	struct wlr_layer_surface_v1 *best = NULL;
	struct shell_layer *layer;
	wl_list_for_each(layer, &server->desktop.layers, link) {
		const struct wlr_layer_surface_v1_state *state = &layer->wlr->current;
		if (layer->wlr->surface->mapped &&
			state->keyboard_interactive == ZWLR_LAYER_SURFACE_V1_KEYBOARD_INTERACTIVITY_EXCLUSIVE &&
			state->layer >= (best ? best->current.layer : ZWLR_LAYER_SHELL_V1_LAYER_TOP)) {
			best = layer->wlr;
		}
	}
	struct shell_layer *chosen = server->desktop.chosen_layer;
	if (!best && chosen && layer_takes_focus(chosen)) {
		best = chosen->wlr;
	}
	return best ? best->surface : NULL;
}

static bool has_fullscreen_in_front(struct server *server, const struct output *output) {
	struct view *view;
	wl_list_for_each(view, &server->desktop.views, link) {
		if (view_is_shown(view) && view_output(view) == output && !view_parent(view)) {
			return view->fullscreen;
		}
	}
	return false;
}

void layers_update_cover(struct server *server) {
	struct shell_layer *layer;
	wl_list_for_each(layer, &server->desktop.layers, link) {
		bool shown = layer->wlr->current.layer != ZWLR_LAYER_SHELL_V1_LAYER_TOP ||
			layer->wlr->surface == server->desktop.focus_root ||
			!has_fullscreen_in_front(server, layer_output(layer));
		wlr_scene_node_set_enabled(&layer->scene->tree->node, shown);
		wlr_scene_node_set_enabled(&layer->popups->node, shown);
	}
}

static void arrange_some(
	struct output *output, enum zwlr_layer_shell_v1_layer level, bool exclusive) {
	struct shell_layer *layer;
	wl_list_for_each(layer, &output->server->desktop.layers, link) {
		struct wlr_layer_surface_v1 *wlr = layer->wlr;
		if (layer_output(layer) == output && wlr->initialized && wlr->current.layer == level &&
			(wlr->current.exclusive_zone > 0) == exclusive) {
			wlr_scene_layer_surface_v1_configure(layer->scene, &output->box, &output->usable);
			struct wlr_scene_node *node = &layer->scene->tree->node;
			wlr_scene_node_set_position(&layer->popups->node, node->x, node->y);
		}
	}
}

void layers_arrange(struct output *output) {
	output->usable = output->box;
	// Those that reserve space take it first, and the others fit into what is left.
	for (int exclusive = 1; exclusive >= 0; exclusive--) {
		for (int level = LENGTH(scene_layers) - 1; level >= 0; level--) {
			arrange_some(output, level, exclusive);
		}
	}
	if (!wlr_box_intersection(&output->usable, &output->usable, &output->box)) {
		output->usable = output->box; // no panel may leave the windows nothing
	}
}

static void rearrange(struct server *server, struct output *output) {
	if (!output || !output_is_active(output)) {
		return;
	}
	struct wlr_box before = output->usable;
	layers_arrange(output);
	if (!wlr_box_equal(&before, &output->usable)) {
		desktop_arrange(server);
	}
}

void layers_close_orphans(struct server *server) {
	struct shell_layer *layer, *next;
	wl_list_for_each_safe(layer, next, &server->desktop.layers, link) {
		struct output *output = layer_output(layer);
		if (!output || !output_is_active(output)) {
			wlr_layer_surface_v1_destroy(layer->wlr);
		}
	}
}

static void handle_commit(void *owner, void *data) {
	struct shell_layer *layer = owner;
	struct wlr_layer_surface_v1 *wlr = layer->wlr;
	bool appeared = wlr->surface->mapped && !layer->mapped;
	if (!wlr->initial_commit && !wlr->current.committed && layer->mapped == wlr->surface->mapped) {
		return;
	}
	layer->mapped = wlr->surface->mapped;
	wlr_scene_node_reparent(
		&layer->scene->tree->node, layer->server->scene.layers[scene_layers[wlr->current.layer]]);
	rearrange(layer->server, layer_output(layer));
	if (appeared && layer_takes_focus(layer)) {
		layer->server->desktop.chosen_layer = layer;
	}
	focus_update(layer->server);
}

static void handle_new_popup(void *owner, void *data) {
	struct shell_layer *layer = owner;
	popup_create(layer->server, data, layer->popups);
}

// wlroots destroys the surface's own tree.
static void handle_destroy(void *owner, void *data) {
	struct shell_layer *layer = owner;
	struct server *server = layer->server;
	listeners_clear(&layer->listeners);
	wl_list_remove(&layer->link);
	wlr_scene_node_destroy(&layer->popups->node);
	if (server->desktop.chosen_layer == layer) {
		server->desktop.chosen_layer = NULL;
	}
	rearrange(server, layer_output(layer));
	free(layer);
	focus_update(server);
}

static void handle_new_surface(void *owner, void *data) {
	struct server *server = owner;
	struct wlr_layer_surface_v1 *wlr = data;
	struct output *output = wlr->output ? wlr->output->data : outputs_current(server);
	if (!output || !output_is_active(output)) {
		wlr_layer_surface_v1_destroy(wlr);
		return;
	}
	wlr->output = output->wlr;
	output_announce_scale(output, wlr->surface);

	struct shell_layer *layer = NEW(struct shell_layer);
	layer->server = server;
	layer->wlr = wlr;
	layer->owner.layer = layer;
	layer->scene = must(wlr_scene_layer_surface_v1_create(
		server->scene.layers[scene_layers[wlr->pending.layer]], wlr));
	layer->popups = must(wlr_scene_tree_create(server->scene.layers[SCENE_POPUPS]));
	layer->scene->tree->node.data = layer->popups->node.data = &layer->owner;
	wl_list_insert(server->desktop.layers.prev, &layer->link);

	listeners_init(&layer->listeners, layer);
	listeners_add(&layer->listeners, &wlr->surface->events.commit, handle_commit);
	listeners_add(&layer->listeners, &wlr->events.new_popup, handle_new_popup);
	listeners_add(&layer->listeners, &wlr->events.destroy, handle_destroy);
}

void layers_init(struct server *server) {
	struct wlr_layer_shell_v1 *shell = must(wlr_layer_shell_v1_create(server->display, 4));
	listeners_add(&server->listeners, &shell->events.new_surface, handle_new_surface);
}
