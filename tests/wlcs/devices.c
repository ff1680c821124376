#include "devices.h"

#include <wlr/interfaces/wlr_pointer.h>
#include <wlr/interfaces/wlr_touch.h>

struct mouse {
	WlcsPointer base;
	struct wlr_pointer wlr;
	struct server *server;
};

struct test_finger {
	WlcsTouch base;
	struct wlr_touch *screen;
	struct wlr_box layout;
	int32_t id;
};

static void emit_pointer(struct mouse *mouse, struct wl_signal *signal, void *event) {
	wl_signal_emit_mutable(signal, event);
	wl_signal_emit_mutable(&mouse->wlr.events.frame, &mouse->wlr);
}

static void move_relative(WlcsPointer *base, wl_fixed_t fixed_dx, wl_fixed_t fixed_dy) {
	struct mouse *mouse = wl_container_of(base, mouse, base);
	double dx = wl_fixed_to_double(fixed_dx), dy = wl_fixed_to_double(fixed_dy);
	emit_pointer(mouse, &mouse->wlr.events.motion,
		&(struct wlr_pointer_motion_event){&mouse->wlr, now_msec(), dx, dy, dx, dy});
}

static void move_absolute(WlcsPointer *base, wl_fixed_t x, wl_fixed_t y) {
	struct mouse *mouse = wl_container_of(base, mouse, base);
	const struct wlr_box *layout = &outputs_current(&mouse->server->outputs)->box;
	emit_pointer(mouse, &mouse->wlr.events.motion_absolute,
		&(struct wlr_pointer_motion_absolute_event){&mouse->wlr, now_msec(),
			wl_fixed_to_double(x) / layout->width, wl_fixed_to_double(y) / layout->height});
}

static void emit_button(WlcsPointer *base, int button, enum wl_pointer_button_state state) {
	struct mouse *mouse = wl_container_of(base, mouse, base);
	emit_pointer(mouse, &mouse->wlr.events.button,
		&(struct wlr_pointer_button_event){&mouse->wlr, now_msec(), button, state});
}

static void button_down(WlcsPointer *base, int button) {
	emit_button(base, button, WL_POINTER_BUTTON_STATE_PRESSED);
}

static void button_up(WlcsPointer *base, int button) {
	emit_button(base, button, WL_POINTER_BUTTON_STATE_RELEASED);
}

static void mouse_destroy(WlcsPointer *base) {
	struct mouse *mouse = wl_container_of(base, mouse, base);
	wlr_pointer_finish(&mouse->wlr);
	free(mouse);
}

WlcsPointer *mouse_create(struct server *server) {
	static const struct wlr_pointer_impl impl = {.name = "wlcs"};
	struct mouse *mouse = NEW(struct mouse);
	mouse->base =
		(WlcsPointer){1, move_absolute, move_relative, button_up, button_down, mouse_destroy};
	mouse->server = server;
	wlr_pointer_init(&mouse->wlr, &impl, "wlcs pointer");
	seat_add_device(&server->seat, &mouse->wlr.base);
	return &mouse->base;
}

struct wlr_touch *touch_screen_create(struct server *server) {
	static const struct wlr_touch_impl impl = {.name = "wlcs"};
	struct wlr_touch *screen = NEW(struct wlr_touch);
	wlr_touch_init(screen, &impl, "wlcs touch screen");
	seat_add_device(&server->seat, &screen->base);
	return screen;
}

void touch_screen_destroy(struct wlr_touch *screen) {
	wlr_touch_finish(screen);
	free(screen);
}

static void emit_touch(struct test_finger *finger, struct wl_signal *signal, void *event) {
	wl_signal_emit_mutable(signal, event);
	wl_signal_emit_mutable(&finger->screen->events.frame, NULL);
}

// Whatever its header says, wlcs gives touches in whole pixels, not in wl_fixed_t.
static void touch_down(WlcsTouch *base, wl_fixed_t x, wl_fixed_t y) {
	struct test_finger *finger = wl_container_of(base, finger, base);
	emit_touch(finger, &finger->screen->events.down,
		&(struct wlr_touch_down_event){finger->screen, now_msec(), finger->id,
			(double)x / finger->layout.width, (double)y / finger->layout.height});
}

static void touch_move(WlcsTouch *base, wl_fixed_t x, wl_fixed_t y) {
	struct test_finger *finger = wl_container_of(base, finger, base);
	emit_touch(finger, &finger->screen->events.motion,
		&(struct wlr_touch_motion_event){finger->screen, now_msec(), finger->id,
			(double)x / finger->layout.width, (double)y / finger->layout.height});
}

static void touch_up(WlcsTouch *base) {
	struct test_finger *finger = wl_container_of(base, finger, base);
	emit_touch(finger, &finger->screen->events.up,
		&(struct wlr_touch_up_event){finger->screen, now_msec(), finger->id});
}

static void finger_destroy(WlcsTouch *base) {
	free(base);
}

WlcsTouch *finger_create(struct server *server, struct wlr_touch *screen, int32_t id) {
	struct test_finger *finger = NEW(struct test_finger);
	*finger = (struct test_finger){
		.base = {1, touch_down, touch_move, touch_up, finger_destroy},
		.screen = screen,
		.layout = outputs_current(&server->outputs)->box,
		.id = id,
	};
	return &finger->base;
}
