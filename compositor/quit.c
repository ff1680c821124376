#include "quit.h"

#include "server.h"

enum {
	GAP = 12
};

static const char *const labels[] = {[QUIT_CANCEL] = "Cancel", [QUIT_CONFIRM] = "Quit"};

static void select_answer(struct quit_dialog *dialog, enum quit_answer selected) {
	dialog->selected = selected;
	const struct wlr_scene_buffer *question = dialog->question;
	int middle = question->node.x + question->dst_width / 2;
	for (enum quit_answer answer = 0; answer < QUIT_NO_ANSWER; answer++) {
		struct wlr_scene_buffer *button = dialog->buttons[answer];
		card_show(dialog->output, button,
			&(struct card_row){.text = labels[answer], .selected = answer == selected}, 1);
		wlr_scene_node_set_position(&button->node,
			answer == QUIT_CANCEL ? middle - GAP / 2 - button->dst_width : middle + GAP / 2,
			question->node.y + question->dst_height + GAP);
	}
}

static void set_open(struct server *server, bool open) {
	struct quit_dialog *dialog = &server->quit_dialog;
	dialog->open = open;
	dialog->pressed = QUIT_NO_ANSWER;
	wlr_scene_node_set_enabled(&dialog->shade->node.parent->node, open);
	focus_update(server);
	scene_notify_change(server);
}

void quit_request(struct server *server) {
	struct quit_dialog *dialog = &server->quit_dialog;
	int count = wl_list_length(&server->desktop.views);
	if (count == 0) {
		wl_display_terminate(server->display);
		return;
	}
	dialog->output = outputs_current(server);
	if (!dialog->output) {
		return;
	}
	switcher_cancel(server);
	seat_cancel_grabs(server);
	struct wlr_box everything;
	wlr_output_layout_get_box(server->outputs.layout, NULL, &everything);
	scene_place_rect(dialog->shade, &everything);
	g_autofree char *text =
		g_strdup_printf("Quit fovea and close %d window%s? Unsaved work will be lost.", count,
			count > 1 ? "s" : "");
	card_show(dialog->output, dialog->question, &(struct card_row){.text = text}, 1);
	select_answer(dialog, QUIT_CANCEL);
	set_open(server, true);
}

void quit_dialog_close(struct server *server) {
	if (server->quit_dialog.open) {
		set_open(server, false);
	}
}

static void give_answer(struct server *server, enum quit_answer answer) {
	quit_dialog_close(server);
	if (answer == QUIT_CONFIRM) {
		wl_display_terminate(server->display);
	}
}

void quit_dialog_handle_key(struct server *server, xkb_keysym_t keysym) {
	struct quit_dialog *dialog = &server->quit_dialog;
	switch (keysym) {
	case XKB_KEY_Escape:
		give_answer(server, QUIT_CANCEL);
		break;
	case XKB_KEY_Return:
	case XKB_KEY_KP_Enter:
	case XKB_KEY_space:
		give_answer(server, dialog->selected);
		break;
	case XKB_KEY_Tab:
	case XKB_KEY_ISO_Left_Tab:
		select_answer(dialog, dialog->selected == QUIT_CANCEL ? QUIT_CONFIRM : QUIT_CANCEL);
		break;
	case XKB_KEY_Left:
	case XKB_KEY_Right:
		select_answer(dialog, keysym == XKB_KEY_Left ? QUIT_CANCEL : QUIT_CONFIRM);
		break;
	default:
		break;
	}
}

static enum quit_answer answer_under_pointer(const struct server *server) {
	const struct quit_dialog *dialog = &server->quit_dialog;
	for (enum quit_answer answer = 0; dialog->open && answer < QUIT_NO_ANSWER; answer++) {
		const struct wlr_scene_buffer *button = dialog->buttons[answer];
		struct wlr_box box = {
			button->node.x, button->node.y, button->dst_width, button->dst_height};
		if (wlr_box_contains_point(&box, server->seat.cursor->x, server->seat.cursor->y)) {
			return answer;
		}
	}
	return QUIT_NO_ANSWER;
}

void quit_dialog_handle_motion(struct server *server) {
	enum quit_answer answer = answer_under_pointer(server);
	if (answer != QUIT_NO_ANSWER && answer != server->quit_dialog.selected) {
		select_answer(&server->quit_dialog, answer);
	}
}

void quit_dialog_handle_button(struct server *server, bool pressed) {
	struct quit_dialog *dialog = &server->quit_dialog;
	enum quit_answer answer = answer_under_pointer(server);
	if (!pressed && answer != QUIT_NO_ANSWER && answer == dialog->pressed) {
		give_answer(server, answer);
	}
	dialog->pressed = pressed ? answer : QUIT_NO_ANSWER;
}

// Its output may have moved or gone.
static void handle_layout_change(void *server, void *data) {
	quit_dialog_close(server);
}

void quit_dialog_init(struct server *server) {
	struct quit_dialog *dialog = &server->quit_dialog;
	struct wlr_scene_tree *tree = must(wlr_scene_tree_create(server->scene.layers[SCENE_NOTICES]));
	wlr_scene_node_set_enabled(&tree->node, false);
	dialog->shade = must(wlr_scene_rect_create(tree, 0, 0, (const float[4]){0, 0, 0, 0.5f}));
	dialog->question = canvas_node_create(tree);
	for (size_t i = 0; i < LENGTH(dialog->buttons); i++) {
		dialog->buttons[i] = canvas_node_create(tree);
	}
	listeners_add(&server->listeners, &server->outputs.layout->events.change, handle_layout_change);
}
