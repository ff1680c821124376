// A compositor may take its signals only after it has made the headset. An event loop blocks them
// on its own thread alone, so they would end the process on any other that leaves them open.
#include "fovea-headset.h"
#include "support/expect.h"
#include <signal.h>
#include <unistd.h>
#include <wlr/render/wlr_renderer.h>

static void handle_runtime(void *data, const struct fovea_error *absence) {
	*(bool *)data = absence != NULL;
}

static int handle_signal(int number, void *data) {
	*(bool *)data = true;
	return 0;
}

static void await(struct wl_event_loop *loop, const bool *done) {
	for (int i = 0; !*done; i++) {
		expect(i < 600);
		wl_event_loop_dispatch(loop, 100);
	}
}

int main(void) {
	setenv("XR_RUNTIME_JSON", "/dev/null", 1);
	struct wl_event_loop *loop = wl_event_loop_create();
	struct fovea_error error;
	struct wlr_renderer *renderer =
		fovea_renderer_create(&(struct fovea_options){.config_path = "/dev/null"}, &error);
	expect_that(renderer, "%s", error.message);
	const struct fovea_headset_listener listener = {.runtime = handle_runtime};
	bool absent = false, signalled = false;
	struct fovea_headset *headset =
		fovea_headset_create(renderer, loop, "openxr", &listener, &absent, &error);
	expect_that(headset, "%s", error.message);
	await(loop, &absent);

	struct wl_event_source *source =
		wl_event_loop_add_signal(loop, SIGUSR1, handle_signal, &signalled);
	expect(source && kill(getpid(), SIGUSR1) == 0);
	await(loop, &signalled);

	wl_event_source_remove(source);
	fovea_headset_destroy(headset);
	wlr_renderer_destroy(renderer);
	wl_event_loop_destroy(loop);
}
