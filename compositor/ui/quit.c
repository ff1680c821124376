#include "ui/quit.h"

#include <linux/input-event-codes.h>

#include "output/card.h"
#include "ui/ui.h"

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

static void set_open(struct ui *ui, bool open) {
	struct quit_dialog *dialog = &ui->quit_dialog;
	dialog->open = open;
	dialog->pressed = QUIT_NO_ANSWER;
	wlr_scene_node_set_enabled(&dialog->shade->node.parent->node, open);
	focus_set_modal(ui->desktop, open);
	scene_notify_change(ui->scene);
}

void quit_request(struct ui *ui) {
	struct quit_dialog *dialog = &ui->quit_dialog;
	int count = wl_list_length(&ui->desktop->windows);
	if (count == 0) {
		wl_display_terminate(ui->core->display);
		return;
	}
	dialog->output = outputs_current(ui->outputs);
	if (!dialog->output) {
		return;
	}
	switcher_cancel(ui);
	seat_cancel_grabs(ui->seat);
	struct wlr_box everything;
	wlr_output_layout_get_box(ui->outputs->layout, NULL, &everything);
	scene_place_rect(dialog->shade, &everything);
	g_autofree char *text =
		g_strdup_printf("Quit fovea and close %d window%s? Unsaved work will be lost.", count,
			count > 1 ? "s" : "");
	card_show(dialog->output, dialog->question, &(struct card_row){.text = text}, 1);
	select_answer(dialog, QUIT_CANCEL);
	set_open(ui, true);
}

void quit_dialog_close(struct ui *ui) {
	if (ui->quit_dialog.open) {
		set_open(ui, false);
	}
}

static void give_answer(struct ui *ui, enum quit_answer answer) {
	quit_dialog_close(ui);
	if (answer == QUIT_CONFIRM) {
		wl_display_terminate(ui->core->display);
	}
}

void quit_dialog_handle_key(struct ui *ui, xkb_keysym_t keysym) {
	struct quit_dialog *dialog = &ui->quit_dialog;
	switch (keysym) {
	case XKB_KEY_Escape:
		give_answer(ui, QUIT_CANCEL);
		break;
	case XKB_KEY_Return:
	case XKB_KEY_KP_Enter:
	case XKB_KEY_space:
		give_answer(ui, dialog->selected);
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

static enum quit_answer answer_under_pointer(const struct ui *ui) {
	const struct quit_dialog *dialog = &ui->quit_dialog;
	for (enum quit_answer answer = 0; dialog->open && answer < QUIT_NO_ANSWER; answer++) {
		const struct wlr_scene_buffer *button = dialog->buttons[answer];
		struct wlr_box box = {
			button->node.x, button->node.y, button->dst_width, button->dst_height};
		if (wlr_box_contains_point(&box, ui->seat->cursor->x, ui->seat->cursor->y)) {
			return answer;
		}
	}
	return QUIT_NO_ANSWER;
}

static void handle_motion(struct wl_listener *listener, void *data) {
	struct ui *ui = wl_container_of(listener, ui, quit_dialog.motion);
	enum quit_answer answer = answer_under_pointer(ui);
	if (answer != QUIT_NO_ANSWER && answer != ui->quit_dialog.selected) {
		select_answer(&ui->quit_dialog, answer);
	}
}

static void handle_button(struct wl_listener *listener, void *data) {
	struct ui *ui = wl_container_of(listener, ui, quit_dialog.button);
	const struct seat_button_event *event = data;
	if (event->button != BTN_LEFT) {
		return;
	}
	struct quit_dialog *dialog = &ui->quit_dialog;
	enum quit_answer answer = answer_under_pointer(ui);
	if (!event->pressed && answer != QUIT_NO_ANSWER && answer == dialog->pressed) {
		give_answer(ui, answer);
	}
	dialog->pressed = event->pressed ? answer : QUIT_NO_ANSWER;
}

// Its output may have moved or gone.
static void handle_layout_change(struct wl_listener *listener, void *data) {
	struct ui *ui = wl_container_of(listener, ui, quit_dialog.layout_change);
	quit_dialog_close(ui);
}

void quit_dialog_init(struct ui *ui) {
	struct quit_dialog *dialog = &ui->quit_dialog;
	struct wlr_scene_tree *tree = must(wlr_scene_tree_create(ui->scene->layers[SCENE_NOTICES]));
	wlr_scene_node_set_enabled(&tree->node, false);
	dialog->shade = must(wlr_scene_rect_create(tree, 0, 0, (const float[4]){0, 0, 0, 0.5f}));
	dialog->question = canvas_node_create(tree);
	for (size_t i = 0; i < LENGTH(dialog->buttons); i++) {
		dialog->buttons[i] = canvas_node_create(tree);
	}
	add_listener(
		&ui->outputs->layout->events.change, &ui->quit_dialog.layout_change, handle_layout_change);
	add_listener(&ui->seat->events.motion, &ui->quit_dialog.motion, handle_motion);
	add_listener(&ui->seat->events.button, &ui->quit_dialog.button, handle_button);
}

void quit_dialog_finish(struct ui *ui) {
	wl_list_remove(&ui->quit_dialog.layout_change.link);
	wl_list_remove(&ui->quit_dialog.motion.link);
	wl_list_remove(&ui->quit_dialog.button.link);
}
