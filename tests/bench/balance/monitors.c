#include "bench/balance/monitors.h"
#include "support/expect.h"
#include "wlr/renderer.h"

static void handle_commit(struct wl_listener *listener, void *data) {
	struct monitor *monitor = wl_container_of(listener, monitor, commit);
	const struct wlr_output_event_commit *event = data;
	monitor->shown[monitor->target] = wlr_buffer_lock(event->state->buffer);
	monitor->target = -1;
}

static void draw(struct contender *contender, const struct scene *unused, int target) {
	struct monitors *monitors = (struct monitors *)contender;
	for (struct monitor *monitor = monitors->monitors; monitor < monitors->monitors + MONITORS;
		monitor++) {
		scene_damage(monitor->scene, monitor->tree);
		wlr_buffer_unlock(monitor->shown[target]);
		monitor->target = target;
		expect(monitors->in_turn ? fovea_scene_output_commit(monitor->output, NULL)
								 : fovea_scene_output_draw(monitor->output));
	}
	for (int i = 0; i < MONITORS; i++) {
		while (monitors->monitors[i].target >= 0) {
			wl_event_loop_dispatch(monitors->stage.loop, -1);
		}
	}
}

static void destroy(struct contender *contender) {
	struct monitors *monitors = (struct monitors *)contender;
	for (int i = 0; i < MONITORS; i++) {
		wl_list_remove(&monitors->monitors[i].commit.link);
		for (int target = 0; target < TARGET_COUNT; target++) {
			wlr_buffer_unlock(monitors->monitors[i].shown[target]);
		}
	}
	stage_finish(&monitors->stage);
	free(monitors);
}

void monitor_show(struct monitor *monitor, const struct scene *scene) {
	if (monitor->tree) {
		wlr_scene_node_destroy(&monitor->tree->node);
	}
	monitor->scene = scene;
	monitor->tree = scene_show(scene, &monitor->output->scene->tree);
	wlr_scene_node_set_position(&monitor->tree->node, monitor->output->x, 0);
}

struct monitors *monitors_create(
	struct wlr_renderer *renderer, bool in_turn, struct scene *const scenes[MONITORS]) {
	struct monitors *monitors = malloc(sizeof(*monitors));
	expect(monitors);
	*monitors = (struct monitors){.base = {.draw = draw, .destroy = destroy}, .in_turn = in_turn};
	stage_init_empty(&monitors->stage, renderer);
	for (int i = 0, x = 0; i < MONITORS; x += scenes[i++]->width) {
		struct monitor *monitor = &monitors->monitors[i];
		monitor->output =
			stage_add_output(&monitors->stage, scenes[i]->width, scenes[i]->height, 60);
		wlr_scene_output_set_position(monitor->output, x, 0);
		listen_to(&monitor->output->output->events.commit, &monitor->commit, handle_commit);
		monitor_show(monitor, scenes[i]);
	}
	for (int frame = 0; frame < 2 * TARGET_COUNT; frame++) {
		draw(&monitors->base, NULL, frame % TARGET_COUNT);
	}
	return monitors;
}
