// Menus and tooltips of windows and panels.
#include <wlr/types/wlr_xdg_shell.h>

#include "server.h"

// The scene graph is walked by recursion.
enum {
	MAX_TREE_DEPTH = 64
};

struct popup {
	struct server *server;
	struct wlr_xdg_popup *wlr;
	struct wlr_scene_tree *tree;
	struct wl_list link; // desktop.menus, or empty
	struct listeners listeners;
};

struct wlr_surface *popups_focus(struct server *server) {
	struct wl_list *menus = &server->desktop.menus;
	if (wl_list_empty(menus) || !wlr_seat_keyboard_has_grab(server->seat.wlr)) {
		return NULL;
	}
	struct popup *popup = wl_container_of(menus->next, popup, link);
	return popup->wlr->base->surface;
}

// Keeps the popup on the output that its anchor is on. A window's popups also avoid the panels.
static void unconstrain(struct popup *popup) {
	struct wlr_xdg_popup_configure *scheduled = &popup->wlr->scheduled;
	int x, y;
	wlr_scene_node_coords(&popup->tree->node.parent->node, &x, &y);
	const struct wlr_box *anchor = &scheduled->rules.anchor_rect;
	struct output *output = outputs_nearest(popup->server, x + (anchor->x + anchor->width / 2.0),
		y + (anchor->y + anchor->height / 2.0));
	if (!output) {
		return;
	}
	struct view *view = scene_owner_of(&popup->tree->node).view;
	struct wlr_box area = view && !view->fullscreen ? output->usable : output->box;
	area.x -= x;
	area.y -= y;
	wlr_xdg_positioner_rules_get_geometry(&scheduled->rules, &scheduled->geometry);
	wlr_xdg_positioner_rules_unconstrain_box(&scheduled->rules, &area, &scheduled->geometry);
	if (!popup->wlr->base->surface->mapped) {
		output_announce_scale(output, popup->wlr->base->surface);
	}
}

static void handle_reposition(void *owner, void *data) {
	struct popup *popup = owner;
	if (popup->wlr->base->initialized) {
		unconstrain(popup);
		wlr_xdg_surface_schedule_configure(popup->wlr->base);
	}
}

// A reactive popup is kept on the screen also while its parent moves.
static void handle_scene_changed(void *owner, void *data) {
	struct popup *popup = owner;
	struct wlr_xdg_popup_configure *scheduled = &popup->wlr->scheduled;
	if (!scheduled->rules.reactive || !popup->wlr->base->initialized) {
		return;
	}
	struct wlr_box before = scheduled->geometry;
	unconstrain(popup);
	if (!wlr_box_equal(&before, &scheduled->geometry)) {
		wlr_xdg_surface_schedule_configure(popup->wlr->base);
	}
}

// A grab takes the keyboard, so only a panel or the window in use may have one.
static bool may_grab(struct popup *popup) {
	struct scene_owner owner = scene_owner_of(&popup->tree->node);
	struct server *server = popup->server;
	return !server->lock.locked &&
		(owner.layer || (owner.view && owner.view->surface == server->desktop.focus_root));
}

static void handle_commit(void *owner, void *data) {
	struct popup *popup = owner;
	if (popup->wlr->seat && !may_grab(popup)) {
		wlr_xdg_popup_destroy(popup->wlr);
	} else if (popup->wlr->base->initial_commit) {
		handle_reposition(popup, NULL);
	}
}

static void handle_map(void *owner, void *data) {
	struct popup *popup = owner;
	if (popup->wlr->seat && may_grab(popup)) {
		wl_list_insert(&popup->server->desktop.menus, &popup->link);
		focus_update(popup->server);
	}
}

static void handle_unmap(void *owner, void *data) {
	struct popup *popup = owner;
	wl_list_remove(&popup->link);
	wl_list_init(&popup->link);
	focus_update(popup->server);
}

static void handle_new_popup(void *owner, void *data) {
	struct popup *popup = owner;
	popup_create(popup->server, data, popup->tree);
}

static void handle_destroy(void *owner, void *data) {
	struct popup *popup = owner;
	wlr_scene_node_destroy(&popup->tree->node);
}

// The tree goes with the popup or with the parent's tree, whichever is first.
static void handle_tree_destroy(void *owner, void *data) {
	struct popup *popup = owner;
	listeners_clear(&popup->listeners);
	wl_list_remove(&popup->link);
	free(popup);
}

void popup_create(struct server *server, struct wlr_xdg_popup *wlr, struct wlr_scene_tree *parent) {
	int depth = 0;
	for (struct wlr_scene_tree *tree = parent; tree; tree = tree->node.parent) {
		depth++;
	}
	if (depth > MAX_TREE_DEPTH) {
		wl_client_post_implementation_error(
			wlr->base->client->client, "popups are nested too deep");
		return;
	}
	struct popup *popup = NEW(struct popup);
	popup->server = server;
	popup->wlr = wlr;
	popup->tree = must(wlr_scene_xdg_surface_create(parent, wlr->base));
	wl_list_init(&popup->link);

	struct listeners *listeners = &popup->listeners;
	listeners_init(listeners, popup);
	listeners_add(listeners, &wlr->base->surface->events.commit, handle_commit);
	listeners_add(listeners, &wlr->base->surface->events.map, handle_map);
	listeners_add(listeners, &wlr->base->surface->events.unmap, handle_unmap);
	listeners_add(listeners, &wlr->base->events.new_popup, handle_new_popup);
	listeners_add(listeners, &wlr->events.reposition, handle_reposition);
	listeners_add(listeners, &server->scene.changed, handle_scene_changed);
	listeners_add(listeners, &wlr->events.destroy, handle_destroy);
	listeners_add(listeners, &popup->tree->node.events.destroy, handle_tree_destroy);
}
