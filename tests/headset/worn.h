// The public headset on a stage: one screen of two colours, and a headless panel.
#ifndef TESTS_HEADSET_WORN_H
#define TESTS_HEADSET_WORN_H

#include "fovea-headset.h"
#include "support/image.h"
#include "support/stage.h"

struct worn {
	struct stage stage; // its output is the screen
	struct wlr_scene_rect *window;
	struct wlr_output *panel;
	struct fovea_headset *headset; // NULL until it is put on
	struct wlr_buffer *shown; // the panel's last, locked; may be NULL
	int frames, syncs;
	struct wl_listener commit;
};

void worn_init(struct worn *worn, const char *const *overrides, int width, int height);
void worn_finish(struct worn *worn);
// Does what is left of making the headset, and of giving it its panel and screen.
bool worn_put_on(struct worn *worn, struct fovea_error *error);
void worn_draw_screen(struct worn *worn);
// Runs the event loop until the counter, which is one of those above, has gone up.
void worn_await(struct worn *worn, const int *counter);
// A copy of the panel, once that has caught up with the screen.
struct test_image worn_picture(struct worn *worn);
// Compares that with an earlier one.
void worn_expect_picture(struct worn *worn, const struct sgl_image *expected);

#endif
