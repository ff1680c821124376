// Sends each key to a binding, the input method or the focused client.
#include <wlr/interfaces/wlr_keyboard.h>
#include <wlr/types/wlr_input_method_v2.h>
#include <wlr/types/wlr_keyboard_group.h>
#include <wlr/types/wlr_virtual_keyboard_v1.h>

#include "server.h"

// The group of real keyboards, or one virtual keyboard.
struct keyboard {
	struct server *server;
	struct wlr_keyboard *wlr; // its `data` points back here
	// The keys that clients know to be down. Those that bindings took are not among them.
	uint32_t sent[WLR_KEYBOARD_KEYS_CAP];
	size_t sent_count;
	struct listeners listeners;
};

static bool forget_sent(struct keyboard *keyboard, uint32_t keycode) {
	for (size_t i = 0; i < keyboard->sent_count; i++) {
		if (keyboard->sent[i] == keycode) {
			keyboard->sent[i] = keyboard->sent[--keyboard->sent_count];
			return true;
		}
	}
	return false;
}

static void send_to_client(struct keyboard *keyboard, const struct wlr_keyboard_key_event *event) {
	struct wlr_seat *seat = keyboard->server->seat.wlr;
	wlr_seat_set_keyboard(seat, keyboard->wlr);
	wlr_seat_keyboard_notify_key(seat, event->time_msec, event->keycode, event->state);
}

static void handle_key(void *owner, void *data) {
	struct keyboard *keyboard = owner;
	struct server *server = keyboard->server;
	const struct wlr_keyboard_key_event *event = data;
	bool pressed = event->state == WL_KEYBOARD_KEY_STATE_PRESSED;
	bool was_sent = forget_sent(keyboard, event->keycode);
	idle_notify_activity(&server->seat);
	if (!pressed && was_sent) {
		send_to_client(keyboard, event);
		return;
	}
	if (pressed && shortcuts_handle_key(server, keyboard->wlr, event->keycode)) {
		return;
	}
	if (pressed) {
		x11_menus_update_focus(server);
	}
	struct wlr_surface *focus = server->seat.wlr->keyboard_state.focused_surface;
	if (pressed && focus) {
		fovea_notify_typing(server->renderer, focus);
	}
	struct wlr_input_method_keyboard_grab_v2 *grab = input_method_grab(server, keyboard->wlr);
	if (grab) {
		wlr_input_method_keyboard_grab_v2_set_keyboard(grab, keyboard->wlr);
		wlr_input_method_keyboard_grab_v2_send_key(
			grab, event->time_msec, event->keycode, event->state);
	} else if (pressed && keyboard->sent_count < LENGTH(keyboard->sent)) {
		keyboard->sent[keyboard->sent_count++] = event->keycode;
		send_to_client(keyboard, event);
	}
}

static void handle_modifiers(void *owner, void *data) {
	struct keyboard *keyboard = owner;
	struct server *server = keyboard->server;
	struct wlr_input_method_keyboard_grab_v2 *grab = input_method_grab(server, keyboard->wlr);
	if (grab) {
		wlr_input_method_keyboard_grab_v2_set_keyboard(grab, keyboard->wlr);
		wlr_input_method_keyboard_grab_v2_send_modifiers(grab, &keyboard->wlr->modifiers);
	} else {
		wlr_seat_set_keyboard(server->seat.wlr, keyboard->wlr);
		wlr_seat_keyboard_notify_modifiers(server->seat.wlr, &keyboard->wlr->modifiers);
	}
	const uint32_t holding = WLR_MODIFIER_ALT | WLR_MODIFIER_CTRL | WLR_MODIFIER_LOGO;
	if (!(wlr_keyboard_get_modifiers(keyboard->wlr) & holding)) {
		switcher_accept(server);
	}
}

static void handle_destroy(void *owner, void *data) {
	struct keyboard *keyboard = owner;
	struct seat *seat = &keyboard->server->seat;
	listeners_clear(&keyboard->listeners);
	if (keyboard != seat->group_keyboard && wlr_seat_get_keyboard(seat->wlr) == keyboard->wlr) {
		wlr_seat_set_keyboard(seat->wlr, &seat->keyboards->keyboard);
		switcher_accept(keyboard->server);
	}
	free(keyboard);
}

static struct keyboard *keyboard_create(struct server *server, struct wlr_keyboard *wlr) {
	struct keyboard *keyboard = NEW(struct keyboard);
	keyboard->server = server;
	keyboard->wlr = wlr;
	wlr->data = keyboard;
	listeners_init(&keyboard->listeners, keyboard);
	listeners_add(&keyboard->listeners, &wlr->events.key, handle_key);
	listeners_add(&keyboard->listeners, &wlr->events.modifiers, handle_modifiers);
	listeners_add(&keyboard->listeners, &wlr->base.events.destroy, handle_destroy);
	return keyboard;
}

// `previous` is NULL for a new keyboard. A virtual one brings its own keymap.
static void configure(
	struct wlr_keyboard *wlr, const struct config *config, const struct config *previous) {
	wlr_keyboard_set_repeat_info(wlr, config->repeat_rate, config->repeat_delay);
	if (wlr_input_device_get_virtual_keyboard(&wlr->base)) {
		return;
	}
	bool new_keymap = !previous || previous->keymap != config->keymap;
	if (new_keymap) {
		wlr_keyboard_set_keymap(wlr, config->keymap);
	}
	xkb_mod_index_t index = xkb_keymap_mod_get_index(config->keymap, XKB_MOD_NAME_NUM);
	if ((new_keymap || previous->numlock != config->numlock) && index != XKB_MOD_INVALID) {
		const struct wlr_keyboard_modifiers *now = &wlr->modifiers;
		xkb_mod_mask_t locked = (now->locked & ~(1u << index)) | (uint32_t)config->numlock << index;
		wlr_keyboard_notify_modifiers(wlr, now->depressed, now->latched, locked, now->group);
	}
}

void keyboard_add(struct server *server, struct wlr_keyboard *wlr) {
	configure(wlr, server->config, NULL);
	if (wlr_input_device_get_virtual_keyboard(&wlr->base)) {
		keyboard_create(server, wlr);
	} else {
		wlr_keyboard_group_add_keyboard(server->seat.keyboards, wlr);
	}
}

void keyboards_configure(struct server *server, const struct config *previous) {
	struct device *device;
	wl_list_for_each(device, &server->seat.devices, link) {
		if (device->wlr->type == WLR_INPUT_DEVICE_KEYBOARD) {
			configure(wlr_keyboard_from_input_device(device->wlr), server->config, previous);
		}
	}
	configure(&server->seat.keyboards->keyboard, server->config, previous);
}

// Goes round any grab: focus_update() has already decided about those.
void keyboard_focus(struct seat *seat, struct wlr_surface *surface) {
	struct keyboard *keyboard = wlr_seat_get_keyboard(seat->wlr)->data;
	wlr_seat_keyboard_enter(
		seat->wlr, surface, keyboard->sent, keyboard->sent_count, &keyboard->wlr->modifiers);
}

// A keyboard was unplugged, or a nested desktop lost the focus, with these keys down.
static void handle_group_leave(void *owner, void *data) {
	struct server *server = owner;
	struct keyboard *keyboard = server->seat.group_keyboard;
	const uint32_t *keycode;
	wl_array_for_each(keycode, (struct wl_array *)data) {
		if (forget_sent(keyboard, *keycode)) {
			send_to_client(keyboard,
				&(struct wlr_keyboard_key_event){.time_msec = now_msec(), .keycode = *keycode});
		}
	}
}

void keyboards_init(struct server *server) {
	struct seat *seat = &server->seat;
	seat->keyboards = must(wlr_keyboard_group_create());
	configure(&seat->keyboards->keyboard, server->config, NULL);
	seat->group_keyboard = keyboard_create(server, &seat->keyboards->keyboard);
	wlr_seat_set_keyboard(seat->wlr, &seat->keyboards->keyboard);
	listeners_add(&server->listeners, &seat->keyboards->events.leave, handle_group_leave);
}

void keyboards_finish(struct seat *seat) {
	wlr_keyboard_group_destroy(seat->keyboards);
}
