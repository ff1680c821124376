#include "scene.h"

#include "server.h"

struct surface_watch {
	struct server *server;
	struct wlr_surface *surface;
	struct listeners listeners;
};

static void emit_change(void *data) {
	struct server *server = data;
	server->scene.change_pending = NULL;
	occlusion_update(server);
	wl_signal_emit_mutable(&server->scene.changed, NULL);
}

void scene_notify_change(struct server *server) {
	struct scene *scene = &server->scene;
	if (server->running && !scene->change_pending) {
		scene->change_pending = must(wl_event_loop_add_idle(server->loop, emit_change, server));
	}
}

static void handle_surface_change(void *owner, void *data) {
	struct surface_watch *watch = owner;
	struct view *view = view_from_surface(watch->surface);
	if (view) {
		occlusion_notify_view(view);
	}
	scene_notify_change(watch->server);
}

static void handle_surface_destroy(void *owner, void *data) {
	struct surface_watch *watch = owner;
	scene_notify_change(watch->server);
	listeners_clear(&watch->listeners);
	free(watch);
}

static void handle_new_surface(void *owner, void *data) {
	struct wlr_surface *surface = data;
	struct surface_watch *watch = NEW(struct surface_watch);
	watch->server = owner;
	watch->surface = surface;
	listeners_init(&watch->listeners, watch);
	listeners_add(&watch->listeners, &surface->events.commit, handle_surface_change);
	listeners_add(&watch->listeners, &surface->events.unmap, handle_surface_change);
	listeners_add(&watch->listeners, &surface->events.destroy, handle_surface_destroy);
}

void scene_init(struct server *server) {
	struct scene *scene = &server->scene;
	scene->root = must(wlr_scene_create());
	scene->unlocked = must(wlr_scene_tree_create(&scene->root->tree));
	scene->drag_icons = must(wlr_scene_tree_create(&scene->root->tree));
	scene->locked = must(wlr_scene_tree_create(&scene->root->tree));
	wlr_scene_node_set_enabled(&scene->locked->node, false);
	scene->unseen = must(wlr_scene_tree_create(&scene->root->tree));
	wlr_scene_node_set_enabled(&scene->unseen->node, false);
	for (int i = 0; i < SCENE_LAYER_COUNT; i++) {
		scene->layers[i] = must(wlr_scene_tree_create(scene->unlocked));
	}
	wl_signal_init(&scene->changed);
	listeners_add(&server->listeners, &server->compositor->events.new_surface, handle_new_surface);
}

void scene_finish(struct scene *scene) {
	if (scene->change_pending) {
		wl_event_source_remove(scene->change_pending);
	}
	wlr_scene_node_destroy(&scene->root->tree.node);
}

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
	struct server *server, double x, double y, double *node_x, double *node_y) {
	struct scene *scene = &server->scene;
	if (scene->locked->node.enabled) {
		return wlr_scene_node_at(&scene->locked->node, x, y, node_x, node_y);
	}
	struct wlr_scene_node *node = NULL;
	for (int layer = SCENE_LAYER_COUNT - 1; layer >= 0 && !node; layer--) {
		node = layer == SCENE_WINDOWS
			? occlusion_node_at(&server->desktop, x, y, node_x, node_y)
			: wlr_scene_node_at(&scene->layers[layer]->node, x, y, node_x, node_y);
	}
	return node;
}

struct target scene_target_at(struct server *server, double x, double y) {
	struct target target = {0};
	struct wlr_scene_node *node = node_at(server, x, y, &target.x, &target.y);
	if (node && node->type == WLR_SCENE_NODE_BUFFER) {
		target.surface = surface_of(wlr_scene_buffer_from_node(node));
	}
	struct scene_owner owner = scene_owner_of(node);
	target.view = owner.view;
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

bool scene_locate(struct scene *scene, struct wlr_surface *surface, struct wlr_box *box) {
	struct search search = {.surface = surface, .box = box};
	struct view *view =
		surface && scene->unlocked->node.enabled ? view_from_surface(surface) : NULL;
	struct wlr_scene_tree *tree = view ? view->tree : &scene->root->tree;
	wlr_scene_node_for_each_buffer(&tree->node, check_buffer, &search);
	return search.found;
}

void scene_place_rect(struct wlr_scene_rect *rect, const struct wlr_box *box) {
	wlr_scene_node_set_position(&rect->node, box->x, box->y);
	wlr_scene_rect_set_size(rect, box->width, box->height);
}
