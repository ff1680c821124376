// Alt+Tab: the workspace's windows, minimised ones too, from the front.
#include "output/card.h"
#include "ui/ui.h"

enum {
	MAX_ROWS = 12
};

static bool is_listed(const struct window *window) {
	return window->workspace == window->desktop->workspace;
}

// Returns `from` if no other window is listed. With a NULL `from`, starts at an end.
static struct window *neighbour(struct desktop *desktop, struct window *from, bool backwards) {
	struct wl_list *start = from ? &from->link : &desktop->windows, *link = start;
	while ((link = backwards ? link->prev : link->next) != start) {
		if (link != &desktop->windows) {
			struct window *window = wl_container_of(link, window, link);
			if (is_listed(window)) {
				return window;
			}
		}
	}
	return from;
}

// Draws the page of the list that holds the selection.
static void draw(struct ui *ui, struct output *output) {
	struct card_row rows[MAX_ROWS];
	size_t count = 0;
	bool has_selection = false;
	struct window *window;
	wl_list_for_each(window, &ui->desktop->windows, link) {
		if (!is_listed(window) || (count == MAX_ROWS && has_selection)) {
			continue;
		}
		count %= MAX_ROWS;
		bool selected = window == ui->switcher.selected;
		has_selection = has_selection || selected;
		rows[count++] = (struct card_row){window->app_id, window->title, selected};
	}
	card_show(output, ui->switcher.card, rows, count);
}

void switcher_step(struct ui *ui, bool backwards) {
	struct desktop *desktop = ui->desktop;
	struct switcher *switcher = &ui->switcher;
	struct window *from = switcher->selected ? switcher->selected : desktop->active_window;
	switcher->selected = neighbour(desktop, from, backwards);
	struct output *output = outputs_current(ui->outputs);
	if (switcher->selected && output && is_listed(switcher->selected)) {
		draw(ui, output);
	}
}

void switcher_cancel(struct ui *ui) {
	ui->switcher.selected = NULL;
	wlr_scene_buffer_set_buffer(ui->switcher.card, NULL);
}

void switcher_accept(struct ui *ui) {
	struct window *window = ui->switcher.selected;
	if (window) {
		switcher_cancel(ui);
		window_present(window);
	}
}

static void handle_modifiers_release(struct wl_listener *listener, void *data) {
	struct ui *ui = wl_container_of(listener, ui, switcher.modifiers_release);
	switcher_accept(ui);
}

// The list on the screen would be out of date.
static void handle_window_unmap(struct wl_listener *listener, void *data) {
	struct ui *ui = wl_container_of(listener, ui, switcher.window_unmap);
	if (ui->switcher.selected) {
		switcher_cancel(ui);
	}
}

void switcher_init(struct ui *ui) {
	ui->switcher.card = canvas_node_create(ui->scene->layers[SCENE_NOTICES]);
	add_listener(&ui->seat->events.modifiers_release, &ui->switcher.modifiers_release,
		handle_modifiers_release);
	add_listener(&ui->desktop->events.unmap, &ui->switcher.window_unmap, handle_window_unmap);
}

void switcher_finish(struct ui *ui) {
	wl_list_remove(&ui->switcher.modifiers_release.link);
	wl_list_remove(&ui->switcher.window_unmap.link);
}
