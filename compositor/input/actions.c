#include "input/actions.h"

#include <stdio.h>
#include <wlr/types/wlr_keyboard.h>

#include "config/bindings.h"
#include "server.h"

static void run_command(struct server *server, const struct binding *binding) {
	launch_command(server, binding->command);
}

static void run_terminal(struct server *server, const struct binding *binding) {
	launch_command(server, server->config->terminal);
}

static void run_launcher(struct server *server, const struct binding *binding) {
	launch_command(server, server->config->launcher);
}

static void run_locker(struct server *server, const struct binding *binding) {
	launch_command(server, server->config->locker);
}

static void close_view(struct view *view, const struct binding *binding) {
	view->impl->close(view);
}

static void toggle_maximized(struct view *view, const struct binding *binding) {
	view_set_maximized(view, view->tile != TILE_MAXIMIZED);
}

static void restore(struct view *view, const struct binding *binding) {
	view_set_tile(view, TILE_NONE);
	view_set_fullscreen(view, false, NULL);
}

static void minimize(struct view *view, const struct binding *binding) {
	view_minimize(view);
}

static void toggle_fullscreen(struct view *view, const struct binding *binding) {
	view_set_fullscreen(view, !view->fullscreen, NULL);
}

static void snap_left(struct view *view, const struct binding *binding) {
	view_set_tile(view, view->tile == TILE_LEFT ? TILE_NONE : TILE_LEFT);
}

static void snap_right(struct view *view, const struct binding *binding) {
	view_set_tile(view, view->tile == TILE_RIGHT ? TILE_NONE : TILE_RIGHT);
}

static void send_to_output(struct view *view, const struct binding *binding) {
	struct output *current = view_output(view);
	if (!current) {
		return;
	}
	struct wl_list *all = &view->server->outputs.all;
	for (struct wl_list *link = current->link.next; link != &current->link; link = link->next) {
		struct output *output = wl_container_of(link, output, link);
		if (link != all && output_is_active(output)) {
			view_send_to_output(view, output);
			view_arrange(view);
			return;
		}
	}
}

// With no modifier to let go of, there is no list to hold open.
static void switch_window(struct server *server, const struct binding *binding, bool backwards) {
	switcher_step(server, backwards);
	if (!(binding->modifiers & ~WLR_MODIFIER_SHIFT)) {
		switcher_accept(server);
	}
}

static void next_window(struct server *server, const struct binding *binding) {
	switch_window(server, binding, false);
}

static void previous_window(struct server *server, const struct binding *binding) {
	switch_window(server, binding, true);
}

// Tells the user which workspace a binding means. Returns -1 if there is no such.
static int announce_workspace(
	struct server *server, const struct binding *binding, const char *verb) {
	int count = server->config->workspaces, workspace = binding->workspace;
	if (workspace < 0) {
		workspace =
			(server->desktop.workspace + (workspace == NEXT_WORKSPACE ? 1 : count - 1)) % count;
	}
	char text[64];
	snprintf(text, sizeof(text), "%s %d", workspace < count ? verb : "There is no workspace",
		workspace + 1);
	notice_show(server, text, NOTICE_BRIEF_MS);
	return workspace < count ? workspace : -1;
}

static void show_workspace(struct server *server, const struct binding *binding) {
	int workspace = announce_workspace(server, binding, "Workspace");
	if (workspace >= 0) {
		switcher_cancel(server);
		desktop_show_workspace(server, workspace);
	}
}

static void send_to_workspace(struct view *view, const struct binding *binding) {
	int workspace = announce_workspace(view->server, binding, "Sent to workspace");
	if (workspace >= 0) {
		view_send_to_workspace(view, workspace);
	}
}

static void toggle_shortcuts(struct server *server, const struct binding *binding) {
	shortcuts_toggle_inhibitor(server);
}

static void act_in_headset(struct server *server, const struct binding *binding) {
	fovea_headset_act(server->headset.plugin, binding->action->headset_action);
}

static void reload(struct server *server, const struct binding *binding) {
	server_reload(server);
}

static void quit(struct server *server, const struct binding *binding) {
	quit_request(server);
}

#define IN_HEADSET(action) \
	.on_desktop = act_in_headset, .headset_action = FOVEA_HEADSET_##action, .in_headset = true

const struct action actions[] = {
	{.name = "run", .alias = "exec", .on_desktop = run_command, .argument = ARGUMENT_COMMAND},
	{.name = "terminal", .on_desktop = run_terminal},
	{.name = "launcher", .on_desktop = run_launcher},
	{.name = "lock", .on_desktop = run_locker, .while_locked = true},
	{.name = "close", .on_view = close_view},
	{.name = "maximize", .alias = "maximise", .on_view = toggle_maximized},
	{.name = "restore", .on_view = restore},
	{.name = "minimize", .alias = "minimise", .on_view = minimize},
	{.name = "fullscreen", .alias = "full-screen", .on_view = toggle_fullscreen},
	{.name = "snap-left", .on_view = snap_left},
	{.name = "snap-right", .on_view = snap_right},
	{.name = "send-to-output", .on_view = send_to_output},
	{.name = "next-window", .on_desktop = next_window},
	{.name = "previous-window", .on_desktop = previous_window},
	{.name = "workspace", .on_desktop = show_workspace, .argument = ARGUMENT_WORKSPACE},
	{.name = "send-to-workspace", .on_view = send_to_workspace, .argument = ARGUMENT_WORKSPACE},
	{.name = "recenter", .alias = "recentre", IN_HEADSET(RECENTER)},
	{.name = "zoom-in", IN_HEADSET(ZOOM_IN)},
	{.name = "zoom-out", IN_HEADSET(ZOOM_OUT)},
	{.name = "screens-nearer", IN_HEADSET(NEARER)},
	{.name = "screens-farther", IN_HEADSET(FARTHER)},
	{.name = "toggle-shortcuts", .on_desktop = toggle_shortcuts, .while_inhibited = true},
	{.name = "reload", .on_desktop = reload},
	{.name = "quit", .alias = "exit", .on_desktop = quit},
	{0},
};

void action_run(struct server *server, const struct binding *binding) {
	const struct action *action = binding->action;
	if (action->on_desktop) {
		action->on_desktop(server, binding);
	} else if (server->desktop.active_view) {
		action->on_view(server->desktop.active_view, binding);
	}
}
