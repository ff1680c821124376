#include "common/display.h"
#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void handle_global_remove(void *data, struct wl_registry *registry, uint32_t name) {
}

struct wl_display *display_open(display_global_handler *handler, void *data) {
	const struct wl_registry_listener listener = {handler, handle_global_remove};
	struct wl_display *display = wl_display_connect(NULL);
	if (display == NULL) {
		const char *name = getenv("WAYLAND_DISPLAY");
		errx(EXIT_FAILURE,
			"cannot reach the compositor at %s: %s. Run this in the desktop, or set "
			"WAYLAND_DISPLAY to what fovea printed as it started",
			name ? name : "wayland-0", strerror(errno));
	}
	struct wl_registry *registry = wl_display_get_registry(display);
	wl_registry_add_listener(registry, &listener, data);
	wl_display_roundtrip(display);
	wl_registry_destroy(registry);
	return display;
}

void display_require(const void *proxy, const char *what) {
	if (proxy == NULL) {
		errx(EXIT_FAILURE,
			"the compositor offers no fovea %s: it must be fovea or run under fovea-run, and "
			"%s must not be sandboxed",
			what, program_invocation_short_name);
	}
}
