#include "desktop.h"
#include "common/display.h"
#include "fovea-tracker-v1-client-protocol.h"
#include "xdg-output-unstable-v1-client-protocol.h"
#include "xdg-shell-client-protocol.h"
#include <err.h>
#include <stdlib.h>

static void free_screen(void *data) {
	struct screen *screen = data;
	g_clear_pointer(&screen->logical, zxdg_output_v1_destroy);
	wl_output_destroy(screen->output);
	g_free(screen->name);
	g_free(screen);
}

static void handle_global(void *data, struct wl_registry *registry, uint32_t name,
	const char *interface, uint32_t version) {
	struct desktop *desktop = data;
	const struct {
		const struct wl_interface *interface;
		uint32_t version;
		void **proxy;
	} wanted[] = {
		{&fovea_tracker_v1_interface, 1, (void **)&desktop->tracker},
		{&wl_compositor_interface, 1, (void **)&desktop->compositor},
		{&wl_shm_interface, 1, (void **)&desktop->shm},
		{&wl_seat_interface, 1, (void **)&desktop->seat},
		{&xdg_wm_base_interface, 1, (void **)&desktop->shell},
		{&zxdg_output_manager_v1_interface, 2, (void **)&desktop->layout},
	};
	for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
		if (g_str_equal(interface, wanted[i].interface->name) && *wanted[i].proxy == NULL &&
			version >= wanted[i].version) {
			*wanted[i].proxy =
				wl_registry_bind(registry, name, wanted[i].interface, wanted[i].version);
		}
	}
	if (g_str_equal(interface, wl_output_interface.name)) {
		struct screen *screen = g_new0(struct screen, 1);
		screen->output = wl_registry_bind(registry, name, &wl_output_interface, 1);
		g_ptr_array_add(desktop->screens, screen);
	}
}

static void handle_position(void *data, struct zxdg_output_v1 *output, int32_t x, int32_t y) {
	struct screen *screen = data;
	screen->x = x;
	screen->y = y;
}

static void handle_size(void *data, struct zxdg_output_v1 *output, int32_t width, int32_t height) {
	struct screen *screen = data;
	screen->width = width;
	screen->height = height;
}

static void handle_done(void *data, struct zxdg_output_v1 *output) {
}

static void handle_name(void *data, struct zxdg_output_v1 *output, const char *name) {
	struct screen *screen = data;
	g_free(screen->name);
	screen->name = g_strdup(name);
}

static void handle_description(void *data, struct zxdg_output_v1 *output, const char *text) {
}

static void handle_ping(void *data, struct xdg_wm_base *shell, uint32_t serial) {
	xdg_wm_base_pong(shell, serial);
}

static void handle_capabilities(void *data, struct wl_seat *seat, uint32_t capabilities) {
	struct desktop *desktop = data;
	desktop->has_keyboard |= (capabilities & WL_SEAT_CAPABILITY_KEYBOARD) != 0;
}

void desktop_open(struct desktop *desktop) {
	static const struct zxdg_output_v1_listener output_listener = {
		handle_position, handle_size, handle_done, handle_name, handle_description};
	static const struct xdg_wm_base_listener shell_listener = {handle_ping};
	static const struct wl_seat_listener seat_listener = {.capabilities = handle_capabilities};
	*desktop = (struct desktop){.screens = g_ptr_array_new_with_free_func(free_screen)};
	desktop->display = display_open(handle_global, desktop);
	display_require(desktop->tracker, "tracker protocol");
	if (desktop->seat) {
		wl_seat_add_listener(desktop->seat, &seat_listener, desktop);
	}
	if (desktop->shell) {
		xdg_wm_base_add_listener(desktop->shell, &shell_listener, NULL);
	}
	for (guint i = 0; desktop->layout && i < desktop->screens->len; i++) {
		struct screen *screen = desktop->screens->pdata[i];
		screen->logical = zxdg_output_manager_v1_get_xdg_output(desktop->layout, screen->output);
		zxdg_output_v1_add_listener(screen->logical, &output_listener, screen);
	}
	// Another compositor shows a sandboxed client the global, and the plugin refuses it now.
	display_require(
		wl_display_roundtrip(desktop->display) < 0 ? NULL : desktop->tracker, "tracker protocol");
}

const struct screen *desktop_screen(const struct desktop *desktop, const char *name) {
	GString *names = g_string_new("all");
	for (guint i = 0; i < desktop->screens->len; i++) {
		const struct screen *screen = desktop->screens->pdata[i];
		if (name == NULL || g_strcmp0(screen->name, name) == 0) {
			g_string_free(names, TRUE);
			return screen;
		}
		g_string_append_printf(names, ", %s", screen->name ? screen->name : "one without a name");
	}
	errx(EXIT_FAILURE, "no output named '%s' is on; there are: %s", name ? name : "", names->str);
}

void desktop_close(struct desktop *desktop) {
	g_ptr_array_unref(desktop->screens);
	fovea_tracker_v1_destroy(desktop->tracker);
	g_clear_pointer(&desktop->compositor, wl_compositor_destroy);
	g_clear_pointer(&desktop->shm, wl_shm_destroy);
	g_clear_pointer(&desktop->seat, wl_seat_destroy);
	g_clear_pointer(&desktop->shell, xdg_wm_base_destroy);
	g_clear_pointer(&desktop->layout, zxdg_output_manager_v1_destroy);
	wl_display_disconnect(desktop->display);
}
