// Lists windows for task bars, by wlroots' protocol, which can also control them, and by ext's.
#include <wlr/types/wlr_ext_foreign_toplevel_list_v1.h>
#include <wlr/types/wlr_foreign_toplevel_management_v1.h>

#include "server.h"

struct foreign {
	struct wlr_foreign_toplevel_handle_v1 *handle;
	struct wlr_ext_foreign_toplevel_handle_v1 *entry;
	struct listeners listeners;
};

void foreign_init(struct server *server) {
	server->desktop.foreign_manager = must(wlr_foreign_toplevel_manager_v1_create(server->display));
	server->desktop.foreign_list =
		must(wlr_ext_foreign_toplevel_list_v1_create(server->display, 1));
}

static void handle_request_maximize(void *view, void *data) {
	const struct wlr_foreign_toplevel_handle_v1_maximized_event *event = data;
	view_set_maximized(view, event->maximized);
	if (event->maximized) {
		view_present(view);
	}
}

static void handle_request_minimize(void *view, void *data) {
	const struct wlr_foreign_toplevel_handle_v1_minimized_event *event = data;
	if (event->minimized) {
		view_minimize(view);
	} else {
		view_present(view);
	}
}

static void handle_request_fullscreen(void *view, void *data) {
	const struct wlr_foreign_toplevel_handle_v1_fullscreen_event *event = data;
	view_set_fullscreen(view, event->fullscreen, event->output);
	if (event->fullscreen) {
		view_present(view);
	}
}

static void handle_request_activate(void *view, void *data) {
	view_present(view);
}

static void handle_request_close(void *owner, void *data) {
	struct view *view = owner;
	view->impl->close(view);
}

static struct wlr_ext_foreign_toplevel_handle_v1_state names_of(const struct view *view) {
	return (struct wlr_ext_foreign_toplevel_handle_v1_state){view->title, view->app_id};
}

void foreign_create(struct view *view) {
	struct desktop *desktop = &view->server->desktop;
	struct foreign *foreign = view->foreign = NEW(struct foreign);
	struct wlr_ext_foreign_toplevel_handle_v1_state names = names_of(view);
	foreign->entry = must(wlr_ext_foreign_toplevel_handle_v1_create(desktop->foreign_list, &names));
	struct wlr_foreign_toplevel_handle_v1 *handle = foreign->handle =
		must(wlr_foreign_toplevel_handle_v1_create(desktop->foreign_manager));
	struct listeners *listeners = &foreign->listeners;
	listeners_init(listeners, view);
	listeners_add(listeners, &handle->events.request_maximize, handle_request_maximize);
	listeners_add(listeners, &handle->events.request_minimize, handle_request_minimize);
	listeners_add(listeners, &handle->events.request_fullscreen, handle_request_fullscreen);
	listeners_add(listeners, &handle->events.request_activate, handle_request_activate);
	listeners_add(listeners, &handle->events.request_close, handle_request_close);
	foreign_update_names(view);
}

void foreign_destroy(struct view *view) {
	listeners_clear(&view->foreign->listeners);
	wlr_foreign_toplevel_handle_v1_destroy(view->foreign->handle);
	wlr_ext_foreign_toplevel_handle_v1_destroy(view->foreign->entry);
	free(view->foreign);
	view->foreign = NULL;
}

void foreign_update_names(struct view *view) {
	if (view->foreign) {
		struct wlr_ext_foreign_toplevel_handle_v1_state names = names_of(view);
		wlr_ext_foreign_toplevel_handle_v1_update_state(view->foreign->entry, &names);
		wlr_foreign_toplevel_handle_v1_set_title(view->foreign->handle, view->title);
		wlr_foreign_toplevel_handle_v1_set_app_id(view->foreign->handle, view->app_id);
	}
}

// wlroots sends only what has changed.
void foreign_update(struct view *view) {
	struct wlr_foreign_toplevel_handle_v1 *handle = view->foreign->handle;
	wlr_foreign_toplevel_handle_v1_set_maximized(handle, view->tile == TILE_MAXIMIZED);
	wlr_foreign_toplevel_handle_v1_set_minimized(handle, view->minimized);
	wlr_foreign_toplevel_handle_v1_set_fullscreen(handle, view->fullscreen);
	wlr_foreign_toplevel_handle_v1_set_activated(handle, view == view->server->desktop.active_view);
	struct view *parent = view_parent(view);
	wlr_foreign_toplevel_handle_v1_set_parent(handle, parent ? parent->foreign->handle : NULL);

	struct output *output, *home = view_output(view);
	wl_list_for_each(output, &view->server->outputs.all, link) {
		if (output == home) {
			wlr_foreign_toplevel_handle_v1_output_enter(handle, output->wlr);
		} else {
			wlr_foreign_toplevel_handle_v1_output_leave(handle, output->wlr);
		}
	}
}
