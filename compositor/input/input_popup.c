#include <wlr/types/wlr_input_method_v2.h>
#include <wlr/types/wlr_text_input_v3.h>

#include "server.h"

struct input_popup {
	struct wl_list link; // input_method.popups
	struct wlr_input_popup_surface_v2 *wlr;
	struct wlr_scene_tree *tree;
	struct wlr_box told; // the caret as last sent, from the popup's corner
	struct listeners listeners;
};

// The text cursor in the layout; a field that does not say where it is counts as all cursor.
static bool find_caret(struct server *server, struct wlr_box *caret) {
	const struct wlr_text_input_v3 *field = server->seat.input_method.active;
	if (!field || !scene_locate(&server->scene, field->focused_surface, caret)) {
		return false;
	}
	if (field->current.features & WLR_TEXT_INPUT_V3_FEATURE_CURSOR_RECTANGLE) {
		const struct wlr_box *given = &field->current.cursor_rectangle;
		*caret = (struct wlr_box){
			.x = caret->x + clamp_int(given->x, 0, caret->width),
			.y = caret->y + clamp_int(given->y, 0, caret->height),
			.width = clamp_int(given->width, 0, caret->width),
			.height = clamp_int(given->height, 0, caret->height),
		};
	}
	return true;
}

// Below the caret, or above it where there is no room.
static void place(struct input_popup *popup, struct wlr_box caret, const struct wlr_box *screen) {
	const struct wlr_surface_state *size = &popup->wlr->surface->current;
	int x = clamp_int(caret.x, screen->x, screen->x + screen->width - size->width);
	int y = caret.y + caret.height;
	if (size->height > screen->y + screen->height - y) {
		y = max_int(caret.y - size->height, screen->y);
	}
	wlr_scene_node_set_position(&popup->tree->node, x, y);
	caret.x -= x;
	caret.y -= y;
	if (caret.x != popup->told.x || caret.y != popup->told.y || caret.width != popup->told.width ||
		caret.height != popup->told.height) {
		popup->told = caret;
		wlr_input_popup_surface_v2_send_text_input_rectangle(popup->wlr, &caret);
	}
}

void input_popups_place(struct server *server) {
	struct input_popup *popup;
	wl_list_for_each(popup, &server->seat.input_method.popups, link) {
		struct wlr_box caret;
		struct output *output =
			find_caret(server, &caret) ? outputs_nearest(server, caret.x, caret.y) : NULL;
		wlr_scene_node_set_enabled(&popup->tree->node, output);
		if (output) {
			place(popup, caret, &output->box);
		}
	}
}

static void handle_destroy(void *owner, void *data) {
	struct input_popup *popup = owner;
	listeners_clear(&popup->listeners);
	wl_list_remove(&popup->link);
	wlr_scene_node_destroy(&popup->tree->node);
	free(popup);
}

void input_popup_create(void *owner, void *wlr_input_popup_surface) {
	struct server *server = owner;
	struct input_popup *popup = NEW(struct input_popup);
	popup->wlr = wlr_input_popup_surface;
	popup->tree = must(wlr_scene_tree_create(server->scene.layers[SCENE_POPUPS]));
	must(wlr_scene_subsurface_tree_create(popup->tree, popup->wlr->surface));
	wl_list_insert(&server->seat.input_method.popups, &popup->link);
	listeners_init(&popup->listeners, popup);
	listeners_add(&popup->listeners, &popup->wlr->events.destroy, handle_destroy);
	output_announce_scale(outputs_current(server), popup->wlr->surface);
	input_popups_place(server);
}
