// Finds the binding of a key, and lets clients that need every key inhibit them.
#include <wlr/backend/session.h>
#include <wlr/types/wlr_keyboard_shortcuts_inhibit_v1.h>

#include "config/bindings.h"
#include "input/actions.h"
#include "server.h"

enum {
	EVDEV_TO_XKB = 8
};

static const uint32_t binding_modifiers =
	WLR_MODIFIER_SHIFT | WLR_MODIFIER_CTRL | WLR_MODIFIER_ALT | WLR_MODIFIER_LOGO;

static struct wlr_keyboard_shortcuts_inhibitor_v1 *focused_inhibitor(struct seat *seat) {
	struct wlr_keyboard_shortcuts_inhibitor_v1 *inhibitor;
	wl_list_for_each(inhibitor, &seat->inhibitors->inhibitors, link) {
		if (inhibitor->surface == seat->wlr->keyboard_state.focused_surface) {
			return inhibitor;
		}
	}
	return NULL;
}

void shortcuts_toggle_inhibitor(struct server *server) {
	struct wlr_keyboard_shortcuts_inhibitor_v1 *inhibitor = focused_inhibitor(&server->seat);
	if (inhibitor && inhibitor->active) {
		wlr_keyboard_shortcuts_inhibitor_v1_deactivate(inhibitor);
		notice_show(server, "Shortcuts go to the desktop", NOTICE_BRIEF_MS);
	} else if (inhibitor) {
		wlr_keyboard_shortcuts_inhibitor_v1_activate(inhibitor);
		notice_show(server, "Shortcuts go to the window", NOTICE_BRIEF_MS);
	}
}

static xkb_keysym_t unshifted(
	struct xkb_keymap *keymap, xkb_keycode_t key, xkb_layout_index_t layout) {
	const xkb_keysym_t *keysyms;
	int count = xkb_keymap_key_get_syms_by_level(keymap, key, layout, 0, &keysyms);
	return count > 0 ? xkb_keysym_to_lower(keysyms[0]) : XKB_KEY_NoSymbol;
}

static const struct binding *find_binding(
	const struct wl_array *bindings, struct wlr_keyboard *keyboard, xkb_keycode_t key) {
	struct xkb_state *state = keyboard->xkb_state;
	uint32_t modifiers = wlr_keyboard_get_modifiers(keyboard) & binding_modifiers;
	// First as on the key's cap, so that Super+Shift+1 is not Super+!.
	xkb_keysym_t plain = unshifted(keyboard->keymap, key, xkb_state_key_get_layout(state, key));
	const struct binding *binding = bindings_match(bindings, modifiers, plain);
	// Then by what it types, for layouts whose digits need Shift.
	if (!binding) {
		xkb_keysym_t typed = xkb_state_key_get_one_sym(state, key);
		uint32_t used = typed != plain ? WLR_MODIFIER_SHIFT : 0;
		binding = bindings_match(bindings, modifiers & ~used, typed);
	}
	// Then in the other layouts, so that Super+Q works while typing Greek.
	bool latin = xkb_keysym_to_utf32(plain) < 0x80;
	for (xkb_layout_index_t i = 0;
		!binding && !latin && i < xkb_keymap_num_layouts(keyboard->keymap); i++) {
		binding = bindings_match(bindings, modifiers, unshifted(keyboard->keymap, key, i));
	}
	return binding;
}

static bool is_allowed(struct server *server, const struct action *action) {
	if (action->in_headset && !server->headset.plugin) {
		return false;
	}
	// The wearer must be able to find the lock screen.
	if (server->lock.locked && !action->in_headset) {
		return action->while_locked && !server->lock.locker;
	}
	struct wlr_keyboard_shortcuts_inhibitor_v1 *inhibitor = focused_inhibitor(&server->seat);
	return action->while_inhibited ? inhibitor != NULL : !inhibitor || !inhibitor->active;
}

bool shortcuts_handle_key(struct server *server, struct wlr_keyboard *keyboard, uint32_t keycode) {
	xkb_keycode_t key = keycode + EVDEV_TO_XKB;
	xkb_keysym_t keysym = xkb_state_key_get_one_sym(keyboard->xkb_state, key);
	if (server->session && keysym >= XKB_KEY_XF86Switch_VT_1 &&
		keysym <= XKB_KEY_XF86Switch_VT_12) {
		wlr_session_change_vt(server->session, keysym - XKB_KEY_XF86Switch_VT_1 + 1);
		return true;
	}
	if (server->quit_dialog.open) {
		quit_dialog_handle_key(server, keysym);
		return true;
	}
	if (server->desktop.switcher.selected && keysym == XKB_KEY_Escape) {
		switcher_cancel(server);
		return true;
	}
	const struct binding *binding = find_binding(&server->config->bindings, keyboard, key);
	if (!binding || !is_allowed(server, binding->action)) {
		return false;
	}
	action_run(server, binding);
	return true;
}

static void handle_new_inhibitor(void *owner, void *data) {
	wlr_keyboard_shortcuts_inhibitor_v1_activate(data);
}

void shortcuts_init(struct server *server) {
	struct seat *seat = &server->seat;
	seat->inhibitors = must(wlr_keyboard_shortcuts_inhibit_v1_create(server->display));
	listeners_add(
		&server->listeners, &seat->inhibitors->events.new_inhibitor, handle_new_inhibitor);
}
