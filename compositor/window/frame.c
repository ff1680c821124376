// The border and title bar that the desktop draws around a window.
#include "server.h"

enum {
	BORDER = 1,
	GRIP = 8, // unseen, around the border, to resize by
	CORNER = 16, // how far along an edge its corner reaches
};

static const float clear[4] = {0}, black[4] = {0, 0, 0, 1};

void frame_init(struct view *view) {
	struct frame *frame = &view->frame;
	frame->letterbox = must(wlr_scene_rect_create(view->tree, 0, 0, black));
	frame->tree = must(wlr_scene_tree_create(view->tree));
	frame->grip = must(wlr_scene_rect_create(frame->tree, 0, 0, clear));
	for (size_t i = 0; i < LENGTH(frame->borders); i++) {
		frame->borders[i] = must(wlr_scene_rect_create(frame->tree, 0, 0, clear));
	}
	frame->title_bar = must(wlr_scene_buffer_create(frame->tree, NULL));
}

struct margins frame_margins(const struct view *view) {
	if (!view->decorated || view->fullscreen) {
		return (struct margins){0};
	}
	int border = view->tile == TILE_MAXIMIZED ? 0 : BORDER;
	return (struct margins){.top = title_bar_height(view->server) + border, .side = border};
}

static void place_parts(struct view *view, const float color[4]) {
	struct frame *frame = &view->frame;
	struct margins margins = frame_margins(view);
	int width = view->box.width, height = view->box.height, side = margins.side, top = margins.top;
	const struct wlr_box borders[] = {
		{-side, -top, width + 2 * side, side},
		{-side, height, width + 2 * side, side},
		{-side, side - top, side, height + top - side},
		{width, side - top, side, height + top - side},
	};
	for (size_t i = 0; i < LENGTH(borders); i++) {
		scene_place_rect(frame->borders[i], &borders[i]);
		wlr_scene_rect_set_color(frame->borders[i], color);
	}
	// A tile has none, or it would take clicks from its neighbour.
	int grip = view_is_floating(view) ? GRIP : 0;
	scene_place_rect(frame->grip,
		&(struct wlr_box){
			-side - grip, -top - grip, width + 2 * (side + grip), height + top + side + 2 * grip});
	wlr_scene_node_set_position(&frame->title_bar->node, 0, side - top);
}

static bool same_look(const struct frame_look *a, const struct frame_look *b) {
	return a->width == b->width && a->scale == b->scale && a->active == b->active &&
		a->maximized == b->maximized && a->hovered == b->hovered;
}

void frame_update(struct view *view) {
	struct frame *frame = &view->frame;
	struct wlr_box screen = view->wanted;
	screen.x -= view->box.x;
	screen.y -= view->box.y;
	scene_place_rect(frame->letterbox, view->fullscreen ? &screen : &(struct wlr_box){0});

	bool shown = frame_margins(view).top > 0;
	wlr_scene_node_set_enabled(&frame->tree->node, shown);
	if (!shown) {
		return;
	}
	struct output *output = view_output(view);
	struct frame_look look = {
		.width = view->box.width,
		.scale = output ? output->wlr->scale : 1,
		.active = view == view->server->desktop.active_view,
		.maximized = view->tile == TILE_MAXIMIZED,
		.hovered = frame->hovered,
	};
	const struct theme *theme = &view->server->config->theme;
	place_parts(view, look.active ? theme->active : theme->inactive);
	if (!same_look(&look, &frame->drawn)) {
		title_bar_draw(view, &look);
		frame->drawn = look;
	}
}

static uint32_t edges_near(double at, int low, int high, uint32_t low_edge, uint32_t high_edge) {
	if (at < low + CORNER) {
		return low_edge;
	}
	return at >= high - CORNER ? high_edge : WLR_EDGE_NONE;
}

enum frame_part frame_part_at(const struct view *view, double x, double y, uint32_t *edges) {
	struct margins margins = frame_margins(view);
	if (!margins.top) {
		return FRAME_NONE;
	}
	struct wlr_box inside = view->box;
	inside.y -= margins.top - margins.side;
	inside.height += margins.top - margins.side;
	if (wlr_box_contains_point(&inside, x, y)) {
		return y < view->box.y ? title_bar_part_at(view, x - view->box.x) : FRAME_NONE;
	}
	*edges = edges_near(x, inside.x, inside.x + inside.width, WLR_EDGE_LEFT, WLR_EDGE_RIGHT) |
		edges_near(y, inside.y, inside.y + inside.height, WLR_EDGE_TOP, WLR_EDGE_BOTTOM);
	return FRAME_BORDER;
}

void frame_hover(struct server *server, struct view *view, enum frame_part part) {
	struct view *previous = server->desktop.hovered;
	part = part == FRAME_TITLE || part == FRAME_BORDER ? FRAME_NONE : part;
	server->desktop.hovered = view;
	if (previous && previous != view) {
		previous->frame.hovered = FRAME_NONE;
		frame_update(previous);
	}
	if (view && view->frame.hovered != part) {
		view->frame.hovered = part;
		frame_update(view);
	}
}
