// Devices as they come and go, real or made by a client.
#include <stdio.h>
#include <wlr/types/wlr_touch.h>
#include <wlr/types/wlr_virtual_keyboard_v1.h>
#include <wlr/types/wlr_virtual_pointer_v1.h>

#include "server.h"

// A pointer and a keyboard are always offered: clients have then bound them
// before a remote one, which may live for a single click, arrives.
static void update_capabilities(struct server *server) {
	struct seat *seat = &server->seat;
	uint32_t capabilities = WL_SEAT_CAPABILITY_POINTER | WL_SEAT_CAPABILITY_KEYBOARD;
	bool had_pointer = seat->pointer_count > 0;
	seat->pointer_count = 0;
	struct device *device;
	wl_list_for_each(device, &seat->devices, link) {
		seat->pointer_count += device->wlr->type == WLR_INPUT_DEVICE_POINTER;
		capabilities |= device->wlr->type == WLR_INPUT_DEVICE_TOUCH ? WL_SEAT_CAPABILITY_TOUCH : 0;
	}
	wlr_seat_set_capabilities(seat->wlr, capabilities);
	if (had_pointer != (seat->pointer_count > 0)) {
		cursor_show(seat, "default");
		scene_notify_change(server);
	}
}

void device_configure(struct device *device) {
	struct server *server = device->server;
	struct input_config config = config_for_input(server->config, device->wlr->name);
	device->scroll_factor = config.scroll_factor;
	libinput_apply(device->wlr, &config);
	if (device->wlr->type != WLR_INPUT_DEVICE_KEYBOARD) {
		struct output *output =
			outputs_find_active(server, *config.output ? config.output : device->output);
		wlr_cursor_map_input_to_output(
			server->seat.cursor, device->wlr, output ? output->wlr : NULL);
	}
}

static void handle_destroy(void *owner, void *data) {
	struct device *device = owner;
	struct server *server = device->server;
	enum wlr_input_device_type type = device->wlr->type;
	listeners_clear(&device->listeners);
	wl_list_remove(&device->link);
	free(device);
	if (!server->running) {
		return;
	}
	// What it held down would otherwise stay down.
	if (type == WLR_INPUT_DEVICE_POINTER) {
		pointer_release_buttons(server);
	} else if (type == WLR_INPUT_DEVICE_TOUCH) {
		touch_cancel_all(server);
	}
	update_capabilities(server);
}

static void add_device(struct server *server, struct wlr_input_device *wlr, const char *output) {
	struct device *device = NEW(struct device);
	device->server = server;
	device->wlr = wlr;
	wlr->data = device;
	snprintf(device->output, sizeof(device->output), "%s", output ? output : "");
	wl_list_insert(&server->seat.devices, &device->link);
	listeners_init(&device->listeners, device);
	listeners_add(&device->listeners, &wlr->events.destroy, handle_destroy);
	if (wlr->type == WLR_INPUT_DEVICE_KEYBOARD) {
		keyboard_add(server, wlr_keyboard_from_input_device(wlr));
	} else {
		wlr_cursor_attach_input_device(server->seat.cursor, wlr);
	}
	device_configure(device);
	update_capabilities(server);
}

void seat_handle_new_input(void *server, void *wlr_input_device) {
	struct wlr_input_device *wlr = wlr_input_device;
	if (wlr->type == WLR_INPUT_DEVICE_KEYBOARD) {
		add_device(server, wlr, NULL);
	} else if (wlr->type == WLR_INPUT_DEVICE_POINTER) {
		add_device(server, wlr, wlr_pointer_from_input_device(wlr)->output_name);
	} else if (wlr->type == WLR_INPUT_DEVICE_TOUCH) {
		add_device(server, wlr, wlr_touch_from_input_device(wlr)->output_name);
	}
}

static void handle_new_virtual_pointer(void *server, void *data) {
	const struct wlr_virtual_pointer_v1_new_pointer_event *event = data;
	add_device(server, &event->new_pointer->pointer.base,
		event->suggested_output ? event->suggested_output->name : NULL);
}

static void handle_new_virtual_keyboard(void *server, void *data) {
	struct wlr_virtual_keyboard_v1 *keyboard = data;
	add_device(server, &keyboard->keyboard.base, NULL);
}

void devices_init(struct server *server) {
	wl_list_init(&server->seat.devices);
	update_capabilities(server);
	struct wlr_virtual_pointer_manager_v1 *pointers =
		must(wlr_virtual_pointer_manager_v1_create(server->display));
	listeners_add(
		&server->listeners, &pointers->events.new_virtual_pointer, handle_new_virtual_pointer);
	struct wlr_virtual_keyboard_manager_v1 *keyboards =
		must(wlr_virtual_keyboard_manager_v1_create(server->display));
	listeners_add(
		&server->listeners, &keyboards->events.new_virtual_keyboard, handle_new_virtual_keyboard);
}
