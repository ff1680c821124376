// Relays between the focused text field (text-input-v3) and the input method (input-method-v2).
#include <wlr/types/wlr_input_method_v2.h>
#include <wlr/types/wlr_keyboard_group.h>
#include <wlr/types/wlr_text_input_v3.h>
#include <wlr/types/wlr_virtual_keyboard_v1.h>

#include "server.h"

struct text_field {
	struct server *server;
	struct wlr_text_input_v3 *wlr;
	struct listeners listeners;
};

struct wlr_input_method_keyboard_grab_v2 *input_method_grab(
	struct server *server, struct wlr_keyboard *keyboard) {
	struct wlr_input_method_v2 *method = server->seat.input_method.wlr;
	if (!method || server->lock.locked) {
		return NULL; // a password is no business of the input method's
	}
	// Its own virtual keyboard is how it hands back the keys that it does not want.
	struct wlr_virtual_keyboard_v1 *virtual = wlr_input_device_get_virtual_keyboard(
		&keyboard->base);
	bool own = virtual &&
		wl_resource_get_client(virtual->resource) == wl_resource_get_client(method->resource);
	return own ? NULL : method->keyboard_grab;
}

static void send_field_state(struct server *server) {
	struct wlr_input_method_v2 *method = server->seat.input_method.wlr;
	const struct wlr_text_input_v3 *field = server->seat.input_method.active;
	const struct wlr_text_input_v3_state *state = &field->current;
	if (field->active_features & WLR_TEXT_INPUT_V3_FEATURE_SURROUNDING_TEXT) {
		wlr_input_method_v2_send_surrounding_text(
			method, state->surrounding.text, state->surrounding.cursor, state->surrounding.anchor);
	}
	wlr_input_method_v2_send_text_change_cause(method, state->text_change_cause);
	if (field->active_features & WLR_TEXT_INPUT_V3_FEATURE_CONTENT_TYPE) {
		wlr_input_method_v2_send_content_type(
			method, state->content_type.hint, state->content_type.purpose);
	}
	wlr_input_method_v2_send_done(method);
	input_popups_place(server);
}

static void deactivate(struct server *server, const struct wlr_text_input_v3 *field) {
	struct input_method *method = &server->seat.input_method;
	if (method->active == field) {
		method->active = NULL;
		wlr_input_method_v2_send_deactivate(method->wlr);
		wlr_input_method_v2_send_done(method->wlr);
		input_popups_place(server);
	}
}

static void follow_focus(struct server *server) {
	struct input_method *method = &server->seat.input_method;
	struct wlr_surface *focus =
		server->lock.locked ? NULL : server->seat.wlr->keyboard_state.focused_surface;
	struct wlr_text_input_v3 *field;
	wl_list_for_each(field, &method->text_inputs->text_inputs, link) {
		bool same_client = focus &&
			wl_resource_get_client(focus->resource) == wl_resource_get_client(field->resource);
		struct wlr_surface *wanted = same_client ? focus : NULL;
		if (!wanted || field->focused_surface != wanted) {
			deactivate(server, field);
		}
		if (field->focused_surface && field->focused_surface != wanted) {
			wlr_text_input_v3_send_leave(field);
		}
		if (wanted && !field->focused_surface) {
			wlr_text_input_v3_send_enter(field, wanted);
		}
	}
}

static void activate(struct server *server, struct wlr_text_input_v3 *field) {
	struct input_method *method = &server->seat.input_method;
	if (method->wlr && field->focused_surface && (!method->active || method->active == field)) {
		method->active = field;
		wlr_input_method_v2_send_activate(method->wlr);
		send_field_state(server);
	}
}

static void handle_field_enable(void *owner, void *data) {
	struct text_field *field = owner;
	activate(field->server, field->wlr);
}

static void handle_field_commit(void *owner, void *data) {
	struct text_field *field = owner;
	if (field->server->seat.input_method.active == field->wlr) {
		send_field_state(field->server);
	} else if (field->wlr->current_enabled) {
		// wlroots reports no second enable for a field that was left without being disabled.
		activate(field->server, field->wlr);
	}
}

static void handle_field_disable(void *owner, void *data) {
	struct text_field *field = owner;
	deactivate(field->server, field->wlr);
}

static void handle_field_destroy(void *owner, void *data) {
	struct text_field *field = owner;
	deactivate(field->server, field->wlr);
	listeners_clear(&field->listeners);
	free(field);
}

static void handle_new_field(void *server, void *data) {
	struct text_field *field = NEW(struct text_field);
	field->server = server;
	field->wlr = data;
	listeners_init(&field->listeners, field);
	listeners_add(&field->listeners, &field->wlr->events.enable, handle_field_enable);
	listeners_add(&field->listeners, &field->wlr->events.commit, handle_field_commit);
	listeners_add(&field->listeners, &field->wlr->events.disable, handle_field_disable);
	listeners_add(&field->listeners, &field->wlr->events.destroy, handle_field_destroy);
	follow_focus(server);
}

static void handle_method_commit(void *owner, void *data) {
	struct server *server = owner;
	struct wlr_text_input_v3 *field = server->seat.input_method.active;
	const struct wlr_input_method_v2_state *state = &server->seat.input_method.wlr->current;
	if (!field) {
		return;
	}
	if (state->preedit.text) {
		wlr_text_input_v3_send_preedit_string(
			field, state->preedit.text, state->preedit.cursor_begin, state->preedit.cursor_end);
	}
	if (state->commit_text) {
		wlr_text_input_v3_send_commit_string(field, state->commit_text);
	}
	if (state->delete.before_length || state->delete.after_length) {
		wlr_text_input_v3_send_delete_surrounding_text(
			field, state->delete.before_length, state->delete.after_length);
	}
	wlr_text_input_v3_send_done(field);
}

static void handle_grab_keyboard(void *owner, void *data) {
	struct server *server = owner;
	wlr_input_method_keyboard_grab_v2_set_keyboard(data, &server->seat.keyboards->keyboard);
}

static void handle_method_destroy(void *owner, void *data) {
	struct server *server = owner;
	struct input_method *method = &server->seat.input_method;
	listeners_clear(&method->listeners);
	if (method->active) {
		wlr_text_input_v3_send_done(method->active); // clears what was being composed
	}
	method->wlr = NULL;
	method->active = NULL;
}

static void handle_new_method(void *owner, void *data) {
	struct server *server = owner;
	struct input_method *method = &server->seat.input_method;
	if (method->wlr) {
		wlr_input_method_v2_send_unavailable(data);
		return;
	}
	method->wlr = data;
	listeners_add(&method->listeners, &method->wlr->events.commit, handle_method_commit);
	listeners_add(&method->listeners, &method->wlr->events.grab_keyboard, handle_grab_keyboard);
	listeners_add(&method->listeners, &method->wlr->events.new_popup_surface, input_popup_create);
	listeners_add(&method->listeners, &method->wlr->events.destroy, handle_method_destroy);
	struct wlr_text_input_v3 *field;
	wl_list_for_each(field, &method->text_inputs->text_inputs, link) {
		if (field->current_enabled) {
			activate(server, field);
		}
	}
}

static void handle_focus_change(void *server, void *data) {
	follow_focus(server);
}

static void handle_scene_changed(void *server, void *data) {
	input_popups_place(server);
}

void input_method_init(struct server *server) {
	struct input_method *method = &server->seat.input_method;
	wl_list_init(&method->popups);
	listeners_init(&method->listeners, server);
	method->text_inputs = must(wlr_text_input_manager_v3_create(server->display));
	struct wlr_input_method_manager_v2 *methods =
		must(wlr_input_method_manager_v2_create(server->display));
	struct listeners *listeners = &server->listeners;
	listeners_add(listeners, &method->text_inputs->events.text_input, handle_new_field);
	listeners_add(listeners, &methods->events.input_method, handle_new_method);
	listeners_add(
		listeners, &server->seat.wlr->keyboard_state.events.focus_change, handle_focus_change);
	listeners_add(listeners, &server->scene.changed, handle_scene_changed);
}
