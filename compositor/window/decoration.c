// Who draws the frame: the desktop, unless the client asks to, by xdg-decoration or KDE's protocol.
#include <wlr/types/wlr_server_decoration.h>
#include <wlr/types/wlr_xdg_decoration_v1.h>

#include "server.h"

struct decoration {
	struct wlr_xdg_toplevel_decoration_v1 *xdg; // one of these two is set
	struct wlr_server_decoration *kde;
	struct listeners listeners;
};

static void set_decorated(struct wlr_surface *surface, bool decorated) {
	struct view *view = xdg_view_from_surface(surface);
	if (view) {
		view_set_decorated(view, decorated);
	}
}

static void handle_xdg_request_mode(void *owner, void *data) {
	struct decoration *decoration = owner;
	struct wlr_xdg_surface *base = decoration->xdg->toplevel->base;
	bool ours = decoration->xdg->requested_mode != WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_CLIENT_SIDE;
	set_decorated(base->surface, ours);
	if (base->initialized) {
		wlr_xdg_toplevel_decoration_v1_set_mode(decoration->xdg,
			ours ? WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_SERVER_SIDE
				 : WLR_XDG_TOPLEVEL_DECORATION_V1_MODE_CLIENT_SIDE);
	}
}

static void handle_xdg_commit(void *owner, void *data) {
	struct decoration *decoration = owner;
	if (decoration->xdg->toplevel->base->initial_commit) {
		handle_xdg_request_mode(decoration, NULL);
	}
}

static void handle_kde_mode(void *owner, void *data) {
	struct decoration *decoration = owner;
	set_decorated(decoration->kde->surface,
		decoration->kde->mode == WLR_SERVER_DECORATION_MANAGER_MODE_SERVER);
}

static void handle_destroy(void *owner, void *data) {
	struct decoration *decoration = owner;
	set_decorated(
		decoration->xdg ? decoration->xdg->toplevel->base->surface : decoration->kde->surface,
		false);
	listeners_clear(&decoration->listeners);
	free(decoration);
}

static struct decoration *decoration_create(struct wl_signal *destroy) {
	struct decoration *decoration = NEW(struct decoration);
	listeners_init(&decoration->listeners, decoration);
	listeners_add(&decoration->listeners, destroy, handle_destroy);
	return decoration;
}

static void handle_new_xdg(void *owner, void *data) {
	struct wlr_xdg_toplevel_decoration_v1 *xdg = data;
	struct decoration *decoration = decoration_create(&xdg->events.destroy);
	decoration->xdg = xdg;
	listeners_add(&decoration->listeners, &xdg->events.request_mode, handle_xdg_request_mode);
	listeners_add(
		&decoration->listeners, &xdg->toplevel->base->surface->events.commit, handle_xdg_commit);
	handle_xdg_request_mode(decoration, NULL);
}

static void handle_new_kde(void *owner, void *data) {
	struct wlr_server_decoration *kde = data;
	struct decoration *decoration = decoration_create(&kde->events.destroy);
	decoration->kde = kde;
	listeners_add(&decoration->listeners, &kde->events.mode, handle_kde_mode);
	handle_kde_mode(decoration, NULL);
}

bool decorations_kde_wants_frame(struct server *server, struct wlr_surface *surface) {
	struct wlr_server_decoration *kde;
	wl_list_for_each(kde, &server->desktop.kde_decorations->decorations, link) {
		if (kde->surface == surface) {
			return kde->mode == WLR_SERVER_DECORATION_MANAGER_MODE_SERVER;
		}
	}
	return false;
}

void decorations_init(struct server *server) {
	struct wlr_xdg_decoration_manager_v1 *xdg =
		must(wlr_xdg_decoration_manager_v1_create(server->display));
	listeners_add(&server->listeners, &xdg->events.new_toplevel_decoration, handle_new_xdg);

	struct wlr_server_decoration_manager *kde = server->desktop.kde_decorations =
		must(wlr_server_decoration_manager_create(server->display));
	wlr_server_decoration_manager_set_default_mode(kde, WLR_SERVER_DECORATION_MANAGER_MODE_SERVER);
	listeners_add(&server->listeners, &kde->events.new_decoration, handle_new_kde);
}
