#include "bench/balance/benchmarks.h"
#include "bench/balance/monitors.h"
#include "softgl/run/cores.h"
#include "support/buffer.h"
#include "support/expect.h"
#include "wlr/renderer.h"
#include <sys/mman.h>
#include <unistd.h>
#include <wlr/render/pixman.h>

enum {
	JUMPS = 15,
	FRAMES_PER_JUMP = 12,
};

static struct wlr_renderer *fovea_with(const char *setting) {
	return renderer_create_for_test(
		(const char *[]){"foveation.mode=off", "balance.gpus=off", setting, NULL});
}

// The best that can be fixed beforehand: half of the cores for the heavy output.
static struct wlr_renderer *fovea_static(int cpus, int first_number) {

	int fd = memfd_create("layout", 0);
	dprintf(fd, "compound {");
	for (int i = 0; i < MONITORS; i++) {
		dprintf(fd, "compound { channel \"HEADLESS-%d\" load_equalizer {}", first_number + i);
		for (int cpu = i ? cpus / 2 : 0; cpu < (i ? cpus : (cpus + 1) / 2); cpu++) {
			dprintf(fd, "compound { channel \"cpu%d\" }", cpu);
		}
		dprintf(fd, "}");
	}
	dprintf(fd, "}");
	char setting[64];
	snprintf(setting, sizeof(setting), "balance.layout=/proc/self/fd/%d", fd);
	struct wlr_renderer *renderer = fovea_with(setting);
	close(fd);
	return renderer;
}

// The time of its frames over their CPU time divided by the cores: 1 if no core ever waits.
static double imbalance(struct contender *contender, int cpus) {
	double ratios[20 * TARGET_COUNT];
	for (size_t frame = 0; frame < LENGTH(ratios); frame++) {
		int64_t before = now_ns();
		clock_t cpu_before = clock();
		contender->draw(contender, NULL, (int)(frame % TARGET_COUNT));
		double work = (double)(clock() - cpu_before) / CLOCKS_PER_SEC;
		ratios[frame] = (double)(now_ns() - before) / 1e9 / (work / cpus);
	}
	return median(ratios, LENGTH(ratios));
}

static void compare(const char *heavy, int width, int height, const char *light) {
	struct scene *scenes[MONITORS] = {scene_create_named(heavy, width, height),
		scene_create_named(light, 1920, 1080), scene_create_named(light, 1920, 1080)};
	// wlroots numbers headless outputs across the process, and four contenders have them.
	static int first_number = 1;
	int cpus = sgl_usable_cores();
	struct contender *fixed =
		&monitors_create(fovea_static(cpus, first_number), false, scenes)->base;
	first_number += 4 * MONITORS;
	struct contender *ours = &monitors_create(fovea_with(NULL), false, scenes)->base;
	struct contender *alone = &monitors_create(fovea_with("render.threads=1"), true, scenes)->base;
	struct contender *pixman = &monitors_create(wlr_pixman_renderer_create(), true, scenes)->base;
	struct contender *queue = contender_shared_queue(scenes);
	struct contender *contenders[] = {ours, alone, fixed, queue, pixman, NULL};
	race(contenders, NULL, 0.7);
	double ideal = alone->milliseconds / cpus;
	printf("%-10s %4d×%-4d %-10s %6.2f %6.2f %7.2f %6.2f %7.2f %11.2f %14.2f %8.2f× %7.2f×\n",
		heavy, width, height, light, ours->milliseconds, ideal, fixed->milliseconds,
		queue->milliseconds, pixman->milliseconds, ours->milliseconds / ideal,
		imbalance(ours, cpus), fixed->milliseconds / ours->milliseconds,
		pixman->milliseconds / ours->milliseconds);
	retire(contenders);
	for (int i = 0; i < MONITORS; i++) {
		scene_destroy(scenes[i]);
	}
}

void bench_outputs(void) {
	puts(
		"\nms for a frame of one heavy output and two light ones of 1920×1080. The ideal is one core's time ÷ cores.");
	puts(
		"heavy                light       fovea  ideal  static  queue  pixman  over ideal  over work/cores   static   pixman");
	compare("deep", 3840, 2160, "office");
	compare("deep", 3840, 2160, "fullscreen");
	compare("overview", 5120, 2880, "video");
}

void bench_jump(void) {
	struct scene *heavy = scene_create_named("deep", 2560, 1440);
	struct scene *scenes[MONITORS] = {scene_create_named("office", 2560, 1440),
		scene_create_named("office", 2560, 1440), scene_create_named("office", 2560, 1440)};
	struct monitors *monitors = monitors_create(fovea_with(NULL), false, scenes);
	double times[FRAMES_PER_JUMP][JUMPS];
	for (int jump = 0; jump < JUMPS; jump++) {
		for (int i = 0; i < MONITORS; i++) {
			monitor_show(&monitors->monitors[i], i == jump % MONITORS ? heavy : scenes[i]);
		}
		for (int frame = 0; frame < FRAMES_PER_JUMP; frame++) {
			int64_t before = now_ns();
			monitors->base.draw(&monitors->base, NULL, frame % TARGET_COUNT);
			times[frame][jump] = (double)(now_ns() - before) / 1e6;
		}
	}
	printf("\nms for each frame after the load jumps to another of three outputs:\n");
	for (int frame = 0; frame < FRAMES_PER_JUMP; frame++) {
		printf(" %.2f", median(times[frame], JUMPS));
	}
	putchar('\n');
	monitors->base.destroy(&monitors->base);
	scene_destroy(heavy);
	for (int i = 0; i < MONITORS; i++) {
		scene_destroy(scenes[i]);
	}
}
