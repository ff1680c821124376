#include "leniency.h"

#include <string.h>
#include <wlr/types/wlr_layer_shell_v1.h>
#include <wlr/types/wlr_xdg_shell.h>

#include "util.h"

// Sees each request just before wlroots does.
static void handle_message(void *data, enum wl_protocol_logger_type direction,
	const struct wl_protocol_logger_message *message) {
	if (strcmp(wl_resource_get_class(message->resource), "wl_surface") != 0 ||
		strcmp(message->message->name, "commit") != 0) {
		return;
	}
	struct wlr_surface *surface = wlr_surface_from_resource(message->resource);
	struct wlr_xdg_surface *xdg = wlr_xdg_surface_try_from_wlr_surface(surface);
	struct wlr_layer_surface_v1 *layer = wlr_layer_surface_v1_try_from_wlr_surface(surface);
	if (xdg && xdg->role != WLR_XDG_SURFACE_ROLE_NONE) {
		if (xdg->role == WLR_XDG_SURFACE_ROLE_POPUP && xdg->popup && !xdg->configured) {
			xdg->popup->pending.geometry = xdg->popup->scheduled.geometry;
		}
		xdg->configured = true;
		xdg->initial_commit = false; // wlroots asserts that no first commit has mapped it
	} else if (layer) {
		layer->initial_commit = false;
		layer->configured = true;
	}
}

struct wl_protocol_logger *forgive_early_buffers(struct wl_display *display) {
	return must(wl_display_add_protocol_logger(display, handle_message, NULL));
}
