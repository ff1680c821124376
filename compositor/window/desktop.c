#include "window/desktop.h"

#include "server.h"

enum {
	MAX_ANCESTORS = 16
};

void desktop_init(struct server *server) {
	struct desktop *desktop = &server->desktop;
	wl_list_init(&desktop->views);
	wl_list_init(&desktop->layers);
	wl_list_init(&desktop->menus);
	wl_list_init(&desktop->x11_menus);
	wl_list_init(&desktop->unmeasured);
	desktop->switcher.card = canvas_node_create(server->scene.layers[SCENE_NOTICES]);
	xdg_shell_init(server);
	decorations_init(server);
	layers_init(server);
	foreign_init(server);
	focus_init(server);
}

void desktop_configure(struct server *server) {
	struct desktop *desktop = &server->desktop;
	int last = server->config->workspaces - 1;
	desktop->title_height = 0;
	struct view *view;
	wl_list_for_each(view, &desktop->views, link) {
		view->workspace = min_int(view->workspace, last);
		view->frame.drawn = (struct frame_look){0};
	}
	desktop_show_workspace(server, min_int(desktop->workspace, last));
}

void desktop_arrange(struct server *server) {
	occlusion_expect_many_changes(server);
	struct view *view;
	wl_list_for_each(view, &server->desktop.views, link) {
		view_follow_output(view);
		view_arrange(view);
	}
}

static void restack(struct server *server) {
	struct view *view, *above = NULL;
	wl_list_for_each(view, &server->desktop.views, link) {
		if (view->impl->restack && view->impl->restack(view, above)) {
			above = view;
		}
	}
	occlusion_notify_stack(server);
}

// Clients are told too, so that they can stop drawing while hidden.
static void show_and_hide(struct server *server) {
	struct view *view;
	wl_list_for_each(view, &server->desktop.views, link) {
		if (view->tree->node.enabled != view_is_shown(view)) {
			grab_forget_view(server, view);
		}
		view_arrange(view);
	}
	restack(server);
}

static void switch_workspace(struct server *server, int workspace) {
	server->desktop.workspace = workspace;
	occlusion_expect_many_changes(server);
	show_and_hide(server);
}

void desktop_show_workspace(struct server *server, int workspace) {
	switch_workspace(server, workspace);
	focus_front(server);
}

static struct view *named_parent(struct view *view) {
	struct view *parent = view->impl->parent(view);
	return parent && parent->surface ? parent : NULL;
}

// Clients make these links. A window whose line is too long, or endless, stands alone.
struct view *view_parent(struct view *view) {
	struct view *parent = named_parent(view), *ancestor = parent;
	for (int count = 0; ancestor && count < MAX_ANCESTORS; count++) {
		ancestor = named_parent(ancestor);
	}
	return ancestor ? NULL : parent;
}

static struct view *eldest(struct view *view) {
	for (struct view *parent; (parent = view_parent(view));) {
		view = parent;
	}
	return view;
}

static bool descends_from(struct view *view, const struct view *ancestor) {
	while (view && view != ancestor) {
		view = view_parent(view);
	}
	return view;
}

static bool is_behind(const struct view *view, const struct view *other) {
	const struct view *each;
	wl_list_for_each(each, &view->server->desktop.views, link) {
		if (each == view || each == other) {
			return each == other;
		}
	}
	return false;
}

// Puts a view and all that descend from it, in the order that they had, just
// in front of `anchor`, or with NULL in front of everything.
static void gather_branch(struct view *root, struct view *anchor) {
	struct wl_list *views = &root->server->desktop.views, branch;
	wl_list_init(&branch);
	struct view *view, *next;
	wl_list_for_each_safe(view, next, views, link) {
		if (view != root && descends_from(view, root)) {
			wl_list_remove(&view->link);
			wl_list_insert(branch.prev, &view->link);
		}
	}
	wl_list_remove(&root->link);
	wl_list_insert(branch.prev, &root->link);
	wl_list_insert_list(anchor ? anchor->link.prev : views, &branch);
}

void view_raise(struct view *view) {
	// From the eldest ancestor down, so that each ends up above its parent and siblings.
	for (struct view *done = NULL; done != view;) {
		struct view *next = view;
		while (view_parent(next) != done) {
			next = view_parent(next);
		}
		gather_branch(next, NULL);
		done = next;
	}
	restack(view->server);
}

static void set_family(struct view *member, bool minimized, int workspace) {
	struct view *root = eldest(member), *view;
	wl_list_for_each(view, &member->server->desktop.views, link) {
		if (descends_from(view, root)) {
			view->minimized = minimized;
			view->workspace = workspace;
		}
	}
	show_and_hide(member->server);
}

void view_minimize(struct view *view) {
	if (view->surface) {
		set_family(view, true, view->workspace);
		focus_front(view->server);
	}
}

void view_send_to_workspace(struct view *view, int workspace) {
	set_family(view, false, workspace);
	focus_front(view->server);
}

void view_present(struct view *view) {
	if (!view->surface) {
		return;
	}
	if (view->workspace != view->server->desktop.workspace) {
		switch_workspace(view->server, view->workspace);
	}
	if (!view_is_shown(view)) {
		set_family(view, false, view->workspace);
	}
	if (view_bring_into_sight(view)) {
		view_arrange(view);
	}
	view_raise(view);
	focus_view(view->server, view);
}

void view_parent_changed(struct view *view) {
	struct view *parent = view->surface ? view_parent(view) : NULL;
	if (parent && (parent->minimized != view->minimized || parent->workspace != view->workspace)) {
		set_family(view, parent->minimized, parent->workspace);
		focus_front(view->server);
	}
	// Only as far as needed, or a program could raise itself over others this way.
	if (parent && is_behind(view, parent)) {
		gather_branch(view, parent);
		restack(view->server);
	}
	view_refresh(view);
}
