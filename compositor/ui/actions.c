#include "ui/actions.h"

#include <stdio.h>
#include <wlr/types/wlr_keyboard.h>

#include "config/bindings.h"
#include "ui/ui.h"

static void run_command(struct ui *ui, const struct binding *binding) {
	launch_command(ui, binding->command);
}

static void run_terminal(struct ui *ui, const struct binding *binding) {
	launch_command(ui, ui->core->config->terminal);
}

static void run_launcher(struct ui *ui, const struct binding *binding) {
	launch_command(ui, ui->core->config->launcher);
}

static void run_locker(struct ui *ui, const struct binding *binding) {
	launch_command(ui, ui->core->config->locker);
}

static void close_window(struct window *window, const struct binding *binding) {
	window->impl->close(window);
}

static void toggle_maximized(struct window *window, const struct binding *binding) {
	window_set_maximized(window, window->tile != TILE_MAXIMIZED);
}

static void restore(struct window *window, const struct binding *binding) {
	window_set_tile(window, TILE_NONE);
	window_set_fullscreen(window, false, NULL);
}

static void minimize(struct window *window, const struct binding *binding) {
	window_minimize(window);
}

static void toggle_fullscreen(struct window *window, const struct binding *binding) {
	window_set_fullscreen(window, !window->fullscreen, NULL);
}

static void snap_left(struct window *window, const struct binding *binding) {
	window_set_tile(window, window->tile == TILE_LEFT ? TILE_NONE : TILE_LEFT);
}

static void snap_right(struct window *window, const struct binding *binding) {
	window_set_tile(window, window->tile == TILE_RIGHT ? TILE_NONE : TILE_RIGHT);
}

static void send_to_output(struct window *window, const struct binding *binding) {
	struct output *current = window_output(window);
	if (!current) {
		return;
	}
	struct wl_list *all = &window->desktop->outputs->all;
	for (struct wl_list *link = current->link.next; link != &current->link; link = link->next) {
		struct output *output = wl_container_of(link, output, link);
		if (link != all && output_is_active(output)) {
			window_send_to_output(window, output);
			window_arrange(window);
			return;
		}
	}
}

// The switcher stays open until the modifiers are released. A binding without any switches at once.
static void switch_window(struct ui *ui, const struct binding *binding, bool backwards) {
	switcher_step(ui, backwards);
	if (!(binding->modifiers & ~WLR_MODIFIER_SHIFT)) {
		switcher_accept(ui);
	}
}

static void next_window(struct ui *ui, const struct binding *binding) {
	switch_window(ui, binding, false);
}

static void previous_window(struct ui *ui, const struct binding *binding) {
	switch_window(ui, binding, true);
}

// Tells the user which workspace a binding means. Returns -1 if there is no such.
static int announce_workspace(struct ui *ui, const struct binding *binding, const char *verb) {
	int count = ui->core->config->workspaces, workspace = binding->workspace;
	if (workspace < 0) {
		workspace =
			(ui->desktop->workspace + (workspace == NEXT_WORKSPACE ? 1 : count - 1)) % count;
	}
	char text[64];
	snprintf(text, sizeof(text), "%s %d", workspace < count ? verb : "There is no workspace",
		workspace + 1);
	notice_show(ui->outputs, text, NOTICE_BRIEF_MS);
	return workspace < count ? workspace : -1;
}

static void show_workspace(struct ui *ui, const struct binding *binding) {
	int workspace = announce_workspace(ui, binding, "Workspace");
	if (workspace >= 0) {
		switcher_cancel(ui);
		desktop_show_workspace(ui->desktop, workspace);
	}
}

static void send_to_workspace(struct ui *ui, const struct binding *binding) {
	struct window *window = ui->desktop->active_window;
	int workspace = window ? announce_workspace(ui, binding, "Sent to workspace") : -1;
	if (workspace >= 0) {
		window_send_to_workspace(window, workspace);
	}
}

static void toggle_shortcuts(struct ui *ui, const struct binding *binding) {
	shortcuts_toggle_inhibitor(ui);
}

static void act_in_headset(struct ui *ui, const struct binding *binding) {
	fovea_headset_act(ui->headset->plugin, actions[binding->action].headset_action);
}

static void reload(struct ui *ui, const struct binding *binding) {
	ui_reload(ui);
}

static void quit(struct ui *ui, const struct binding *binding) {
	quit_request(ui);
}

#define IN_HEADSET(action) \
	.on_desktop = act_in_headset, .headset_action = FOVEA_HEADSET_##action, .in_headset = true

const struct action actions[ACTION_COUNT] = {
	[ACTION_RUN] = {.on_desktop = run_command},
	[ACTION_TERMINAL] = {.on_desktop = run_terminal},
	[ACTION_LAUNCHER] = {.on_desktop = run_launcher},
	[ACTION_LOCK] = {.on_desktop = run_locker, .while_locked = true},
	[ACTION_CLOSE] = {.on_window = close_window},
	[ACTION_MAXIMIZE] = {.on_window = toggle_maximized},
	[ACTION_RESTORE] = {.on_window = restore},
	[ACTION_MINIMIZE] = {.on_window = minimize},
	[ACTION_FULLSCREEN] = {.on_window = toggle_fullscreen},
	[ACTION_SNAP_LEFT] = {.on_window = snap_left},
	[ACTION_SNAP_RIGHT] = {.on_window = snap_right},
	[ACTION_SEND_TO_OUTPUT] = {.on_window = send_to_output},
	[ACTION_NEXT_WINDOW] = {.on_desktop = next_window},
	[ACTION_PREVIOUS_WINDOW] = {.on_desktop = previous_window},
	[ACTION_WORKSPACE] = {.on_desktop = show_workspace},
	[ACTION_SEND_TO_WORKSPACE] = {.on_desktop = send_to_workspace},
	[ACTION_RECENTER] = {IN_HEADSET(RECENTER)},
	[ACTION_ZOOM_IN] = {IN_HEADSET(ZOOM_IN)},
	[ACTION_ZOOM_OUT] = {IN_HEADSET(ZOOM_OUT)},
	[ACTION_SCREENS_NEARER] = {IN_HEADSET(NEARER)},
	[ACTION_SCREENS_FARTHER] = {IN_HEADSET(FARTHER)},
	[ACTION_TOGGLE_SHORTCUTS] = {.on_desktop = toggle_shortcuts, .while_inhibited = true},
	[ACTION_RELOAD] = {.on_desktop = reload},
	[ACTION_QUIT] = {.on_desktop = quit},
};

void action_run(struct ui *ui, const struct binding *binding) {
	const struct action *action = &actions[binding->action];
	if (action->on_desktop) {
		action->on_desktop(ui, binding);
	} else if (ui->desktop->active_window) {
		action->on_window(ui->desktop->active_window, binding);
	}
}
