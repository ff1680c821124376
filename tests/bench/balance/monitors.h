// Contenders that draw one frame of each of three outputs.
#ifndef TESTS_BENCH_BALANCE_MONITORS_H
#define TESTS_BENCH_BALANCE_MONITORS_H

#include "bench/contender.h"
#include "support/stage.h"

enum {
	MONITORS = 3
};

struct monitor {
	struct wlr_scene_output *output;
	const struct scene *scene;
	struct wlr_scene_tree *tree;
	struct wlr_buffer *shown[TARGET_COUNT]; // held, so that the swapchain rotates
	struct wl_listener commit;
	int target; // of the frame under way; -1 once it is committed
};

struct monitors {
	struct contender base;
	struct stage stage;
	bool in_turn;
	struct monitor monitors[MONITORS];
};

// Takes the renderer. Without `in_turn`, the outputs are drawn as fovea's own desktop draws them.
struct monitors *monitors_create(
	struct wlr_renderer *renderer, bool in_turn, struct scene *const scenes[MONITORS]);
void monitor_show(struct monitor *monitor, const struct scene *scene);

// softgl's threads take the tiles of all three from one queue, in the outputs' order.
struct contender *contender_shared_queue(struct scene *const scenes[MONITORS]);

#endif
