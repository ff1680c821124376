// What may happen while the workers draw a panel's frame.
#include "headset/fixture.h"
#include "support/buffer.h"
#include "support/expect.h"
#include "wlr/capture.h"
#include "wlr/headset_panel.h"
#include <wlr/types/wlr_screencopy_v1.h>

enum {
	WIDTH = 720,
	HEIGHT = 400
};

static void start_headset(struct fixture *fixture, const char *mode, int height) {
	fixture_init(fixture,
		(const char *[]){"render.threads=3", "balance.gpus=off", "headset.drift=0", mode, NULL},
		WIDTH, height);
	struct fovea_error error;
	expect(fixture_start_headset(fixture, &error));
	fixture_draw_screen(fixture);
}

static struct panel *panel_of(struct fixture *fixture) {
	struct panel *panel = wl_container_of(fixture->headset->presenter, panel, base);
	return panel;
}

static struct head *head_of(struct fixture *fixture) {
	return &fixture->headset->renderer->gaze.head;
}

static void set(struct fixture *fixture, const char *assignment) {
	struct fovea_error error;
	expect_that(
		config_set(&fixture->headset->renderer->config, assignment, &error), "%s", error.message);
	fovea_headset_refresh(fixture->headset);
}

static void resize_panel(struct fixture *fixture, int height) {
	struct wlr_output_state state;
	wlr_output_state_init(&state);
	wlr_output_state_set_custom_mode(&state, WIDTH, height, fixture->panel->refresh);
	expect(wlr_output_commit_state(fixture->panel, &state));
	wlr_output_state_finish(&state);
}

// Has a tracker shake the head, with the eyes ahead, until the workers are left with a frame.
static void begin_frame(struct fixture *fixture) {
	for (int i = 0; i == 0 || panel_of(fixture)->buffer == NULL; i++) {
		expect_that(i < 10000, "no frame was drawn in the background");
		float half = (float)(i % 7) / 200;
		head_add_pose(head_of(fixture), fixture,
			&(struct head_pose){{0, sinf(half), 0, cosf(half)}, .time = now_ns()});
		head_add_eyes(head_of(fixture), fixture, (float[]){0, 0, -1}, 1, now_ns());
		wl_event_loop_dispatch(fixture->stage.loop, panel_of(fixture)->wlr->frame_pending);
	}
}

static void interfere(struct fixture *fixture, int step) {
	switch (step) {
	case 0:
		wlr_scene_node_set_position(&fixture->window->node, 100, 60);
		fixture_draw_screen(fixture);
		break;
	case 1:
		set(fixture, "foveation.ratio=0.3");
		break;
	case 2:
		set(fixture, "headset.multiview=no");
		break;
	case 3:
		resize_panel(fixture, HEIGHT + 40);
		break;
	case 4:
		fovea_headset_set_paused(fixture->headset, true);
		wl_event_loop_dispatch_idle(fixture->stage.loop);
		fovea_headset_set_paused(fixture->headset, false);
		break;
	case 5:
		expect(fovea_headset_set_screens(fixture->headset, NULL, 0));
		expect(fovea_headset_set_screens(fixture->headset, &fixture->stage.scene_output, 1));
		fixture_draw_screen(fixture);
		break;
	default:
		expect(fovea_headset_set_panel(fixture->headset, fixture->panel));
		break;
	}
}

static void test_changes_leave_no_trace(void) {
	struct fixture fixture;
	start_headset(&fixture, "foveation.mode=off", HEIGHT + 40);
	interfere(&fixture, 0);
	struct test_image expected = fixture_picture(&fixture);
	fixture_finish(&fixture);

	start_headset(&fixture, "foveation.mode=on", HEIGHT);
	for (int step = 0; step <= 6; step++) {
		begin_frame(&fixture);
		interfere(&fixture, step);
		fixture_await(&fixture, &fixture.frames);
	}
	head_forget_tracker(head_of(&fixture), &fixture);
	set(&fixture, "foveation.mode=off");
	fixture_expect_picture(&fixture, &expected.image);
	image_destroy(&expected);

	// And it can be taken off at such a time.
	begin_frame(&fixture);
	fixture_finish(&fixture);
}

// A frame that is foveated for tracked eyes would tell the viewers where those look.
static void test_a_new_capture_gets_a_sharp_frame(bool recording) {
	struct fixture fixture;
	start_headset(&fixture, "foveation.mode=auto", HEIGHT);
	struct wlr_screencopy_manager_v1 manager = {0};
	wl_list_init(&manager.frames);
	wl_signal_init(&manager.events.destroy);
	fovea_set_screencopy_manager(fixture.stage.renderer, &manager);
	begin_frame(&fixture);
	expect(stereo_foveated(panel_of(&fixture)->stereo));

	struct wlr_screencopy_frame_v1 capture = {
		.output = fixture.panel, .with_damage = recording, .buffer = &(struct wlr_buffer){0}};
	wl_list_insert(&manager.frames, &capture.link);
	wlr_output_lock_attach_render(fixture.panel, true);
	fixture_await(&fixture, &fixture.frames);
	expect(!panel_of(&fixture)->output->stats.foveated);
	fixture_finish(&fixture);
}

static void ignore_result(
	struct capture *capture, const pixman_region32_t *damage, const struct timespec *when) {
}

static void test_our_own_recording_never_gets_a_frame_for_tracked_eyes(void) {
	struct fixture fixture;
	start_headset(&fixture, "foveation.mode=auto", HEIGHT);
	struct wl_display *display = wl_display_create();
	expect(fovea_screencopy_manager_create(fixture.stage.renderer, display));
	struct test_image target = image_create((struct image_shape){8, 8, .format = SGL_XRGB8888});
	struct wlr_buffer *buffer = buffer_wrap(&target.image);
	struct wl_list readers;
	wl_list_init(&readers);
	begin_frame(&fixture);
	expect(stereo_foveated(panel_of(&fixture)->stereo));

	struct capture capture = {capture_reader_for(&readers, fixture.panel), {0, 0, 8, 8},
		.with_damage = true, .done = ignore_result};
	capture_init(&capture);
	capture_request(&capture, buffer);
	fixture_await(&fixture, &fixture.frames);
	expect(capture.reader == NULL && !panel_of(&fixture)->output->stats.foveated);
	wlr_buffer_drop(buffer);
	image_destroy(&target);
	fixture_finish(&fixture);
	wl_display_destroy(display);
}

int main(void) {
	test_our_own_recording_never_gets_a_frame_for_tracked_eyes();
	test_changes_leave_no_trace();
	test_a_new_capture_gets_a_sharp_frame(false);
	test_a_new_capture_gets_a_sharp_frame(true);
}
