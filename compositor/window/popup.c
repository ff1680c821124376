// Menus and tooltips of windows and panels.
#include <wlr/types/wlr_layer_shell_v1.h>
#include <wlr/types/wlr_xdg_shell.h>

#include "limits/account.h"
#include "window/desktop.h"

// Popups and the scene graph are walked by recursion.
enum {
	MAX_NESTING = 32
};

struct popup {
	struct desktop *desktop;
	struct wlr_xdg_popup *wlr;
	struct wlr_scene_tree *tree;
	struct wl_list link; // desktop.menus, or empty

	struct wl_listener commit;
	struct wl_listener map;
	struct wl_listener unmap;
	struct wl_listener new_popup;
	struct wl_listener reposition;
	struct wl_listener scene_change;
	struct wl_listener destroy;
	struct wl_listener tree_destroy;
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
void popup_check_ancestors(struct wlr_xdg_popup *wlr) {
	struct wlr_xdg_surface *base = wlr->base;
	struct wlr_surface *root = popup_root(base->surface);
	if (!wl_list_empty(&base->popups)) {
		wl_resource_post_error(base->client->resource, XDG_WM_BASE_ERROR_INVALID_POPUP_PARENT,
			"a popup cannot be its own ancestor, or younger than its children");
	} else if (root && wlr_xdg_popup_try_from_wlr_surface(root)) {
		account_refuse(account_of(base->client->client), "%d nested popups", MAX_NESTING);
	}
}

struct wlr_surface *popups_focus(struct desktop *desktop) {
	struct wl_list *menus = &desktop->menus;
	if (wl_list_empty(menus) || !wlr_seat_keyboard_has_grab(desktop->core->wlr_seat)) {
		return NULL;
	}
	struct popup *popup = wl_container_of(menus->next, popup, link);
	return popup->wlr->base->surface;
}

void popups_dismiss(struct desktop *desktop) {
	if (!desktop->core->wlr_seat->drag) {
		wlr_seat_pointer_end_grab(desktop->core->wlr_seat);
	}
}

// Keeps the popup on the output that its anchor is on. A window's popups also avoid the panels.
static void unconstrain(struct popup *popup) {
	struct wlr_xdg_popup_configure *scheduled = &popup->wlr->scheduled;
	int x, y;
	wlr_scene_node_coords(&popup->tree->node.parent->node, &x, &y);
	const struct wlr_box *anchor = &scheduled->rules.anchor_rect;
	struct output *output = outputs_nearest(popup->desktop->outputs,
		x + (anchor->x + anchor->width / 2.0), y + (anchor->y + anchor->height / 2.0));
	if (!output) {
		return;
	}
	struct window *window = scene_owner_of(&popup->tree->node).window;
	struct wlr_box area = window && !window->fullscreen ? output->usable : output->box;
	area.x -= x;
	area.y -= y;
	wlr_xdg_positioner_rules_get_geometry(&scheduled->rules, &scheduled->geometry);
	wlr_xdg_positioner_rules_unconstrain_box(&scheduled->rules, &area, &scheduled->geometry);
	if (!popup->wlr->base->surface->mapped) {
		output_announce_scale(output, popup->wlr->base->surface);
	}
}

static void configure(struct popup *popup) {
	if (popup->wlr->base->initialized) {
		unconstrain(popup);
		wlr_xdg_surface_schedule_configure(popup->wlr->base);
	}
}

static void handle_reposition(struct wl_listener *listener, void *data) {
	struct popup *popup = wl_container_of(listener, popup, reposition);
	configure(popup);
}

// A reactive popup is kept on the screen also while its parent moves.
static void handle_scene_change(struct wl_listener *listener, void *data) {
	struct popup *popup = wl_container_of(listener, popup, scene_change);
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
static bool may_grab(struct desktop *desktop, struct wlr_xdg_popup *wlr) {
	struct wlr_surface *root = popup_root(wlr->base->surface);
	if (scene_is_locked(desktop->scene)) {
		return false;
	}
	return root ? root == desktop->focus_root || wlr_layer_surface_v1_try_from_wlr_surface(root)
				: layers_include_client(desktop, wlr->base->client->client);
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

void popup_check_grab(struct desktop *desktop, struct wlr_xdg_popup *wlr, uint32_t serial) {
	struct wlr_seat *seat = desktop->core->wlr_seat;
	if (wlr->base->surface->mapped) {
		return; // wlroots sends the error
	}
	// wlroots would list the popup twice, or take the pointer from the drag without ending that.
	if (wlr->seat || seat->drag || !may_grab(desktop, wlr) ||
		!answers_input(seat, wlr->base->client->client, serial)) {
		wlr_xdg_popup_destroy(wlr);
	}
}

static void handle_commit(struct wl_listener *listener, void *data) {
	struct popup *popup = wl_container_of(listener, popup, commit);
	if (popup->wlr->seat && !may_grab(popup->desktop, popup->wlr)) {
		wlr_xdg_popup_destroy(popup->wlr);
	} else if (popup->wlr->base->initial_commit) {
		configure(popup);
	}
}

static void handle_map(struct wl_listener *listener, void *data) {
	struct popup *popup = wl_container_of(listener, popup, map);
	if (popup->wlr->seat && may_grab(popup->desktop, popup->wlr)) {
		wl_list_insert(&popup->desktop->menus, &popup->link);
		focus_update(popup->desktop);
	}
}

static void handle_unmap(struct wl_listener *listener, void *data) {
	struct popup *popup = wl_container_of(listener, popup, unmap);
	wl_list_remove(&popup->link);
	wl_list_init(&popup->link);
	focus_update(popup->desktop);
}

static void handle_new_popup(struct wl_listener *listener, void *data) {
	struct popup *popup = wl_container_of(listener, popup, new_popup);
	popup_create(popup->desktop, data, popup->tree);
}

static void handle_destroy(struct wl_listener *listener, void *data) {
	struct popup *popup = wl_container_of(listener, popup, destroy);
	wlr_scene_node_destroy(&popup->tree->node);
}

// The tree goes with the popup or with the parent's tree, whichever is first.
static void handle_tree_destroy(struct wl_listener *listener, void *data) {
	struct popup *popup = wl_container_of(listener, popup, tree_destroy);
	wl_list_remove(&popup->commit.link);
	wl_list_remove(&popup->map.link);
	wl_list_remove(&popup->unmap.link);
	wl_list_remove(&popup->new_popup.link);
	wl_list_remove(&popup->reposition.link);
	wl_list_remove(&popup->scene_change.link);
	wl_list_remove(&popup->destroy.link);
	wl_list_remove(&popup->tree_destroy.link);
	wl_list_remove(&popup->link);
	free(popup);
}

void popup_create(
	struct desktop *desktop, struct wlr_xdg_popup *wlr, struct wlr_scene_tree *parent) {
	struct popup *popup = NEW(struct popup);
	popup->desktop = desktop;
	popup->wlr = wlr;
	popup->tree = must(wlr_scene_xdg_surface_create(parent, wlr->base));
	wl_list_init(&popup->link);

	add_listener(&wlr->base->surface->events.commit, &popup->commit, handle_commit);
	add_listener(&wlr->base->surface->events.map, &popup->map, handle_map);
	add_listener(&wlr->base->surface->events.unmap, &popup->unmap, handle_unmap);
	add_listener(&wlr->base->events.new_popup, &popup->new_popup, handle_new_popup);
	add_listener(&wlr->events.reposition, &popup->reposition, handle_reposition);
	add_listener(&desktop->scene->events.change, &popup->scene_change, handle_scene_change);
	add_listener(&wlr->events.destroy, &popup->destroy, handle_destroy);
	add_listener(&popup->tree->node.events.destroy, &popup->tree_destroy, handle_tree_destroy);
}
