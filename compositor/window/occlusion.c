// wlr_scene has no spatial index: each change, frame and hit test walks every enabled node. So the
// stack of windows is put into it without those that others cover, which then cost next to nothing.
#include <string.h>

#include "server.h"

enum {
	FAR = 1 << 29, // beyond any output; subsurfaces may lie further than an int can add up
	MAX_OPAQUE_RECTANGLES = 32 // of one window; more would cost more than they save
};

static void extend(pixman_box32_t *bounds, pixman_box32_t box) {
	if (box.x1 == box.x2 || box.y1 == box.y2) {
		return;
	}
	*bounds = bounds->x1 == bounds->x2
		? box
		: (pixman_box32_t){min_int(bounds->x1, box.x1), min_int(bounds->y1, box.y1),
			  max_int(bounds->x2, box.x2), max_int(bounds->y2, box.y2)};
}

// `part` is in the node's own coordinates; NULL is all of it.
static void add_opaque(
	struct footprint *footprint, pixman_box32_t box, const pixman_region32_t *part) {
	int count = pixman_region32_n_rects(&footprint->opaque);
	if (count + (part ? pixman_region32_n_rects(part) : 1) > MAX_OPAQUE_RECTANGLES) {
		return;
	}
	pixman_region32_t opaque;
	pixman_region32_init_rect(&opaque, 0, 0, box.x2 - box.x1, box.y2 - box.y1);
	if (part) {
		pixman_region32_intersect(&opaque, &opaque, part);
	}
	pixman_region32_translate(&opaque, box.x1, box.y1);
	pixman_region32_union(&footprint->opaque, &footprint->opaque, &opaque);
	pixman_region32_fini(&opaque);
}

static pixman_box32_t box_at(int x, int y, int width, int height) {
	return (pixman_box32_t){x, y, x + min_int(width, FAR), y + min_int(height, FAR)};
}

static void measure_rect(struct footprint *footprint, struct wlr_scene_rect *rect, int x, int y) {
	pixman_box32_t box = box_at(x, y, rect->width, rect->height);
	extend(&footprint->reach, box);
	if (rect->color[3] > 0) {
		extend(&footprint->drawn, box);
	}
	if (rect->color[3] == 1) {
		add_opaque(footprint, box, NULL);
	}
}

// Surfaces and title bars all state their size, and what is opaque of them.
static void measure_buffer(
	struct footprint *footprint, struct wlr_scene_buffer *buffer, int x, int y) {
	pixman_box32_t box = box_at(x, y, buffer->dst_width, buffer->dst_height);
	extend(&footprint->reach, box);
	extend(&footprint->drawn, box);
	if (buffer->buffer && buffer->opacity == 1) {
		add_opaque(footprint, box, &buffer->opaque_region);
	}
}

static int move(int from, int by) {
	return clamp_int(from + clamp_int(by, -2 * FAR, 2 * FAR), -FAR, FAR);
}

static void measure(struct footprint *footprint, struct wlr_scene_node *node, int x, int y) {
	if (!node->enabled) {
		return;
	}
	x = move(x, node->x);
	y = move(y, node->y);
	if (node->type == WLR_SCENE_NODE_RECT) {
		measure_rect(footprint, wlr_scene_rect_from_node(node), x, y);
	} else if (node->type == WLR_SCENE_NODE_BUFFER) {
		measure_buffer(footprint, wlr_scene_buffer_from_node(node), x, y);
	} else {
		struct wlr_scene_node *child;
		wl_list_for_each(child, &wlr_scene_tree_from_node(node)->children, link) {
			measure(footprint, child, x, y);
		}
	}
}

// Returns whether the view now covers, or can be covered by, anything else than before.
static bool remeasure(struct view *view) {
	struct footprint *old = &view->footprint, fresh = {0};
	pixman_region32_init(&fresh.opaque);
	measure(&fresh, &view->tree->node, 0, 0);
	bool changed = memcmp(&fresh.drawn, &old->drawn, sizeof(fresh.drawn)) != 0 ||
		!pixman_region32_equal(&fresh.opaque, &old->opaque);
	pixman_region32_fini(&old->opaque);
	*old = fresh;
	return changed;
}

// The window next above a node, or NULL. The preview of a snap lies among them.
static struct wlr_scene_node *window_above(struct wlr_scene_node *node) {
	const struct wl_list *end = &node->parent->children;
	while (node->link.next != end) {
		node = wl_container_of(node->link.next, node, link);
		if (node->data) {
			return node;
		}
	}
	return NULL;
}

// `above` is NULL for the front one.
static void put_in_scene(
	struct wlr_scene_node *node, struct wlr_scene_tree *windows, struct wlr_scene_node *above) {
	if (node->parent != windows) {
		// It arrives on top, where it must not show.
		wlr_scene_node_set_enabled(node, false);
		wlr_scene_node_reparent(node, windows);
	}
	if (window_above(node) != above && above) {
		wlr_scene_node_place_below(node, above);
	} else if (window_above(node) != above) {
		wlr_scene_node_raise_to_top(node);
	}
	wlr_scene_node_set_enabled(node, true);
}

// From the front, so that raising a window moves only that one.
static void stack_the_seen(struct server *server) {
	pixman_region32_t bare;
	pixman_region32_init(&bare);
	struct output *output;
	wl_list_for_each(output, &server->outputs.all, link) {
		const struct wlr_box *box = &output->box;
		if (output_is_active(output)) {
			pixman_region32_union_rect(&bare, &bare, box->x, box->y, box->width, box->height);
		}
	}
	struct wlr_scene_node *above = NULL;
	struct view *view;
	wl_list_for_each(view, &server->desktop.views, link) {
		struct wlr_scene_node *node = &view->tree->node;
		const struct footprint *footprint = &view->footprint;
		if (!node->enabled ||
			pixman_region32_contains_rectangle(&bare, &footprint->drawn) == PIXMAN_REGION_OUT) {
			wlr_scene_node_reparent(node, server->scene.unseen);
			continue;
		}
		put_in_scene(node, server->scene.layers[SCENE_WINDOWS], above);
		pixman_region32_subtract(&bare, &bare, &footprint->opaque);
		above = node;
	}
	pixman_region32_fini(&bare);
}

void occlusion_update(struct server *server) {
	struct desktop *desktop = &server->desktop;
	struct view *view, *next;
	wl_list_for_each_safe(view, next, &desktop->unmeasured, unmeasured_link) {
		desktop->occlusion_outdated |= remeasure(view);
		wl_list_remove(&view->unmeasured_link);
		wl_list_init(&view->unmeasured_link);
	}
	if (desktop->occlusion_outdated) {
		desktop->occlusion_outdated = false;
		stack_the_seen(server);
	}
	wlr_scene_node_set_enabled(&server->scene.layers[SCENE_WINDOWS]->node, true);
}

void occlusion_notify_view(struct view *view) {
	if (wl_list_empty(&view->unmeasured_link)) {
		wl_list_insert(&view->server->desktop.unmeasured, &view->unmeasured_link);
	}
	scene_notify_change(view->server);
}

void occlusion_notify_stack(struct server *server) {
	server->desktop.occlusion_outdated = true;
	scene_notify_change(server);
}

void occlusion_expect_many_changes(struct server *server) {
	wlr_scene_node_set_enabled(&server->scene.layers[SCENE_WINDOWS]->node, false);
	occlusion_notify_stack(server);
}

// A covered window may still get the pointer: by its grip, or through one that takes no input.
struct wlr_scene_node *occlusion_node_at(
	struct desktop *desktop, double x, double y, double *node_x, double *node_y) {
	struct view *view;
	wl_list_for_each(view, &desktop->views, link) {
		const pixman_box32_t *reach = &view->footprint.reach;
		bool near = !wl_list_empty(&view->unmeasured_link) ||
			(x >= reach->x1 && x < reach->x2 && y >= reach->y1 && y < reach->y2);
		struct wlr_scene_node *node =
			near ? wlr_scene_node_at(&view->tree->node, x, y, node_x, node_y) : NULL;
		if (node) {
			return node;
		}
	}
	return NULL;
}
