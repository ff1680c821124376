// Where views open, and where they go when outputs change.
#include <stdio.h>

#include "server.h"

enum {
	CASCADE_STEP = 32,
	MAX_CASCADE = 12,
	MIN_VISIBLE_SIDE = 32 // enough to notice a window by, and to drag it
};

struct output *view_output(struct view *view) {
	struct output *output = outputs_find_active(view->server, view->home.output);
	return output ? output : outputs_current(view->server);
}

void view_set_home(struct view *view, struct output *output) {
	if (output) {
		snprintf(view->home.output, sizeof(view->home.output), "%s", output->wlr->name);
		view->home.box = output->box;
	}
}

struct output *view_choose_home(struct view *view) {
	struct view *parent = view_parent(view);
	struct output *output = parent ? view_output(parent) : view_output(view);
	view_set_home(view, output);
	return output;
}

struct wlr_box tile_area(const struct output *output, enum tile tile) {
	struct wlr_box area = output->usable;
	int half = area.width / 2;
	if (tile == TILE_LEFT) {
		area.width = half;
	} else if (tile == TILE_RIGHT) {
		area.x += half;
		area.width -= half;
	}
	return area;
}

struct wlr_box view_content_area(const struct view *view, struct wlr_box area) {
	struct margins margins = frame_margins(view);
	return (struct wlr_box){
		.x = area.x + margins.side,
		.y = area.y + margins.top,
		.width = max_int(area.width - 2 * margins.side, 1),
		.height = max_int(area.height - margins.top - margins.side, 1),
	};
}

// The box that the view has, or returns to, when it floats.
static struct wlr_box *floating_box(struct view *view) {
	return view_is_floating(view) ? &view->wanted : &view->restored;
}

// Shrinks the view as far as it allows, and then keeps its top left corner in sight.
static void fit_to_output(struct view *view, const struct output *output) {
	struct wlr_box *box = floating_box(view), area = view_content_area(view, output->usable);
	struct size_limits limits = view->impl->limits(view);
	box->width = min_int(box->width, max_int(area.width, limits.min_width));
	box->height = min_int(box->height, max_int(area.height, limits.min_height));
	box->x = clamp_int(box->x, area.x, area.x + area.width - box->width);
	box->y = clamp_int(box->y, area.y, area.y + area.height - box->height);
}

static bool is_in_sight(const struct view *view) {
	const struct wlr_box *box = &view->wanted;
	struct output *output;
	wl_list_for_each(output, &view->server->outputs.all, link) {
		struct wlr_box part;
		if (output_is_active(output) && wlr_box_intersection(&part, box, &output->box) &&
			part.width >= min_int(box->width, MIN_VISIBLE_SIDE) &&
			part.height >= min_int(box->height, MIN_VISIBLE_SIDE)) {
			return true;
		}
	}
	return false;
}

bool view_bring_into_sight(struct view *view) {
	struct output *output = view_output(view);
	if (!output || !view_is_floating(view) || wlr_box_empty(&view->wanted) || is_in_sight(view)) {
		return false;
	}
	fit_to_output(view, output);
	return true;
}

static bool corner_is_taken(struct view *view) {
	struct view *other;
	wl_list_for_each(other, &view->server->desktop.views, link) {
		if (other != view && view_is_shown(other) &&
			abs(other->box.x - view->wanted.x) < CASCADE_STEP / 2 &&
			abs(other->box.y - view->wanted.y) < CASCADE_STEP / 2) {
			return true;
		}
	}
	return false;
}

// A dialog opens over its parent. Others open in the middle, stepping aside
// so that none hides the title of the last.
static void choose_position(struct view *view, const struct output *output) {
	struct view *parent = view_parent(view);
	struct wlr_box area = parent ? parent->box : view_content_area(view, output->usable);
	view->wanted.x = area.x + (area.width - view->wanted.width) / 2;
	view->wanted.y = area.y + (area.height - view->wanted.height) / 2;
	for (int i = 0; !parent && i < MAX_CASCADE && corner_is_taken(view); i++) {
		view->wanted.x += CASCADE_STEP;
		view->wanted.y += CASCADE_STEP;
	}
}

void view_place(struct view *view) {
	struct output *output = view->placed ? view_output(view) : view_choose_home(view);
	if (!output) {
		return;
	}
	if (view_is_floating(view)) {
		if (!view->placed) {
			choose_position(view, output);
		}
		fit_to_output(view, output);
	}
	view->placed = true;
}

static void move_home(struct view *view, struct output *output) {
	struct wlr_box *box = floating_box(view);
	box->x += output->box.x - view->home.box.x;
	box->y += output->box.y - view->home.box.y;
	view_set_home(view, output);
}

void view_send_to_output(struct view *view, struct output *output) {
	view->exile.home = (struct home){0};
	move_home(view, output);
	fit_to_output(view, output);
}

void view_reveal_title(const struct view *view, const struct output *output, struct wlr_box *box) {
	int top = box->y - frame_margins(view).top;
	bool open_above = output->usable.y == output->box.y &&
		wlr_output_layout_output_at(
			view->server->outputs.layout, box->x + box->width / 2.0, output->box.y - 1);
	if (top < output->usable.y && !open_above) {
		box->y += output->usable.y - top;
	}
}

void view_follow_output(struct view *view) {
	if (!view->placed) {
		if (!wlr_box_empty(&view->wanted)) {
			view_place(view);
		}
		return;
	}
	if (outputs_find_active(view->server, view->exile.home.output)) {
		view->home = view->exile.home;
		*floating_box(view) = view->exile.floating;
		view->exile.home = (struct home){0};
	}
	struct output *output = view_output(view);
	if (!output) {
		return;
	}
	bool lost = output != outputs_find_active(view->server, view->home.output);
	if (lost && !*view->exile.home.output) {
		view->exile.home = view->home;
		view->exile.floating = *floating_box(view);
	}
	bool shrunk =
		output->box.width < view->home.box.width || output->box.height < view->home.box.height;
	move_home(view, output);
	if (lost || shrunk) {
		fit_to_output(view, output);
	}
	view_reveal_title(view, output, floating_box(view));
}
