// The one seat: its devices, and what they do to the desktop and its clients.
#ifndef COMPOSITOR_INPUT_INPUT_H
#define COMPOSITOR_INPUT_INPUT_H

#include <wlr/types/wlr_cursor.h>
#include <wlr/types/wlr_seat.h>

#include "window/view.h"

enum {
	MAX_FINGERS = 16
};

struct device {
	struct server *server;
	struct wl_list link; // seat.devices
	struct wlr_input_device *wlr; // its `data` points back here
	char output[OUTPUT_NAME_SIZE]; // the one that it names for itself; may be empty
	double scroll_factor;
	struct listeners listeners;
};

// The pointer's hold on a window: to move it, to resize it, or on a button of its frame.
struct grab {
	struct view *view; // NULL while there is none
	enum frame_part part; // FRAME_TITLE moves and FRAME_BORDER resizes
	uint32_t edges;
	double x, y; // where it began
	struct wlr_box box; // the view's, then
	bool moved; // far enough to be a drag
	enum tile snap; // what letting go would make of the view
	struct wlr_scene_rect *snap_preview;
	const struct view *clicked; // with `clicked_at`, only to tell a double click by
	uint32_t clicked_at;
};

// A touch that a client was told of.
struct finger {
	bool down;
	int32_t id;
	double x, y; // in the layout
};

struct input_method {
	struct wlr_input_method_v2 *wlr; // may be NULL
	struct wlr_text_input_manager_v3 *text_inputs;
	struct wlr_text_input_v3 *active; // the field that it serves; may be NULL
	struct wl_list popups;
	struct listeners listeners; // on `wlr`
};

struct output;

struct seat {
	struct wlr_seat *wlr;
	struct wl_list devices;

	struct wlr_keyboard_group *keyboards; // all but the virtual ones, sharing their modifiers
	struct keyboard *group_keyboard;
	struct wlr_keyboard_shortcuts_inhibit_manager_v1 *inhibitors;
	struct input_method input_method;

	struct wlr_cursor *cursor;
	struct wlr_xcursor_manager *cursor_theme;
	struct wl_array cursor_themes; // pointers to all that have been in use
	int pointer_count; // the cursor is drawn only while there are some
	bool cursor_placed; // false until there has been an output to centre it on
	struct grab grab;
	struct wlr_relative_pointer_manager_v1 *relative_pointers;
	struct wlr_pointer_gestures_v1 *gestures;
	struct wlr_pointer_constraints_v1 *constraints;
	struct wlr_pointer_constraint_v1 *constraint; // the active one, or NULL
	struct listeners constraint_listeners;

	struct finger fingers[MAX_FINGERS];
	bool finger_is_pointer; // one finger, `pointer_finger`, stands in for the pointer
	int32_t pointer_finger;

	struct wlr_idle_notifier_v1 *idle_notifier;
	struct wlr_idle_inhibit_manager_v1 *idle_inhibitors;
};

// seat.c
void seat_init(struct server *server);
void seat_finish(struct seat *seat);
// Takes up a new config.
void seat_configure(struct server *server, const struct config *previous);
void seat_follow_outputs(struct server *server);
void seat_centre_pointer(struct output *output);
// Closes the popups that hold a grab.
void seat_dismiss_menus(struct seat *seat);
// Ends every menu, drag, move and touch.
void seat_cancel_grabs(struct server *server);

// device.c
void devices_init(struct server *server);
void seat_handle_new_input(void *server, void *wlr_input_device);
void device_configure(struct device *device);

// libinput.c
void libinput_apply(struct wlr_input_device *wlr, const struct input_config *config);
// Whether that key of [input] can have an effect on the device.
bool libinput_has_setting(struct wlr_input_device *wlr, const char *key);

// keyboard.c
void keyboards_init(struct server *server);
void keyboards_finish(struct seat *seat);
void keyboards_configure(struct server *server, const struct config *previous);
void keyboard_add(struct server *server, struct wlr_keyboard *wlr);
// `surface` may be NULL.
void keyboard_focus(struct seat *seat, struct wlr_surface *surface);

// shortcuts.c
void shortcuts_init(struct server *server);
// Runs what a key that has just gone down is bound to. False if it is for the client.
bool shortcuts_handle_key(struct server *server, struct wlr_keyboard *keyboard, uint32_t keycode);
// Takes the bindings back from a client that inhibits them, or hands them over again.
void shortcuts_toggle_inhibitor(struct server *server);

// pointer.c
void pointer_init(struct server *server);
// Tells whatever is under the pointer that it is there.
void pointer_update(struct server *server, uint32_t time);
void pointer_button(struct server *server, uint32_t time, uint32_t button, bool pressed);
void pointer_release_buttons(struct server *server);

// cursor.c
void cursor_init(struct server *server);
void cursor_finish(struct seat *seat);
void cursor_load_theme(struct server *server);
void cursor_show(struct seat *seat, const char *name);

// gestures.c, touch.c
void gestures_init(struct server *server);
void touch_init(struct server *server);
void touch_cancel_all(struct server *server);
// Takes a finger from its client, to move the pointer with.
void touch_become_pointer(struct server *server, struct wlr_touch_point *point);

// constraint.c
void constraints_init(struct server *server);
void constraint_update(struct server *server);
// Cuts a motion down to what the active constraint allows.
void constraint_limit(struct server *server, double *dx, double *dy);

// grab.c
void grab_begin(struct view *view, enum frame_part part, uint32_t edges);
// A client's wish to be moved, or with edges resized. `serial` is NULL for X11, which has none.
void grab_request(struct view *view, const uint32_t *serial, uint32_t edges);
void grab_motion(struct server *server);
void grab_release(struct server *server, uint32_t time);
// Drops the grab if it is on this view.
void grab_forget_view(struct server *server, struct view *view);

// transfer.c: the clipboard, the primary selection, and drag and drop.
void transfer_init(struct server *server);
// Puts the icon of a drag, present or to come, at the pointer or finger.
void transfer_move_icon(struct server *server, double x, double y);

// idle.c
void idle_init(struct server *server);
void idle_notify_activity(struct seat *seat);

// input_method.c
void input_method_init(struct server *server);
// The input method's hold on the keys of this keyboard, or NULL.
struct wlr_input_method_keyboard_grab_v2 *input_method_grab(
	struct server *server, struct wlr_keyboard *keyboard);

// input_popup.c: the input method's lists of candidates.
// A signal handler, whose owner is the server.
void input_popup_create(void *owner, void *wlr_input_popup_surface);
void input_popups_place(struct server *server);

#endif
