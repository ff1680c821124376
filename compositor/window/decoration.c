// Who draws the frame: the desktop, unless the client asks to, by xdg-decoration or KDE's protocol.
#include <wlr/types/wlr_server_decoration.h>
#include <wlr/types/wlr_xdg_decoration_v1.h>

#include "window/desktop.h"

struct decoration {
	struct wlr_xdg_toplevel_decoration_v1 *xdg; // one of these two is set
	struct wlr_server_decoration *kde;

	struct wl_listener destroy;
	struct wl_listener request_mode;
	struct wl_listener commit;
	struct wl_listener mode;
};

static void set_decorated(struct wlr_surface *surface, bool decorated) {
	struct window *window = xdg_window_from_surface(surface);
	if (window) {
		window_set_decorated(window, decorated);
	}
}

static void apply_xdg_mode(struct decoration *decoration) {
	struct wlr_xdg_surface *base = decoration->xdg->toplevel->base;
	bool ours = decoration->xdg->requested_mode != WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_CLIENT_SIDE;
	set_decorated(base->surface, ours);
	if (base->initialized) {
		wlr_xdg_toplevel_decoration_v1_set_mode(decoration->xdg,
			ours ? WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_SERVER_SIDE
				 : WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_CLIENT_SIDE);
	}
}

static void handle_request_mode(struct wl_listener *listener, void *data) {
	struct decoration *decoration = wl_container_of(listener, decoration, request_mode);
	apply_xdg_mode(decoration);
}

static void handle_commit(struct wl_listener *listener, void *data) {
	struct decoration *decoration = wl_container_of(listener, decoration, commit);
	if (decoration->xdg->toplevel->base->initial_commit) {
		apply_xdg_mode(decoration);
	}
}

static void apply_kde_mode(struct decoration *decoration) {
	set_decorated(decoration->kde->surface,
		decoration->kde->mode == WLR_SERVER_DECORATION_MANAGER_MODE_SERVER);
}

static void handle_mode(struct wl_listener *listener, void *data) {
	struct decoration *decoration = wl_container_of(listener, decoration, mode);
	apply_kde_mode(decoration);
}

static void handle_destroy(struct wl_listener *listener, void *data) {
	struct decoration *decoration = wl_container_of(listener, decoration, destroy);
	set_decorated(
		decoration->xdg ? decoration->xdg->toplevel->base->surface : decoration->kde->surface,
		false);
	if (decoration->xdg) {
		wl_list_remove(&decoration->request_mode.link);
		wl_list_remove(&decoration->commit.link);
	} else {
		wl_list_remove(&decoration->mode.link);
	}
	wl_list_remove(&decoration->destroy.link);
	free(decoration);
}

static struct decoration *decoration_create(struct wl_signal *destroy) {
	struct decoration *decoration = NEW(struct decoration);
	add_listener(destroy, &decoration->destroy, handle_destroy);
	return decoration;
}

static void handle_new_toplevel_decoration(struct wl_listener *listener, void *data) {
	struct wlr_xdg_toplevel_decoration_v1 *xdg = data;
	struct decoration *decoration = decoration_create(&xdg->events.destroy);
	decoration->xdg = xdg;
	add_listener(&xdg->events.request_mode, &decoration->request_mode, handle_request_mode);
	add_listener(&xdg->toplevel->base->surface->events.commit, &decoration->commit, handle_commit);
	apply_xdg_mode(decoration);
}

static void handle_new_kde_decoration(struct wl_listener *listener, void *data) {
	struct wlr_server_decoration *kde = data;
	struct decoration *decoration = decoration_create(&kde->events.destroy);
	decoration->kde = kde;
	add_listener(&kde->events.mode, &decoration->mode, handle_mode);
	apply_kde_mode(decoration);
}

bool decorations_kde_wants_frame(struct desktop *desktop, struct wlr_surface *surface) {
	struct wlr_server_decoration *kde;
	wl_list_for_each(kde, &desktop->kde_decorations->decorations, link) {
		if (kde->surface == surface) {
			return kde->mode == WLR_SERVER_DECORATION_MANAGER_MODE_SERVER;
		}
	}
	return false;
}

void decorations_init(struct desktop *desktop) {
	struct wlr_xdg_decoration_manager_v1 *xdg =
		must(wlr_xdg_decoration_manager_v1_create(desktop->core->display));
	add_listener(&xdg->events.new_toplevel_decoration,
		&desktop->decorations.new_toplevel_decoration, handle_new_toplevel_decoration);

	struct wlr_server_decoration_manager *kde = desktop->kde_decorations =
		must(wlr_server_decoration_manager_create(desktop->core->display));
	wlr_server_decoration_manager_set_default_mode(kde, WLR_SERVER_DECORATION_MANAGER_MODE_SERVER);
	add_listener(&kde->events.new_decoration, &desktop->decorations.new_kde_decoration,
		handle_new_kde_decoration);
}

void decorations_finish(struct desktop *desktop) {
	wl_list_remove(&desktop->decorations.new_toplevel_decoration.link);
	wl_list_remove(&desktop->decorations.new_kde_decoration.link);
}
