// Head poses and eye directions, as the headset reads them.
#include "support/expect.h"
#include "wlr/renderer.h"
#include <math.h>

static const int first, second;
static int signals;

static void count_signal(struct wl_listener *listener, void *data) {
	signals++;
}

static void add_pose(struct head *head, const void *tracker, int64_t time) {
	head_add_pose(head, tracker, &(struct head_pose){{0, 0, 0, 1}, .time = time * NS_PER_MS});
}

static void test_history_and_two_trackers(struct head *head) {
	expect(head_pose(head, 0) == NULL && head_pose_at(head, 0) == NULL);
	for (int time = 1; time <= 300; time++) {
		add_pose(head, &first, time);
	}
	add_pose(head, &first, 250);
	add_pose(head, &second, 301);
	expect(signals == 300 && head_pose(head, 310 * NS_PER_MS)->time == 300 * NS_PER_MS);
	expect(head_pose_at(head, 280 * NS_PER_MS + 1)->time == 280 * NS_PER_MS);
	expect(head_pose_at(head, 0)->time == (301 - HEAD_HISTORY) * NS_PER_MS);

	expect(head_pose(head, 1300 * NS_PER_MS) == NULL);
	add_pose(head, &second, 1400);
	head_forget_tracker(head, &first);
	expect(head_pose_at(head, 0)->time == 1400 * NS_PER_MS);
	head_forget_tracker(head, &second);
	expect(signals == 302 && head_pose(head, 1400 * NS_PER_MS) == NULL);
}

static void test_the_gaze_holds_through_a_blink(struct head *head) {
	struct head_gaze gaze;
	int64_t now = now_ns();
	expect(!head_gaze(head, now, &gaze));
	head_add_eyes(head, &first, (float[]){2, 3, -6}, 1, now);
	expect(head_gaze(head, now, &gaze) && gaze.uncertainty == 0);
	// Shut, and then further down than an eye turns.
	head_add_eyes(head, &first, (float[]){0, 0, 0}, 0, now + 1);
	head_add_eyes(head, &first, (float[]){0, -9, -1}, 1, now + 2);
	expect(head_gaze(head, now, &gaze) && gaze.uncertainty > 0);
	const float *seen = gaze.direction;
	expect(fabsf(7 * seen[0] - 2) + fabsf(7 * seen[1] - 3) + fabsf(7 * seen[2] + 6) < 1e-4);
	expect(!head_gaze(head, now_ns() + SAMPLE_LIFETIME, &gaze));
}

int main(void) {
	struct head head;
	struct wl_listener listener = {.notify = count_signal};
	head_init(&head);
	wl_signal_add(&head.events.sample, &listener);
	test_history_and_two_trackers(&head);
	test_the_gaze_holds_through_a_blink(&head);
	return 0;
}
