// Alt+Tab: the workspace's windows, minimised ones too, from the front.
#include "server.h"

enum {
	MAX_ROWS = 12
};

static bool is_listed(const struct view *view) {
	return view->workspace == view->server->desktop.workspace;
}

// Returns `from` if no other view is listed. With a NULL `from`, starts at an end.
static struct view *neighbour(struct desktop *desktop, struct view *from, bool backwards) {
	struct wl_list *start = from ? &from->link : &desktop->views, *link = start;
	while ((link = backwards ? link->prev : link->next) != start) {
		if (link != &desktop->views) {
			struct view *view = wl_container_of(link, view, link);
			if (is_listed(view)) {
				return view;
			}
		}
	}
	return from;
}

// Draws the page of the list that holds the selection.
static void draw(struct server *server, struct output *output) {
	struct card_row rows[MAX_ROWS];
	size_t count = 0;
	bool has_selection = false;
	struct view *view;
	wl_list_for_each(view, &server->desktop.views, link) {
		if (!is_listed(view) || (count == MAX_ROWS && has_selection)) {
			continue;
		}
		count %= MAX_ROWS;
		bool selected = view == server->desktop.switcher.selected;
		has_selection = has_selection || selected;
		rows[count++] = (struct card_row){view->app_id, view->title, selected};
	}
	card_show(output, server->desktop.switcher.card, rows, count);
}

void switcher_step(struct server *server, bool backwards) {
	struct desktop *desktop = &server->desktop;
	struct switcher *switcher = &desktop->switcher;
	struct view *from = switcher->selected ? switcher->selected : desktop->active_view;
	switcher->selected = neighbour(desktop, from, backwards);
	struct output *output = outputs_current(server);
	if (switcher->selected && output && is_listed(switcher->selected)) {
		draw(server, output);
	}
}

void switcher_cancel(struct server *server) {
	server->desktop.switcher.selected = NULL;
	wlr_scene_buffer_set_buffer(server->desktop.switcher.card, NULL);
}

void switcher_accept(struct server *server) {
	struct view *view = server->desktop.switcher.selected;
	if (view) {
		switcher_cancel(server);
		view_present(view);
	}
}
