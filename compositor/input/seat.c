#include <string.h>
#include <wlr/types/wlr_data_device.h>

#include "server.h"

void seat_init(struct server *server) {
	struct seat *seat = &server->seat;
	seat->wlr = must(wlr_seat_create(server->display, "seat0"));
	seat->cursor = must(wlr_cursor_create());
	wlr_cursor_attach_output_layout(seat->cursor, server->outputs.layout);
	devices_init(server);
	keyboards_init(server);
	shortcuts_init(server);
	cursor_init(server);
	pointer_init(server);
	gestures_init(server);
	touch_init(server);
	constraints_init(server);
	transfer_init(server);
	idle_init(server);
	input_method_init(server);
}

void seat_finish(struct seat *seat) {
	keyboards_finish(seat);
	cursor_finish(seat);
}

static void configure_devices(struct seat *seat) {
	struct device *device;
	wl_list_for_each(device, &seat->devices, link) {
		device_configure(device);
	}
}

void seat_configure(struct server *server, const struct config *previous) {
	const struct config *config = server->config;
	keyboards_configure(server, previous);
	if (config->cursor_size != previous->cursor_size ||
		strcmp(config->cursor_theme, previous->cursor_theme) != 0) {
		cursor_load_theme(server);
	}
}

void seat_centre_pointer(struct output *output) {
	struct seat *seat = &output->server->seat;
	wlr_cursor_warp_closest(seat->cursor, NULL, output->box.x + output->box.width / 2.0,
		output->box.y + output->box.height / 2.0);
	seat->cursor_placed = true;
}

void seat_follow_outputs(struct server *server) {
	struct seat *seat = &server->seat;
	configure_devices(seat);
	struct output *output = outputs_current(server);
	if (output && !seat->cursor_placed) {
		seat_centre_pointer(output);
	}
	scene_notify_change(server);
}

void seat_dismiss_menus(struct seat *seat) {
	if (!seat->wlr->drag) {
		wlr_seat_pointer_end_grab(seat->wlr);
	}
}

void seat_cancel_grabs(struct server *server) {
	struct wlr_seat *wlr = server->seat.wlr;
	grab_forget_view(server, server->seat.grab.view);
	wlr_seat_pointer_end_grab(wlr);
	wlr_seat_keyboard_end_grab(wlr);
	wlr_seat_touch_end_grab(wlr);
	touch_cancel_all(server);
	wlr_seat_pointer_clear_focus(wlr);
	cursor_show(&server->seat, "default"); // a drag's source sets one without having the focus
}
