// Outputs that each draw at their own refresh, with more work than the cores can do.
#include "bench/balance/benchmarks.h"
#include "bench/balance/monitors.h"
#include "support/buffer.h"
#include "wlr/output.h"

enum {
	SECONDS = 2
};

struct paced {
	struct monitor monitor;
	struct wl_listener frame;
};

static void handle_frame(struct wl_listener *listener, void *data) {
	struct paced *paced = wl_container_of(listener, paced, frame);
	scene_damage(paced->monitor.scene, paced->monitor.tree);
	fovea_scene_output_draw(paced->monitor.output);
}

// The gaze is on the first.
static void run(const char *mode, struct scene *const scenes[MONITORS], const char *const *names,
	const int *rates) {
	struct stage stage;
	struct paced outputs[MONITORS] = {0};
	stage_init_empty(
		&stage, renderer_create_for_test((const char *[]){mode, "balance.gpus=off", NULL}));
	for (int i = 0, x = 0; i < MONITORS; x += scenes[i++]->width) {
		struct monitor *monitor = &outputs[i].monitor;
		monitor->output = stage_add_output(&stage, scenes[i]->width, scenes[i]->height, rates[i]);
		wlr_scene_output_set_position(monitor->output, x, 0);
		monitor_show(monitor, scenes[i]);
		listen_to(&monitor->output->output->events.frame, &outputs[i].frame, handle_frame);
	}
	// The first second goes to new memory, and to `auto` making up its mind.
	for (int seconds = 1; seconds <= SECONDS; seconds++) {
		for (int i = 0; i < MONITORS; i++) {
			output_for(outputs[i].monitor.output)->stats = (struct stats){0};
		}
		for (int64_t end = now_ns() + seconds * 1000 * NS_PER_MS; now_ns() < end;) {
			wl_event_loop_dispatch(stage.loop, 10);
		}
	}
	printf("%s\n", mode);
	for (int i = 0; i < MONITORS; i++) {
		const struct stats *stats = &output_for(outputs[i].monitor.output)->stats;
		printf("  %-7s %4d×%-4d %3d Hz %6d %7d %9.2f  %s\n", names[i], scenes[i]->width,
			scenes[i]->height, rates[i], (int)stats->frames, (int)stats->missed,
			(double)stats_median_time(stats) / 1e6, stats->foveated ? "yes" : "no");
		wl_list_remove(&outputs[i].frame.link);
	}
	stage_finish(&stage);
}

static void compare(
	const char *mode, const char *const names[MONITORS], const int *heights, const int *rates) {
	struct scene *scenes[MONITORS];
	for (int i = 0; i < MONITORS; i++) {
		scenes[i] = scene_create_named(names[i], heights[i] * 16 / 9, heights[i]);
	}
	run(mode, scenes, names, rates);
	for (int i = 0; i < MONITORS; i++) {
		scene_destroy(scenes[i]);
	}
}

void bench_paced(void) {
	printf("\n%d seconds, with the gaze on the first output.\n", SECONDS);
	puts("                           frames  missed median ms  foveated");
	compare("foveation.mode=off", (const char *[]){"deep", "office", "office"},
		(int[]){2880, 1080, 1080}, (int[]){60, 60, 144});
	compare("foveation.mode=auto", (const char *[]){"deep", "deep", "office"},
		(int[]){1440, 2160, 1080}, (int[]){60, 60, 60});
}
