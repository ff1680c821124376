#include "headset/worn.h"
#include "foveation/foveation.h"
#include "softgl/run/clock.h"
#include "support/expect.h"
#include <string.h>
#include <wlr/types/wlr_output.h>

static void handle_commit(struct wl_listener *listener, void *data) {
	struct worn *worn = wl_container_of(listener, worn, commit);
	const struct wlr_output_state *state = ((struct wlr_output_event_commit *)data)->state;
	if (state->committed & WLR_OUTPUT_STATE_BUFFER) {
		wlr_buffer_unlock(worn->shown);
		worn->shown = wlr_buffer_lock(state->buffer);
		worn->frames++;
	}
}

void worn_init(struct worn *worn, const char *const *overrides, int width, int height) {
	*worn = (struct worn){.commit.notify = handle_commit};
	stage_init(&worn->stage, overrides, 320, 180, 500);
	struct wlr_scene_tree *tree = &worn->stage.scene->tree;
	wlr_scene_rect_create(tree, 320, 180, (float[]){0, 0.5F, 1, 1});
	worn->window = wlr_scene_rect_create(tree, 70, 50, (float[]){1, 0, 0, 1});
	struct wlr_scene_output *placed = stage_add_output(&worn->stage, width, height, 500);
	worn->panel = placed->output;
	wlr_scene_output_destroy(placed);
	wl_signal_add(&worn->panel->events.commit, &worn->commit);
}

void worn_finish(struct worn *worn) {
	fovea_headset_destroy(worn->headset);
	wl_list_remove(&worn->commit.link);
	wlr_buffer_unlock(worn->shown);
	stage_finish(&worn->stage);
}

static void count_sync(void *data) {
	struct worn *worn = data;
	worn->syncs++;
}

bool worn_put_on(struct worn *worn, struct fovea_error *error) {
	static const struct fovea_headset_listener listener = {.synced = count_sync};
	struct stage *stage = &worn->stage;
	if (worn->headset == NULL) {
		worn->headset = fovea_headset_create(
			stage->renderer, stage->loop, PROFILES "/vive.ini", &listener, worn, error);
	}
	return worn->headset && fovea_headset_set_panel(worn->headset, worn->panel) &&
		fovea_headset_set_screens(worn->headset, &stage->scene_output, 1);
}

void worn_draw_screen(struct worn *worn) {
	wlr_buffer_unlock(stage_draw(&worn->stage));
}

void worn_await(struct worn *worn, const int *counter) {
	int64_t limit = now_ns() + 120000 * NS_PER_MS;
	for (int before = *counter; *counter == before;) {
		expect_that(now_ns() < limit, "the headset has stopped");
		wl_event_loop_dispatch(worn->stage.loop, 10);
	}
}

struct test_image worn_picture(struct worn *worn) {
	fovea_headset_sync(worn->headset);
	worn_await(worn, &worn->syncs);
	struct sgl_image shown = {
		.width = worn->shown->width, .height = worn->shown->height, .format = SGL_XRGB8888};
	uint32_t format;
	size_t stride;
	expect(wlr_buffer_begin_data_ptr_access(
		worn->shown, WLR_BUFFER_DATA_PTR_ACCESS_READ, &shown.data, &format, &stride));
	shown.stride = (ptrdiff_t)stride;
	struct test_image copy =
		image_create((struct image_shape){shown.width, shown.height, .format = shown.format});
	int lit = 0;
	for (int i = 0; i < shown.width * shown.height; i++) {
		uint32_t color = image_word(&shown, i % shown.width, i / shown.width) & 0xffffff;
		image_set_word(&copy.image, i % shown.width, i / shown.width, color);
		lit += color != 0;
	}
	wlr_buffer_end_data_ptr_access(worn->shown);
	expect_that(lit > shown.width * shown.height / 20, "only %d pixels show the screen", lit);
	return copy;
}

void worn_expect_picture(struct worn *worn, const struct sgl_image *expected) {
	struct test_image picture = worn_picture(worn);
	expect(image_size(&picture.image) == image_size(expected) &&
		memcmp(picture.image.data, expected->data, image_size(expected)) == 0);
	image_destroy(&picture);
}
