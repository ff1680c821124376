// What may happen while the workers draw a panel's frame.
#include "headset/worn.h"
#include "support/buffer.h"
#include "support/expect.h"
#include "wlr/capture.h"
#include "wlr/headset_panel.h"
#include <wlr/types/wlr_screencopy_v1.h>

enum {
	WIDTH = 720,
	HEIGHT = 400
};

static void put_on(struct worn *worn, const char *mode, int height) {
	worn_init(worn,
		(const char *[]){"render.threads=3", "balance.gpus=off", "headset.drift=0", mode, NULL},
		WIDTH, height);
	struct fovea_error error;
	expect(worn_put_on(worn, &error));
	worn_draw_screen(worn);
}

static struct panel *panel_of(struct worn *worn) {
	struct panel *panel = wl_container_of(worn->headset->viewer, panel, base);
	return panel;
}

static struct head *head_of(struct worn *worn) {
	return &worn->headset->renderer->gaze.head;
}

static void set(struct worn *worn, const char *assignment) {
	struct fovea_error error;
	expect_that(
		config_set(&worn->headset->renderer->config, assignment, &error), "%s", error.message);
	fovea_headset_refresh(worn->headset);
}

static void resize_panel(struct worn *worn, int height) {
	struct wlr_output_state state;
	wlr_output_state_init(&state);
	wlr_output_state_set_custom_mode(&state, WIDTH, height, worn->panel->refresh);
	expect(wlr_output_commit_state(worn->panel, &state));
	wlr_output_state_finish(&state);
}

// Has a tracker shake the head, with the eyes ahead, until the workers are left with a frame.
static void begin_frame(struct worn *worn) {
	for (int i = 0; i == 0 || panel_of(worn)->buffer == NULL; i++) {
		expect_that(i < 10000, "no frame was drawn in the background");
		float half = (float)(i % 7) / 200;
		head_add_pose(head_of(worn), worn,
			&(struct head_pose){{0, sinf(half), 0, cosf(half)}, .time = now_ns()});
		head_add_eyes(head_of(worn), worn, (float[]){0, 0, -1}, 1, now_ns());
		wl_event_loop_dispatch(worn->stage.loop, panel_of(worn)->wlr->frame_pending);
	}
}

static void interfere(struct worn *worn, int step) {
	switch (step) {
	case 0:
		wlr_scene_node_set_position(&worn->window->node, 100, 60);
		worn_draw_screen(worn);
		break;
	case 1:
		set(worn, "foveation.ratio=0.3");
		break;
	case 2:
		set(worn, "headset.multiview=no");
		break;
	case 3:
		resize_panel(worn, HEIGHT + 40);
		break;
	case 4:
		fovea_headset_set_paused(worn->headset, true);
		wl_event_loop_dispatch_idle(worn->stage.loop);
		fovea_headset_set_paused(worn->headset, false);
		break;
	case 5:
		expect(fovea_headset_set_screens(worn->headset, NULL, 0));
		expect(fovea_headset_set_screens(worn->headset, &worn->stage.scene_output, 1));
		worn_draw_screen(worn);
		break;
	default:
		expect(fovea_headset_set_panel(worn->headset, worn->panel));
		break;
	}
}

static void test_changes_leave_no_trace(void) {
	struct worn worn;
	put_on(&worn, "foveation.mode=off", HEIGHT + 40);
	interfere(&worn, 0);
	struct test_image expected = worn_picture(&worn);
	worn_finish(&worn);

	put_on(&worn, "foveation.mode=on", HEIGHT);
	for (int step = 0; step <= 6; step++) {
		begin_frame(&worn);
		interfere(&worn, step);
		worn_await(&worn, &worn.frames);
	}
	head_forget_tracker(head_of(&worn), &worn);
	set(&worn, "foveation.mode=off");
	worn_expect_picture(&worn, &expected.image);
	image_destroy(&expected);

	// And it can be taken off at such a time.
	begin_frame(&worn);
	worn_finish(&worn);
}

// A frame that is foveated for tracked eyes would tell the viewers where those look.
static void test_a_new_capture_gets_a_sharp_frame(bool recording) {
	struct worn worn;
	put_on(&worn, "foveation.mode=auto", HEIGHT);
	struct wlr_screencopy_manager_v1 manager = {0};
	wl_list_init(&manager.frames);
	wl_signal_init(&manager.events.destroy);
	fovea_set_screencopy_manager(worn.stage.renderer, &manager);
	begin_frame(&worn);
	expect(stereo_foveated(panel_of(&worn)->stereo));

	struct wlr_screencopy_frame_v1 capture = {
		.output = worn.panel, .with_damage = recording, .buffer = &(struct wlr_buffer){0}};
	wl_list_insert(&manager.frames, &capture.link);
	wlr_output_lock_attach_render(worn.panel, true);
	worn_await(&worn, &worn.frames);
	expect(!panel_of(&worn)->output->stats.foveated);
	worn_finish(&worn);
}

static void ignore_result(
	struct capture *capture, const pixman_region32_t *damage, const struct timespec *when) {
}

static void test_our_own_recording_never_gets_a_frame_for_tracked_eyes(void) {
	struct worn worn;
	put_on(&worn, "foveation.mode=auto", HEIGHT);
	struct wl_display *display = wl_display_create();
	expect(fovea_screencopy_manager_create(worn.stage.renderer, display));
	struct test_image target = image_create((struct image_shape){8, 8, .format = SGL_XRGB8888});
	struct wlr_buffer *buffer = buffer_wrap(&target.image);
	struct wl_list readers;
	wl_list_init(&readers);
	begin_frame(&worn);
	expect(stereo_foveated(panel_of(&worn)->stereo));

	struct capture capture = {capture_reader_for(&readers, worn.panel), {0, 0, 8, 8},
		.with_damage = true, .done = ignore_result};
	capture_init(&capture);
	capture_request(&capture, buffer);
	worn_await(&worn, &worn.frames);
	expect(capture.reader == NULL && !panel_of(&worn)->output->stats.foveated);
	wlr_buffer_drop(buffer);
	image_destroy(&target);
	worn_finish(&worn);
	wl_display_destroy(display);
}

int main(void) {
	test_our_own_recording_never_gets_a_frame_for_tracked_eyes();
	test_changes_leave_no_trace();
	test_a_new_capture_gets_a_sharp_frame(false);
	test_a_new_capture_gets_a_sharp_frame(true);
}
