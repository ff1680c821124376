#include <stdio.h>
#include <string.h>

#include "config/bindings.h"
#include "server.h"

static const char *const hinted_actions[][2] = {
	{"terminal", "Open a terminal"},
	{"launcher", "Start a program"},
	{"next-window", "Switch windows"},
	{"close", "Close the window"},
	{"recenter", "Bring the screen in front of you"},
	{"quit", "Quit fovea"},
};

void backdrop_init(struct backdrop *backdrop, struct server *server) {
	struct wlr_scene_tree *layer = server->scene.layers[SCENE_BACKDROP];
	backdrop->color = must(wlr_scene_rect_create(layer, 0, 0, server->config->theme.background));
	backdrop->hints = canvas_node_create(layer);
	backdrop->lock_warning = canvas_node_create(server->scene.locked);
}

void backdrop_finish(struct backdrop *backdrop) {
	wlr_scene_node_destroy(&backdrop->color->node);
	wlr_scene_node_destroy(&backdrop->hints->node);
	wlr_scene_node_destroy(&backdrop->lock_warning->node);
}

// The keys come from the bindings in force, so the card never tells a stale story.
static void show_hints(struct output *output) {
	struct card_row rows[LENGTH(hinted_actions)];
	size_t count = 0;
	for (size_t i = 0; i < LENGTH(hinted_actions); i++) {
		const char *keys =
			bindings_keys_for(&output->server->config->bindings, hinted_actions[i][0]);
		bool applies =
			output->role == OUTPUT_SCREEN || strcmp(hinted_actions[i][0], "recenter") != 0;
		if (keys && applies) {
			rows[count++] = (struct card_row){.label = keys, .text = hinted_actions[i][1]};
		}
	}
	if (count) {
		card_show(output, output->backdrop.hints, rows, count);
	}
}

static void show_lock_warning(struct output *output) {
	const char *keys = bindings_keys_for(&output->server->config->bindings, "lock");
	char text[256];
	snprintf(text, sizeof(text),
		"The screen locker has stopped, and the desktop stays locked. Start it again %s%s.",
		keys ? "with " : "from another terminal", keys ? keys : "");
	card_show(output, output->backdrop.lock_warning, &(struct card_row){.text = text}, 1);
}

void backdrops_update(struct server *server) {
	struct output *output;
	wl_list_for_each(output, &server->outputs.all, link) {
		struct backdrop *backdrop = &output->backdrop;
		scene_place_rect(backdrop->color, &output->box);
		wlr_scene_rect_set_color(backdrop->color, server->config->theme.background);
		wlr_scene_buffer_set_buffer(backdrop->hints, NULL);
		wlr_scene_buffer_set_buffer(backdrop->lock_warning, NULL);
		if (output_is_active(output) && server->config->hints) {
			show_hints(output);
		}
		if (output_is_active(output) && server->lock.locked && !server->lock.locker) {
			show_lock_warning(output);
		}
	}
}
