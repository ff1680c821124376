#include <wlr/types/wlr_input_method_v2.h>
#include <wlr/types/wlr_text_input_v3.h>

#include "input/seat.h"

struct input_popup {
	struct wl_list link; // input_method.popups
	struct wlr_input_popup_surface_v2 *wlr;
	struct wlr_scene_tree *tree;
	struct wlr_box sent; // the caret as last sent, from the popup's corner

	struct wl_listener destroy;
};

// The text cursor in the layout; if the field does not say where that is, its whole surface.
static bool find_caret(struct seat *seat, struct wlr_box *caret) {
	const struct wlr_text_input_v3 *field = seat->input_method.active;
	if (!field || !desktop_locate_surface(seat->desktop, field->focused_surface, caret)) {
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
	if (caret.x != popup->sent.x || caret.y != popup->sent.y || caret.width != popup->sent.width ||
		caret.height != popup->sent.height) {
		popup->sent = caret;
		wlr_input_popup_surface_v2_send_text_input_rectangle(popup->wlr, &caret);
	}
}

void input_popups_place(struct seat *seat) {
	struct input_popup *popup;
	wl_list_for_each(popup, &seat->input_method.popups, link) {
		struct wlr_box caret;
		struct output *output =
			find_caret(seat, &caret) ? outputs_nearest(seat->outputs, caret.x, caret.y) : NULL;
		wlr_scene_node_set_enabled(&popup->tree->node, output);
		if (output) {
			place(popup, caret, &output->box);
		}
	}
}

static void handle_destroy(struct wl_listener *listener, void *data) {
	struct input_popup *popup = wl_container_of(listener, popup, destroy);
	wl_list_remove(&popup->destroy.link);
	wl_list_remove(&popup->link);
	wlr_scene_node_destroy(&popup->tree->node);
	free(popup);
}

void input_popup_create(struct seat *seat, struct wlr_input_popup_surface_v2 *wlr) {
	struct input_popup *popup = NEW(struct input_popup);
	popup->wlr = wlr;
	popup->tree = must(wlr_scene_tree_create(seat->scene->layers[SCENE_POPUPS]));
	must(wlr_scene_subsurface_tree_create(popup->tree, popup->wlr->surface));
	wl_list_insert(&seat->input_method.popups, &popup->link);
	add_listener(&popup->wlr->events.destroy, &popup->destroy, handle_destroy);
	output_announce_scale(outputs_current(seat->outputs), popup->wlr->surface);
	input_popups_place(seat);
}
