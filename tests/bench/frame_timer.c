// Preloaded into a compositor, logs how long wlr_scene takes over each frame, on any renderer.
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>

bool wlr_scene_output_build_state(void *scene_output, void *state, const void *options);

bool wlr_scene_output_build_state(void *scene_output, void *state, const void *options) {
	// The plugin's own call comes back through here.
	static int depth;
	__typeof__(wlr_scene_output_build_state) *next = dlsym(RTLD_NEXT, __func__);
	struct timespec start, end;
	clock_gettime(CLOCK_MONOTONIC, &start);
	depth++;
	bool built = next(scene_output, state, options);
	depth--;
	clock_gettime(CLOCK_MONOTONIC, &end);
	if (depth == 0) {
		fprintf(stderr, "frame-ms %f\n",
			(double)(end.tv_sec - start.tv_sec) * 1e3 +
				(double)(end.tv_nsec - start.tv_nsec) / 1e6);
	}
	return built;
}
