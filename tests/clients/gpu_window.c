// usage: gpu-window CARD
// A window of dmabufs, which the kernel's vgem driver makes and fences as a GPU's would. It answers
// each line of its input with one of its own:
//   show RRGGBB    commits a new buffer
//   paint RRGGBB   changes that buffer, and commits nothing
//   late RRGGBB    commits a new one half a second before it is drawn, and says when it was shown
//   tiled RRGGBB   commits one that is not linear
//   narrow RRGGBB  commits one whose stride is too small
#include "linux-dmabuf-unstable-v1-client-protocol.h"
#include "support/expect.h"
#include "xdg-shell-client-protocol.h"
#include <drm/vgem_drm.h>
#include <drm_fourcc.h>
#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

enum {
	WIDTH = 200,
	HEIGHT = 100,
	OFFSET_ROWS = 3,
};

struct window {
	int card;
	struct wl_display *display;
	struct wl_compositor *compositor;
	struct xdg_wm_base *shell;
	struct zwp_linux_dmabuf_v1 *dmabufs;
	struct wl_surface *surface;
	// Of the last buffer.
	uint32_t handle, stride, *pixels;
	uint64_t size;
	bool shown;
};

static void handle_global(void *data, struct wl_registry *registry, uint32_t name,
	const char *interface, uint32_t version) {
	struct window *window = data;
	if (strcmp(interface, wl_compositor_interface.name) == 0) {
		window->compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 1);
	} else if (strcmp(interface, xdg_wm_base_interface.name) == 0) {
		window->shell = wl_registry_bind(registry, name, &xdg_wm_base_interface, 1);
	} else if (strcmp(interface, zwp_linux_dmabuf_v1_interface.name) == 0) {
		window->dmabufs = wl_registry_bind(registry, name, &zwp_linux_dmabuf_v1_interface, 3);
	}
}

static void handle_global_remove(void *data, struct wl_registry *registry, uint32_t name) {
}

static void handle_configure(void *data, struct xdg_surface *surface, uint32_t serial) {
	xdg_surface_ack_configure(surface, serial);
}

static void handle_frame(void *data, struct wl_callback *callback, uint32_t time) {
	((struct window *)data)->shown = true;
	wl_callback_destroy(callback);
}

static void open_window(struct window *window) {
	static const struct wl_registry_listener registry = {handle_global, handle_global_remove};
	static const struct xdg_surface_listener configure = {handle_configure};
	window->display = wl_display_connect(NULL);
	expect(window->display);
	wl_registry_add_listener(wl_display_get_registry(window->display), &registry, window);
	wl_display_roundtrip(window->display);
	expect(window->dmabufs);
	window->surface = wl_compositor_create_surface(window->compositor);
	struct xdg_surface *xdg = xdg_wm_base_get_xdg_surface(window->shell, window->surface);
	xdg_surface_add_listener(xdg, &configure, window);
	xdg_surface_get_toplevel(xdg);
	wl_surface_commit(window->surface);
	wl_display_roundtrip(window->display);
	wl_display_roundtrip(window->display);
}

// The rows before the offset stay black.
static void paint(const struct window *window, uint32_t color) {
	for (size_t i = OFFSET_ROWS * window->stride / 4; i < window->size / 4; i++) {
		window->pixels[i] = color;
	}
}

static void attach_new_buffer(struct window *window, uint64_t modifier, bool narrow) {
	int fd;
	expect(drmModeCreateDumbBuffer(window->card, WIDTH + 56, HEIGHT + OFFSET_ROWS, 32, 0,
			   &window->handle, &window->stride, &window->size) == 0 &&
		drmPrimeHandleToFD(window->card, window->handle, DRM_CLOEXEC | DRM_RDWR, &fd) == 0);
	window->pixels = mmap(NULL, window->size, PROT_WRITE, MAP_SHARED, fd, 0);
	expect(window->pixels != MAP_FAILED);
	struct zwp_linux_buffer_params_v1 *params = zwp_linux_dmabuf_v1_create_params(window->dmabufs);
	zwp_linux_buffer_params_v1_add(params, fd, 0, OFFSET_ROWS * window->stride,
		narrow ? 4 : window->stride, modifier >> 32, (uint32_t)modifier);
	wl_surface_attach(window->surface,
		zwp_linux_buffer_params_v1_create_immed(params, WIDTH, HEIGHT, DRM_FORMAT_XRGB8888, 0), 0,
		0);
	wl_surface_damage(window->surface, 0, 0, WIDTH, HEIGHT);
	close(fd);
}

static const char *commit_early(struct window *window, uint32_t color) {
	static const struct wl_callback_listener frame = {handle_frame};
	struct drm_vgem_fence_attach fence = {window->handle, .flags = VGEM_FENCE_WRITE};
	expect(drmIoctl(window->card, DRM_IOCTL_VGEM_FENCE_ATTACH, &fence) == 0);
	window->shown = false;
	wl_callback_add_listener(wl_surface_frame(window->surface), &frame, window);
	wl_surface_commit(window->surface);
	for (int i = 0; i < 10; i++) {
		wl_display_roundtrip(window->display);
		usleep(50000);
	}
	bool early = window->shown;
	paint(window, color);
	drmIoctl(window->card, DRM_IOCTL_VGEM_FENCE_SIGNAL,
		&(struct drm_vgem_fence_signal){.fence = fence.out_fence});
	while (!window->shown) {
		expect(wl_display_dispatch(window->display) >= 0);
	}
	return early ? "before it was drawn" : "after it was drawn";
}

int main(int argc, char **argv) {
	expect(argc == 2);
	struct window window = {.card = open(argv[1], O_RDWR)};
	open_window(&window);
	setlinebuf(stdout);
	for (char line[64]; fgets(line, sizeof(line), stdin);) {
		uint32_t color = strtoul(line + strcspn(line, " "), NULL, 16);
		const char *answer = "done";
		if (*line != 'p') {
			attach_new_buffer(&window,
				*line == 't' ? I915_FORMAT_MOD_X_TILED : DRM_FORMAT_MOD_LINEAR, *line == 'n');
		}
		if (*line == 'l') {
			answer = commit_early(&window, color);
		} else if (window.pixels) {
			paint(&window, color);
		}
		if (*line != 'p') {
			wl_surface_commit(window.surface);
		}
		expect(wl_display_roundtrip(window.display) >= 0);
		puts(answer);
	}
	return 0;
}
