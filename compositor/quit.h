// Quitting ends every program, so while windows are open the user is asked first.
#ifndef COMPOSITOR_QUIT_H
#define COMPOSITOR_QUIT_H

#include <wlr/types/wlr_scene.h>
#include <xkbcommon/xkbcommon.h>

struct server;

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
};

void quit_dialog_init(struct server *server);
// Quits, or opens the dialog.
void quit_request(struct server *server);
void quit_dialog_handle_key(struct server *server, xkb_keysym_t keysym);

// These do nothing unless the dialog is open.
void quit_dialog_close(struct server *server);
void quit_dialog_handle_motion(struct server *server);
void quit_dialog_handle_button(struct server *server, bool pressed);

#endif
