// A recording of an output with dumb buffers never reads them, and both get every picture whole.
// From its commit until the next frame, each such buffer is out of reach.
#include "fovea.h"
#include "support/buffer.h"
#include "support/expect.h"
#include "support/stage.h"
#include "wlr/capture.h"
#include "wlr/output.h"
#include <string.h>
#include <sys/mman.h>
#include <wlr/render/allocator.h>

enum {
	WIDTH = 256,
	HEIGHT = 64,
	SIDE = 8,
	SIZE = WIDTH * HEIGHT * 4,
	MAX_BUFFERS = 4
};

static struct {
	struct sgl_image images[MAX_BUFFERS];
	struct wlr_buffer *buffers[MAX_BUFFERS];
	int count;
	struct wlr_buffer *front; // locked, as a display locks it
	uint32_t shown[HEIGHT][WIDTH];
} display;

static struct wlr_buffer *create_buffer(
	struct wlr_allocator *allocator, int width, int height, const struct wlr_drm_format *format) {
	expect(display.count < MAX_BUFFERS);
	struct sgl_image *image = &display.images[display.count];
	*image = (struct sgl_image){
		mmap(NULL, SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
		(ptrdiff_t)WIDTH * 4, WIDTH, HEIGHT, SGL_XRGB8888};
	return display.buffers[display.count++] = buffer_wrap(image);
}

static void destroy_allocator(struct wlr_allocator *allocator) {
}

static void protect(int access) {
	for (int i = 0; i < display.count; i++) {
		expect(mprotect(display.images[i].data, SIZE, access) == 0);
	}
}

static void handle_commit(struct wl_listener *listener, void *data) {
	struct wlr_buffer *buffer = ((struct wlr_output_event_commit *)data)->state->buffer;
	int i = 0;
	while (display.buffers[i] != buffer) {
		expect(++i < display.count);
	}
	memcpy(display.shown, display.images[i].data, SIZE);
	wlr_buffer_unlock(display.front);
	display.front = wlr_buffer_lock(buffer);
	protect(PROT_NONE);
}

static int served;

static void count_served(
	struct capture *capture, const pixman_region32_t *damage, const struct timespec *when) {
	expect(damage);
	served++;
}

static void expect_square(const uint32_t *pixels, int left) {
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		bool inside = i % WIDTH >= left && i % WIDTH < left + SIDE && i / WIDTH < SIDE;
		expect((pixels[i] & 0xffffff) == (inside ? 0xff0000 : 0));
	}
}

static void draw(struct stage *stage, bool in_background) {
	protect(PROT_READ | PROT_WRITE);
	uint32_t before = stage->output->commit_seq;
	expect(in_background ? fovea_scene_output_draw(stage->scene_output)
						 : fovea_scene_output_commit(stage->scene_output, NULL));
	while (stage->output->commit_seq == before || stage->output->frame_pending) {
		wl_event_loop_dispatch(stage->loop, -1);
	}
}

static void test_recording(bool in_background) {
	static const struct wlr_allocator_interface dumb = {create_buffer, destroy_allocator};
	static uint32_t recorded[HEIGHT][WIDTH];
	struct wlr_allocator allocator;
	struct stage stage;
	stage_init_empty(&stage, renderer_create_for_test(NULL));
	wlr_allocator_destroy(stage.allocator);
	wlr_allocator_init(stage.allocator = &allocator, &dumb, WLR_BUFFER_CAP_DATA_PTR);
	stage.scene_output = stage_add_output(&stage, WIDTH, HEIGHT, 1000);
	stage.output = stage.scene_output->output;
	struct wl_listener commit;
	listen_to(&stage.output->events.commit, &commit, handle_commit);
	struct wlr_scene_rect *square =
		wlr_scene_rect_create(&stage.scene->tree, SIDE, SIDE, (float[]){1, 0, 0, 1});
	struct wlr_buffer *target = buffer_wrap(
		&(struct sgl_image){recorded, (ptrdiff_t)WIDTH * 4, WIDTH, HEIGHT, SGL_XRGB8888});
	struct wl_list readers;
	wl_list_init(&readers);

	for (int step = 0; step < 20; step++) {
		// The shadow comes, goes and comes again.
		bool records = step / 5 % 2;
		while (step == 10 && capture_source_find(stage.output)->active) {
			wl_event_loop_dispatch(stage.loop, -1);
		}
		wlr_scene_node_set_position(&square->node, step * 11, 0);
		struct capture capture = {
			.box = {0, 0, WIDTH, HEIGHT}, .with_damage = true, .done = count_served};
		served = 0;
		if (records) {
			capture.reader = capture_reader_for(&readers, stage.output);
			capture_init(&capture);
			capture_request(&capture, target);
		}
		draw(&stage, in_background);
		expect_square(display.shown[0], step * 11);
		expect(served == records);
		if (records) {
			expect_square(recorded[0], step * 11);
		} else {
			expect(stage_output(&stage)->shadow.swapchain == NULL);
		}
	}

	wl_list_remove(&commit.link);
	wlr_buffer_drop(target);
	wlr_buffer_unlock(display.front);
	stage_finish(&stage);
	memset(&display, 0, sizeof(display));
}

int main(void) {
	test_recording(false);
	test_recording(true);
}
