// The connection to the compositor, and what it offers.
#ifndef FOVEA_TRACK_DESKTOP_H
#define FOVEA_TRACK_DESKTOP_H

#include <glib.h>
#include <stdbool.h>
#include <wayland-client.h>

struct screen {
	struct wl_output *output;
	struct zxdg_output_v1 *logical;
	char *name;
	int x, y, width, height; // in the layout
};

// The globals are those of the moment of connecting. All but the tracker may be NULL.
struct desktop {
	struct wl_display *display;
	struct fovea_tracker_v1 *tracker;
	struct wl_compositor *compositor;
	struct wl_shm *shm;
	struct wl_seat *seat;
	struct xdg_wm_base *shell;
	struct zxdg_output_manager_v1 *layout;
	bool has_keyboard; // the seat has had one, so that it may be asked for
	GPtrArray *screens; // from the oldest
};

// These exit with a message on any failure.
void desktop_open(struct desktop *desktop);
const struct screen *desktop_screen(const struct desktop *desktop, const char *name);
void desktop_close(struct desktop *desktop);

#endif
