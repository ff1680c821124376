// Menus and tooltips of windows and panels.
#include <wlr/types/wlr_layer_shell_v1.h>
#include <wlr/types/wlr_xdg_shell.h>

#include "limits/account.h"
#include "server.h"

// Popups and the scene graph are walked by recursion.
enum {
	MAX_NESTING = 32
};

struct popup {
	struct server *server;
	struct wlr_xdg_popup *wlr;
	struct wlr_scene_tree *tree;
	struct wl_list link; // desktop.menus, or empty
	struct listeners listeners;
};

struct wlr_surface *popup_root(struct wlr_surface *surface) {
	struct wlr_xdg_popup *popup;
	for (int depth = 0;
		depth < MAX_NESTING && surface && (popup = wlr_xdg_popup_try_from_wlr_surface(surface));
		depth++) {
		surface = popup->parent;
	}
	return surface;
}

// A popup that is made for a surface with children could close a loop, or join two deep trees.
void popup_check_ancestors(void *server, void *wlr_xdg_popup) {
	struct wlr_xdg_surface *base = ((struct wlr_xdg_popup *)wlr_xdg_popup)->base;
	struct wlr_surface *root = popup_root(base->surface);
	if (!wl_list_empty(&base->popups)) {
		wl_resource_post_error(base->client->resource, XDG_WM_BASE_ERROR_INVALID_POPUP_PARENT,
			"a popup cannot be its own ancestor, or younger than its children");
	} else if (root && wlr_xdg_popup_try_from_wlr_surface(root)) {
		account_refuse(account_of(base->client->client), "%d nested popups", MAX_NESTING);
	}
}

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

// A grab takes the keyboard, so only a panel or the window in use may have one. A panel may adopt
// its popup after the grab.
static bool may_grab(struct server *server, struct wlr_xdg_popup *wlr) {
	struct wlr_surface *root = popup_root(wlr->base->surface);
	if (server->lock.locked) {
		return false;
	}
	return root
		? root == server->desktop.focus_root || wlr_layer_surface_v1_try_from_wlr_surface(root)
		: layers_include_client(server, wlr->base->client->client);
}

// The client has got an input event with this serial, and the user has not turned to another since:
// it has the keyboard, or there has been no later click or touch.
static bool answers_input(struct wlr_seat *seat, struct wl_client *wl_client, uint32_t serial) {
	struct wlr_seat_client *client = wlr_seat_client_for_wl_client(seat, wl_client);
	uint32_t now = wl_display_get_serial(seat->display), age = now - serial;
	return client && wlr_seat_client_validate_event_serial(client, serial) &&
		(client == seat->keyboard_state.focused_client ||
			(age <= now - seat->pointer_state.grab_serial &&
				age <= now - seat->touch_state.grab_serial));
}

void popup_check_grab(struct server *server, struct wlr_xdg_popup *wlr, uint32_t serial) {
	struct wlr_seat *seat = server->seat.wlr;
	if (wlr->base->surface->mapped) {
		return; // wlroots sends the error
	}
	// wlroots would list the popup twice, or take the pointer from the drag without ending that.
	if (wlr->seat || seat->drag || !may_grab(server, wlr) ||
		!answers_input(seat, wlr->base->client->client, serial)) {
		wlr_xdg_popup_destroy(wlr);
	}
}

static void handle_commit(void *owner, void *data) {
	struct popup *popup = owner;
	if (popup->wlr->seat && !may_grab(popup->server, popup->wlr)) {
		wlr_xdg_popup_destroy(popup->wlr);
	} else if (popup->wlr->base->initial_commit) {
		handle_reposition(popup, NULL);
	}
}

static void handle_map(void *owner, void *data) {
	struct popup *popup = owner;
	if (popup->wlr->seat && may_grab(popup->server, popup->wlr)) {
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
