// A view is a window that the desktop manages, whichever protocol made it.
#ifndef COMPOSITOR_WINDOW_VIEW_H
#define COMPOSITOR_WINDOW_VIEW_H

#include <wlr/util/edges.h>

#include "output/output.h"
#include "scene.h"

// X11's limit, which also keeps sums of coordinates from overflowing.
enum {
	MAX_WINDOW_SIDE = 32767
};

enum tile {
	TILE_NONE,
	TILE_MAXIMIZED,
	TILE_LEFT,
	TILE_RIGHT,
};

// 0 where the client sets no limit.
struct size_limits {
	int min_width, min_height, max_width, max_height;
};

struct view_impl {
	// Tells the client `wanted` and the view's state.
	void (*configure)(struct view *view);
	void (*activate)(struct view *view, bool active);
	void (*close)(struct view *view);
	struct view *(*parent)(struct view *view); // may return NULL
	struct size_limits (*limits)(struct view *view);
	// Called for every view in turn, from the front, when the stack changes. `above` is the last
	// for which it returned true, or NULL. May be NULL.
	bool (*restack)(struct view *view, struct view *above);
};

enum frame_part {
	FRAME_NONE,
	FRAME_TITLE,
	FRAME_MINIMIZE,
	FRAME_MAXIMIZE,
	FRAME_CLOSE,
	FRAME_BORDER,
};

// All that the title bar's picture depends on, but for the title and the theme.
struct frame_look {
	int width;
	float scale;
	bool active, maximized;
	enum frame_part hovered;
};

struct frame {
	struct wlr_scene_tree *tree;
	struct wlr_scene_rect *grip, *borders[4];
	struct wlr_scene_buffer *title_bar;
	struct wlr_scene_rect *letterbox; // behind a full-screen window
	enum frame_part hovered;
	struct frame_look drawn; // zeroed to have it drawn again
};

struct margins {
	int top, side; // the bottom is as wide as the sides
};

// An output by name, since it may go and come back, and where it was when last seen.
struct home {
	char output[OUTPUT_NAME_SIZE];
	struct wlr_box box;
};

// Where a view lies in the layout, with its subsurfaces, popups and frame.
struct footprint {
	pixman_box32_t drawn, reach; // the latter also has the frame's unseen grip
	pixman_region32_t opaque;
};

struct view {
	const struct view_impl *impl;
	struct server *server;
	struct wl_list link; // desktop.views, while mapped
	struct scene_owner owner;
	struct wlr_scene_tree *tree; // at the content's top left corner
	struct footprint footprint;
	struct wl_list unmeasured_link; // desktop.unmeasured, or empty
	struct wlr_surface *surface; // NULL unless mapped
	char *title, *app_id;

	// Boxes hold the content, without the frame, in layout coordinates.
	struct wlr_box box; // on the screen
	struct wlr_box wanted; // asked of the client
	struct wlr_box restored; // to return to, while tiled or full screen; may be empty
	uint32_t resized_edges; // their opposites stay put whatever size the client picks
	bool placed;
	struct home home;
	struct {
		struct home home; // no name unless the view waits for this output to return
		struct wlr_box floating;
	} exile;

	enum tile tile;
	bool fullscreen, minimized, resizing, decorated;
	bool refuses_focus; // until it is clicked
	int workspace;

	struct frame frame;
	struct foreign *foreign; // NULL unless mapped
};

// view.c
void view_init(struct view *view, struct server *server, const struct view_impl *impl);
void view_finish(struct view *view);
void view_map(struct view *view, struct wlr_surface *surface, int width, int height);
void view_unmap(struct view *view);
// The client has drawn at this size; `settled` if it had seen the last configure by then.
void view_commit(struct view *view, int width, int height, bool settled);
// Works out `wanted` from the view's state and tells the client.
void view_arrange(struct view *view);
// Brings the scene, the frame and task bars up to date with the view.
void view_refresh(struct view *view);
void view_set_names(struct view *view, const char *title, const char *app_id); // may be NULL
void view_set_decorated(struct view *view, bool decorated);
void view_set_tile(struct view *view, enum tile tile);
void view_set_maximized(struct view *view, bool maximized);
// `output` may be NULL, for the one that the view is on.
void view_set_fullscreen(struct view *view, bool fullscreen, struct wlr_output *output);
// Makes the view float at `box`, by the user's or the client's wish.
void view_float_at(struct view *view, struct wlr_box box);
bool view_is_shown(const struct view *view);
// The mapped parent, or NULL. Following these always ends, and soon.
struct view *view_parent(struct view *view);
// The mapped view that a surface is part of, also as a subsurface or a popup. May be NULL.
struct view *view_from_surface(struct wlr_surface *surface);

static inline bool view_is_floating(const struct view *view) {
	return view->tile == TILE_NONE && !view->fullscreen;
}

// placement.c
struct output *view_output(struct view *view); // NULL if there is no output at all
void view_set_home(struct view *view, struct output *output);
// Chooses the output that a new view will open on.
struct output *view_choose_home(struct view *view);
// Chooses the position of a view that has none yet.
void view_place(struct view *view);
// Keeps the view with its output as that moves, shrinks, goes or returns.
void view_follow_output(struct view *view);
// Lowers `box` as needed to keep the title bar from under a panel or off the top of the screen.
void view_reveal_title(const struct view *view, const struct output *output, struct wlr_box *box);
// Moves a floating view onto its output if next to nothing of it is on any. True if it did.
bool view_bring_into_sight(struct view *view);
void view_send_to_output(struct view *view, struct output *output);
// The part of the output's usable area that a tile takes, frame and all.
struct wlr_box tile_area(const struct output *output, enum tile tile);
// What remains of `area` inside the view's frame.
struct wlr_box view_content_area(const struct view *view, struct wlr_box area);

// frame.c
void frame_init(struct view *view);
void frame_update(struct view *view);
struct margins frame_margins(const struct view *view);
// `edges` is set for FRAME_BORDER.
enum frame_part frame_part_at(const struct view *view, double x, double y, uint32_t *edges);
// Lights the button under the pointer. `view` may be NULL.
void frame_hover(struct server *server, struct view *view, enum frame_part part);

// title_bar.c
int title_bar_height(struct server *server);
enum frame_part title_bar_part_at(const struct view *view, double x);
void title_bar_draw(struct view *view, const struct frame_look *look);

// foreign.c
void foreign_init(struct server *server);
void foreign_create(struct view *view);
void foreign_destroy(struct view *view);
void foreign_update(struct view *view);
void foreign_update_names(struct view *view);

#endif
