// Quitting ends every program, so while windows are open the user is asked first.
#ifndef COMPOSITOR_UI_QUIT_H
#define COMPOSITOR_UI_QUIT_H

#include <wlr/types/wlr_scene.h>
#include <xkbcommon/xkbcommon.h>

struct ui;

enum quit_answer {
	QUIT_CANCEL,
	QUIT_CONFIRM,
	QUIT_NO_ANSWER,
};

struct quit_dialog {
	bool open; // then it has the keys and the pointer
	struct output *output; // while open
	struct wlr_scene_rect *shade;
	struct wlr_scene_buffer *question, *buttons[QUIT_NO_ANSWER];
	enum quit_answer selected, pressed;

	struct wl_listener layout_change;
	struct wl_listener motion;
	struct wl_listener button;
};

void quit_dialog_init(struct ui *ui);
void quit_dialog_finish(struct ui *ui);
// Quits, or opens the dialog.
void quit_request(struct ui *ui);
void quit_dialog_handle_key(struct ui *ui, xkb_keysym_t keysym);

// Does nothing unless the dialog is open.
void quit_dialog_close(struct ui *ui);

#endif
