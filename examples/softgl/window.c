#include "window.h"
#include "xdg-decoration-unstable-v1-client-protocol.h"
#include "xdg-shell-client-protocol.h"
#include <err.h>
#include <linux/input-event-codes.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct canvas {
	struct wl_buffer *buffer;
	struct sgl_image image;
	bool busy;
};

static struct {
	struct wl_compositor *compositor;
	struct wl_shm *shm;
	struct xdg_wm_base *shell;
	struct zxdg_decoration_manager_v1 *decorations;
	struct wl_seat *seat;
	struct wl_pointer *pointer;
	struct wl_surface *surface;
	struct canvas canvases[2];
	int width, height;
	double pointer_at[2], drag[2];
	bool dragging, stale, awaits_frame, closed;
} window = {.width = 640, .height = 480};

static void handle_motion(
	void *data, struct wl_pointer *pointer, uint32_t time, wl_fixed_t x, wl_fixed_t y) {
	for (int axis = 0; axis < 2; axis++) {
		double position = wl_fixed_to_double(axis ? y : x);
		window.drag[axis] += window.dragging ? position - window.pointer_at[axis] : 0;
		window.pointer_at[axis] = position;
	}
	window.stale |= window.dragging;
}

static void handle_enter(void *data, struct wl_pointer *pointer, uint32_t serial,
	struct wl_surface *surface, wl_fixed_t x, wl_fixed_t y) {
	handle_motion(data, pointer, 0, x, y);
}

static void handle_leave(
	void *data, struct wl_pointer *pointer, uint32_t serial, struct wl_surface *surface) {
	window.dragging = false;
}

static void handle_button(void *data, struct wl_pointer *pointer, uint32_t serial, uint32_t time,
	uint32_t button, uint32_t state) {
	window.dragging = button == BTN_LEFT && state == WL_POINTER_BUTTON_STATE_PRESSED;
}

static void handle_axis(
	void *data, struct wl_pointer *pointer, uint32_t time, uint32_t axis, wl_fixed_t value) {
	window.drag[axis == WL_POINTER_AXIS_VERTICAL_SCROLL] -= wl_fixed_to_double(value);
	window.stale = true;
}

static void handle_capabilities(void *data, struct wl_seat *seat, uint32_t capabilities) {
	static const struct wl_pointer_listener listener = {
		handle_enter, handle_leave, handle_motion, handle_button, .axis = handle_axis};
	if (window.pointer) {
		wl_pointer_destroy(window.pointer);
	}
	window.pointer = capabilities & WL_SEAT_CAPABILITY_POINTER ? wl_seat_get_pointer(seat) : NULL;
	if (window.pointer) {
		wl_pointer_add_listener(window.pointer, &listener, NULL);
	}
}

static void handle_ping(void *data, struct xdg_wm_base *shell, uint32_t serial) {
	xdg_wm_base_pong(shell, serial);
}

static void handle_global(void *data, struct wl_registry *registry, uint32_t name,
	const char *interface, uint32_t version) {
	static const struct xdg_wm_base_listener shell_listener = {handle_ping};
	static const struct wl_seat_listener seat_listener = {.capabilities = handle_capabilities};
	if (strcmp(interface, wl_compositor_interface.name) == 0) {
		window.compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 1);
	} else if (strcmp(interface, wl_shm_interface.name) == 0) {
		window.shm = wl_registry_bind(registry, name, &wl_shm_interface, 1);
	} else if (strcmp(interface, xdg_wm_base_interface.name) == 0) {
		window.shell = wl_registry_bind(registry, name, &xdg_wm_base_interface, 1);
		xdg_wm_base_add_listener(window.shell, &shell_listener, NULL);
	} else if (strcmp(interface, zxdg_decoration_manager_v1_interface.name) == 0) {
		window.decorations =
			wl_registry_bind(registry, name, &zxdg_decoration_manager_v1_interface, 1);
	} else if (strcmp(interface, wl_seat_interface.name) == 0 && window.seat == NULL) {
		window.seat = wl_registry_bind(registry, name, &wl_seat_interface, 1);
		wl_seat_add_listener(window.seat, &seat_listener, NULL);
	}
}

static void handle_global_remove(void *data, struct wl_registry *registry, uint32_t name) {
}

static void handle_size(void *data, struct xdg_toplevel *toplevel, int32_t width, int32_t height,
	struct wl_array *states) {
	window.width = width > 0 ? width : window.width;
	window.height = height > 0 ? height : window.height;
}

static void handle_close(void *data, struct xdg_toplevel *toplevel) {
	window.closed = true;
}

static void handle_configure(void *data, struct xdg_surface *surface, uint32_t serial) {
	xdg_surface_ack_configure(surface, serial);
	window.stale = true;
}

static void handle_release(void *canvas, struct wl_buffer *buffer) {
	((struct canvas *)canvas)->busy = false;
}

static void handle_frame(void *data, struct wl_callback *callback, uint32_t time) {
	wl_callback_destroy(callback);
	window.awaits_frame = false;
}

static void resize(struct canvas *canvas) {
	static const struct wl_buffer_listener listener = {handle_release};
	if (canvas->buffer) {
		wl_buffer_destroy(canvas->buffer);
		munmap(canvas->image.data, canvas->image.stride * canvas->image.height);
	}
	int stride = (window.width + 15) / 16 * 64; // whole cache lines are written fastest
	size_t size = (size_t)stride * window.height;
	int fd = memfd_create("window", MFD_CLOEXEC);
	void *pixels = fd < 0 || ftruncate(fd, (off_t)size) < 0
		? MAP_FAILED
		: mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (pixels == MAP_FAILED) {
		err(1, "a window of %d by %d", window.width, window.height);
	}
	struct wl_shm_pool *pool = wl_shm_create_pool(window.shm, fd, (int32_t)size);
	canvas->buffer = wl_shm_pool_create_buffer(
		pool, 0, window.width, window.height, stride, WL_SHM_FORMAT_XRGB8888);
	canvas->image = (struct sgl_image){pixels, stride, window.width, window.height, SGL_XRGB8888};
	wl_buffer_add_listener(canvas->buffer, &listener, canvas);
	wl_shm_pool_destroy(pool);
	close(fd);
}

static void repaint(window_painter *paint, void *data) {
	static const struct wl_callback_listener listener = {handle_frame};
	struct canvas *canvas = &window.canvases[window.canvases[0].busy];
	if (!window.stale || window.awaits_frame || canvas->busy) {
		return;
	}
	if (canvas->image.width != window.width || canvas->image.height != window.height) {
		resize(canvas);
	}
	paint(&canvas->image, window.drag, data);
	wl_callback_add_listener(wl_surface_frame(window.surface), &listener, NULL);
	wl_surface_attach(window.surface, canvas->buffer, 0, 0);
	wl_surface_damage(window.surface, 0, 0, INT32_MAX, INT32_MAX);
	wl_surface_commit(window.surface);
	canvas->busy = window.awaits_frame = true;
	window.stale = false;
}

void window_run(const char *title, window_painter *paint, void *data) {
	static const struct wl_registry_listener registry_listener = {
		handle_global, handle_global_remove};
	static const struct xdg_surface_listener surface_listener = {handle_configure};
	static const struct xdg_toplevel_listener toplevel_listener = {
		handle_size, .close = handle_close};
	struct wl_display *display = wl_display_connect(NULL);
	if (display == NULL) {
		err(1, "no Wayland compositor");
	}
	wl_registry_add_listener(wl_display_get_registry(display), &registry_listener, NULL);
	if (wl_display_roundtrip(display) < 0 || !window.compositor || !window.shm || !window.shell) {
		errx(1, "the compositor lacks wl_compositor, wl_shm or xdg_wm_base");
	}
	window.surface = wl_compositor_create_surface(window.compositor);
	struct xdg_surface *surface = xdg_wm_base_get_xdg_surface(window.shell, window.surface);
	struct xdg_toplevel *toplevel = xdg_surface_get_toplevel(surface);
	xdg_surface_add_listener(surface, &surface_listener, NULL);
	xdg_toplevel_add_listener(toplevel, &toplevel_listener, NULL);
	xdg_toplevel_set_title(toplevel, title);
	xdg_toplevel_set_max_size(toplevel, 8192, 8192);
	if (window.decorations) {
		zxdg_toplevel_decoration_v1_set_mode(
			zxdg_decoration_manager_v1_get_toplevel_decoration(window.decorations, toplevel),
			ZXDG_TOPLEVEL_DECORATION_V1_MODE_SERVER_SIDE);
	}
	wl_surface_commit(window.surface);
	while (!window.closed) {
		if (wl_display_dispatch(display) < 0) {
			err(1, "the compositor");
		}
		repaint(paint, data);
	}
}
