// The stack of windows, the workspaces, the panels, and who has the keyboard.
#ifndef COMPOSITOR_WINDOW_DESKTOP_H
#define COMPOSITOR_WINDOW_DESKTOP_H

#include "window/view.h"

struct wlr_xdg_popup;
struct wlr_xwayland_surface;

// An override-redirect window whose type does not say whether it takes keys.
struct x11_menu {
	struct wl_list link; // desktop.x11_menus
	struct wlr_surface *surface; // NULL unless listed
};

struct switcher {
	struct view *selected; // NULL while the switcher is closed
	struct wlr_scene_buffer *card;
};

struct desktop {
	struct wl_list views; // struct view, mapped, from the front
	struct wl_list layers; // struct shell_layer, oldest first
	struct wl_list menus; // mapped popups that hold a grab, newest first
	struct wl_list x11_menus; // struct x11_menu, newest first
	struct wl_list unmeasured; // struct view, whose footprint may have changed
	bool occlusion_outdated;
	int workspace;
	int title_height;

	// Any of these may be NULL. The keys go to a menu, else the layer, else the view.
	struct view *active_view;
	struct shell_layer *chosen_layer;
	struct wlr_surface *x11_menu; // one of `x11_menus`, whose program has grabbed the keyboard
	const struct wlr_surface *focus_root; // only to notice a change by

	struct view *hovered; // whose frame is under the pointer; may be NULL
	struct switcher switcher;
	struct wlr_xdg_activation_v1 *activation;
	struct wlr_foreign_toplevel_manager_v1 *foreign_manager;
	struct wlr_ext_foreign_toplevel_list_v1 *foreign_list;
	struct wlr_server_decoration_manager *kde_decorations;
};

// desktop.c
void desktop_init(struct server *server);
// Takes up a new config.
void desktop_configure(struct server *server);
// Fits every view to the outputs and their usable areas.
void desktop_arrange(struct server *server);
void desktop_show_workspace(struct server *server, int workspace);
// These three take the view's parents and dialogs along.
void view_raise(struct view *view);
void view_minimize(struct view *view);
void view_send_to_workspace(struct view *view, int workspace);
// Shows, raises and focuses the view, wherever it was.
void view_present(struct view *view);
// Brings a dialog to its new parent's workspace, and above it.
void view_parent_changed(struct view *view);

// occlusion.c
// The view, or one of its surfaces, has changed.
void occlusion_notify_view(struct view *view);
// Views have changed order, or one has gone.
void occlusion_notify_stack(struct server *server);
// Hides all windows until the next update, since wlr_scene changes hidden nodes without a walk.
// That update also takes up any change of the outputs.
void occlusion_expect_many_changes(struct server *server);
// Due before each frame. Not for use in a surface's signals, when its nodes may lag behind it.
void occlusion_update(struct server *server);
// wlr_scene_node_at() for the windows, covered or not.
struct wlr_scene_node *occlusion_node_at(
	struct desktop *desktop, double x, double y, double *node_x, double *node_y);

// focus.c
void focus_init(struct server *server);
// `view` may be NULL.
void focus_view(struct server *server, struct view *view);
// Focuses the front view, unless the active one is still shown.
void focus_front(struct server *server);
// The user has clicked or touched this.
void focus_target(struct server *server, const struct target *target);
// An xdg-activation token that is good for one use. wlroots owns the string.
const char *focus_grant_token(struct server *server);
// Gives the keyboard to whoever should have it now.
void focus_update(struct server *server);

// switcher.c
void switcher_step(struct server *server, bool backwards);
void switcher_accept(struct server *server);
void switcher_cancel(struct server *server);

// layer.c
void layers_init(struct server *server);
// Places the output's layer surfaces and works out its usable area.
void layers_arrange(struct output *output);
void layers_close_orphans(struct server *server);
// Hides the top layer wherever a full-screen window is in front.
void layers_update_cover(struct server *server);
// The layer surface that is to have the keyboard, or NULL.
struct wlr_surface *layers_focus(struct server *server);
bool layer_takes_focus(const struct shell_layer *layer);
bool layers_include_client(struct server *server, const struct wl_client *client);

// popup.c
void popup_create(struct server *server, struct wlr_xdg_popup *wlr, struct wlr_scene_tree *parent);
// Ends the client of a new popup that is its own ancestor, or nested too deep.
void popup_check_ancestors(void *server, void *wlr_xdg_popup);
// Dismisses a popup that may not have the grab that it is asking for.
void popup_check_grab(struct server *server, struct wlr_xdg_popup *wlr, uint32_t serial);
// Follows popups to their parents, as far as they may be nested. NULL if one has no parent yet.
struct wlr_surface *popup_root(struct wlr_surface *surface);
// The newest popup that holds a grab, or NULL.
struct wlr_surface *popups_focus(struct server *server);

// x11_window.c
void x11_window_create(struct server *server, struct wlr_xwayland_surface *wlr);

// x11_menus.c
void x11_menu_add(struct server *server, struct x11_menu *menu, struct wlr_surface *surface);
// Does nothing to one that is not listed. Follow either of these with focus_update().
void x11_menu_remove(struct server *server, struct x11_menu *menu);
void x11_menus_forget(struct server *server);
// Due before each key that goes down.
void x11_menus_update_focus(struct server *server);

// xdg.c, decoration.c
void xdg_shell_init(struct server *server);
// The view of an xdg toplevel, or NULL.
struct view *xdg_view_from_surface(struct wlr_surface *surface);
void decorations_init(struct server *server);
// Whether KDE's protocol asks for a frame around this surface.
bool decorations_kde_wants_frame(struct server *server, struct wlr_surface *surface);

#endif
