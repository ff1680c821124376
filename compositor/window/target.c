#include "window/target.h"

#include "window/desktop.h"

static struct wlr_surface *surface_of(struct wlr_scene_buffer *buffer) {
	struct wlr_scene_surface *scene_surface = wlr_scene_surface_try_from_buffer(buffer);
	return scene_surface ? scene_surface->surface : NULL;
}

struct scene_owner scene_owner_of(struct wlr_scene_node *node) {
	while (node && !node->data) {
		node = node->parent ? &node->parent->node : NULL;
	}
	return node ? *(struct scene_owner *)node->data : (struct scene_owner){0};
}

static struct wlr_scene_node *node_at(
	struct desktop *desktop, double x, double y, double *node_x, double *node_y) {
	struct scene *scene = desktop->scene;
	if (scene_is_locked(scene)) {
		return wlr_scene_node_at(&scene->locked->node, x, y, node_x, node_y);
	}
	struct wlr_scene_node *node = NULL;
	for (int layer = SCENE_LAYER_COUNT - 1; layer >= 0 && !node; layer--) {
		node = layer == SCENE_WINDOWS
			? occlusion_node_at(desktop, x, y, node_x, node_y)
			: wlr_scene_node_at(&scene->layers[layer]->node, x, y, node_x, node_y);
	}
	return node;
}

struct target desktop_target_at(struct desktop *desktop, double x, double y) {
	struct target target = {0};
	struct wlr_scene_node *node = node_at(desktop, x, y, &target.x, &target.y);
	if (node && node->type == WLR_SCENE_NODE_BUFFER) {
		target.surface = surface_of(wlr_scene_buffer_from_node(node));
	}
	struct scene_owner owner = scene_owner_of(node);
	target.window = owner.window;
	target.layer = owner.layer;
	return target;
}

struct search {
	struct wlr_surface *surface;
	struct wlr_box *box;
	bool found;
};

static void check_buffer(struct wlr_scene_buffer *buffer, int x, int y, void *data) {
	struct search *search = data;
	struct wlr_surface *surface = search->surface;
	if (surface && surface_of(buffer) == surface) {
		*search->box = (struct wlr_box){x, y, surface->current.width, surface->current.height};
		search->found = true;
	}
}

bool desktop_locate_surface(
	struct desktop *desktop, struct wlr_surface *surface, struct wlr_box *box) {
	struct scene *scene = desktop->scene;
	struct search search = {.surface = surface, .box = box};
	struct window *window =
		surface && !scene_is_locked(scene) ? window_from_surface(surface) : NULL;
	struct wlr_scene_tree *tree = window ? window->tree : &scene->root->tree;
	wlr_scene_node_for_each_buffer(&tree->node, check_buffer, &search);
	return search.found;
}
