// The public headset on a stage: one screen of two colours, and a headless panel.
#ifndef TESTS_HEADSET_FIXTURE_H
#define TESTS_HEADSET_FIXTURE_H

#include "fovea-headset.h"
#include "support/image.h"
#include "support/stage.h"

struct fixture {
	struct stage stage; // its output is the screen
	struct wlr_scene_rect *window;
	struct wlr_output *panel;
	struct fovea_headset *headset; // NULL until it is put on
	struct wlr_buffer *shown; // the panel's last, locked; may be NULL
	int frames, syncs;
	struct wl_listener commit;
};

void fixture_init(struct fixture *fixture, const char *const *overrides, int width, int height);
void fixture_finish(struct fixture *fixture);
// Does what is left of making the headset, and of giving it its panel and screen.
bool fixture_start_headset(struct fixture *fixture, struct fovea_error *error);
void fixture_draw_screen(struct fixture *fixture);
// Runs the event loop until the counter, which is one of those above, has gone up.
void fixture_await(struct fixture *fixture, const int *counter);
// A copy of the panel, once that has caught up with the screen.
struct test_image fixture_picture(struct fixture *fixture);
// Compares that with an earlier one.
void fixture_expect_picture(struct fixture *fixture, const struct sgl_image *expected);

#endif
