#include "target.h"
#include "clock.h"
#include "xdg-shell-client-protocol.h"
#include <cairo.h>
#include <err.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

struct target {
	struct desktop *desktop;
	struct wl_surface *surface;
	struct xdg_surface *role;
	struct xdg_toplevel *toplevel;
	struct wl_buffer *buffer; // this and the next two may be NULL
	struct wl_callback *frame;
	struct wl_keyboard *keyboard;

	int width, height;
	bool configured, dismissed;
	double spot[2];
	char caption[96];
	int64_t shown_at;
};

static void paint(const struct target *target, cairo_t *cairo) {
	// Mid-grey keeps the pupils about as wide as a desktop does.
	cairo_set_source_rgb(cairo, 0.4, 0.4, 0.4);
	cairo_paint(cairo);
	cairo_text_extents_t extents;
	cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
	cairo_set_font_size(cairo, MIN(target->width, target->height) / 36.0);
	cairo_text_extents(cairo, target->caption, &extents);
	cairo_move_to(cairo, (target->width - extents.width) / 2, target->height * 0.6);
	cairo_set_source_rgb(cairo, 0.75, 0.75, 0.75);
	cairo_show_text(cairo, target->caption);

	double x = target->spot[0] * target->width, y = target->spot[1] * target->height;
	cairo_new_path(cairo);
	cairo_arc(cairo, x, y, 16, 0, 2 * G_PI);
	cairo_set_source_rgb(cairo, 1, 1, 1);
	cairo_fill(cairo);
	cairo_arc(cairo, x, y, 4, 0, 2 * G_PI);
	cairo_set_source_rgb(cairo, 0, 0, 0);
	cairo_fill(cairo);
}

static struct wl_buffer *create_buffer(const struct target *target) {
	int stride = target->width * 4, size = stride * target->height;
	int fd = memfd_create("target", MFD_CLOEXEC);
	void *pixels = fd >= 0 && ftruncate(fd, size) == 0
		? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)
		: MAP_FAILED;
	if (pixels == MAP_FAILED) {
		err(EXIT_FAILURE, "cannot draw the target");
	}
	cairo_surface_t *image = cairo_image_surface_create_for_data(
		pixels, CAIRO_FORMAT_RGB24, target->width, target->height, stride);
	cairo_t *cairo = cairo_create(image);
	paint(target, cairo);
	cairo_destroy(cairo);
	cairo_surface_destroy(image);
	munmap(pixels, size);

	struct wl_shm_pool *pool = wl_shm_create_pool(target->desktop->shm, fd, size);
	struct wl_buffer *buffer = wl_shm_pool_create_buffer(
		pool, 0, target->width, target->height, stride, WL_SHM_FORMAT_XRGB8888);
	wl_shm_pool_destroy(pool);
	close(fd);
	return buffer;
}

static void handle_frame(void *data, struct wl_callback *callback, uint32_t time) {
	struct target *target = data;
	g_clear_pointer(&target->frame, wl_callback_destroy);
	target->shown_at = MIN(target->shown_at, clock_now());
}

static void draw(struct target *target) {
	static const struct wl_callback_listener listener = {handle_frame};
	struct wl_buffer *old = target->buffer;
	target->buffer = create_buffer(target);
	g_clear_pointer(&target->frame, wl_callback_destroy);
	target->frame = wl_surface_frame(target->surface);
	wl_callback_add_listener(target->frame, &listener, target);
	wl_surface_attach(target->surface, target->buffer, 0, 0);
	wl_surface_damage(target->surface, 0, 0, target->width, target->height);
	wl_surface_commit(target->surface);
	g_clear_pointer(&old, wl_buffer_destroy);
}

static void handle_configure(void *data, struct xdg_surface *role, uint32_t serial) {
	struct target *target = data;
	xdg_surface_ack_configure(role, serial);
	target->configured = true;
	draw(target);
}

static void handle_size(void *data, struct xdg_toplevel *toplevel, int32_t width, int32_t height,
	struct wl_array *states) {
	struct target *target = data;
	if (width > 0 && height > 0) {
		target->width = width;
		target->height = height;
	}
}

static void handle_close(void *data, struct xdg_toplevel *toplevel) {
	struct target *target = data;
	target->dismissed = true;
}

// One function for all of a keyboard's events, since only two of them matter.
static int dispatch_keyboard(const void *unused, void *keyboard, uint32_t opcode,
	const struct wl_message *event, union wl_argument *arguments) {
	struct target *target = wl_keyboard_get_user_data(keyboard);
	if (g_str_equal(event->name, "keymap")) {
		close(arguments[1].h);
	} else if (g_str_equal(event->name, "key") && arguments[3].u == WL_KEYBOARD_KEY_STATE_PRESSED) {
		target->dismissed = true;
	}
	return 0;
}

struct target *target_create(struct desktop *desktop, const struct screen *screen) {
	static const struct xdg_surface_listener role_listener = {handle_configure};
	static const struct xdg_toplevel_listener toplevel_listener = {
		.configure = handle_size, .close = handle_close};
	struct target *target = g_new(struct target, 1);
	*target = (struct target){desktop, wl_compositor_create_surface(desktop->compositor),
		.width = screen->width, .height = screen->height};
	target->role = xdg_wm_base_get_xdg_surface(desktop->shell, target->surface);
	target->toplevel = xdg_surface_get_toplevel(target->role);
	xdg_surface_add_listener(target->role, &role_listener, target);
	xdg_toplevel_add_listener(target->toplevel, &toplevel_listener, target);
	xdg_toplevel_set_title(target->toplevel, "Calibration");
	xdg_toplevel_set_app_id(target->toplevel, "fovea-track");
	xdg_toplevel_set_fullscreen(target->toplevel, screen->output);
	wl_surface_commit(target->surface);
	if (desktop->has_keyboard) {
		target->keyboard = wl_seat_get_keyboard(desktop->seat);
		wl_proxy_add_dispatcher(
			(struct wl_proxy *)target->keyboard, dispatch_keyboard, NULL, target);
	}
	return target;
}

void target_destroy(struct target *target) {
	g_clear_pointer(&target->keyboard, wl_keyboard_destroy);
	g_clear_pointer(&target->frame, wl_callback_destroy);
	xdg_toplevel_destroy(target->toplevel);
	xdg_surface_destroy(target->role);
	wl_surface_destroy(target->surface);
	g_clear_pointer(&target->buffer, wl_buffer_destroy);
	g_free(target);
}

void target_show(struct target *target, const double spot[2], unsigned number, unsigned count) {
	memcpy(target->spot, spot, sizeof(target->spot));
	g_snprintf(target->caption, sizeof(target->caption),
		"Look at the dot until it moves (%u of %u). Any key cancels.", number, count);
	target->shown_at = INT64_MAX;
	if (target->configured) {
		draw(target);
	}
}

int64_t target_shown_at(const struct target *target) {
	return target->shown_at;
}

bool target_dismissed(const struct target *target) {
	return target->dismissed;
}
