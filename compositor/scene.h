// The scene graph's fixed layers, and questions about what lies where.
#ifndef COMPOSITOR_SCENE_H
#define COMPOSITOR_SCENE_H

#include <wlr/types/wlr_compositor.h>
#include <wlr/types/wlr_scene.h>

struct server;

// From the bottom up.
enum scene_layer {
	SCENE_BACKDROP,
	SCENE_SHELL_BACKGROUND,
	SCENE_SHELL_BOTTOM,
	SCENE_WINDOWS,
	SCENE_SHELL_TOP,
	SCENE_X11_MENUS,
	SCENE_SHELL_OVERLAY,
	SCENE_POPUPS,
	SCENE_NOTICES,
	SCENE_LAYER_COUNT,
};

struct scene {
	struct wlr_scene *root;
	// Exactly one of these two is enabled.
	struct wlr_scene_tree *unlocked, *locked;
	struct wlr_scene_tree *layers[SCENE_LAYER_COUNT]; // in `unlocked`
	struct wlr_scene_tree *unseen; // never enabled: the windows that are hidden or covered
	struct wlr_scene_tree *drag_icons; // above `unlocked`, out of the pointer's reach

	// Emitted when the event loop goes idle after surfaces have moved, changed, come or gone.
	struct wl_signal changed;
	struct wl_event_source *change_pending; // may be NULL
};

// What the `data` of a tree points to, if anything. One member is set.
struct scene_owner {
	struct view *view;
	struct shell_layer *layer;
};

// Any member may be NULL. A view without a surface means its frame.
struct target {
	struct view *view;
	struct shell_layer *layer;
	struct wlr_surface *surface;
	double x, y; // on the surface
};

void scene_init(struct server *server);
void scene_finish(struct scene *scene);
void scene_notify_change(struct server *server);

struct scene_owner scene_owner_of(struct wlr_scene_node *node);
struct target scene_target_at(struct server *server, double x, double y);
// Finds where a surface is in the layout. False if it is unmapped or hidden, but not if covered.
bool scene_locate(struct scene *scene, struct wlr_surface *surface, struct wlr_box *box);
void scene_place_rect(struct wlr_scene_rect *rect, const struct wlr_box *box);

#endif
