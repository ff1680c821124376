#include "wlr/head.h"
#include "softgl/run/clock.h"
#include <math.h>

static const double degree = M_PI / 180;
// No eye turns further; a half-covered pupil can seem to.
static const double widest_turn = 60;

void head_init(struct head *head) {
	*head = (struct head){0};
	wl_signal_init(&head->events.sample);
	wl_signal_init(&head->events.recenter);
}

const struct head_pose *head_pose_at(const struct head *head, int64_t time) {
	const struct head_pose *pose = NULL;
	for (size_t age = 1; age <= head->pose_count && age <= HEAD_HISTORY; age++) {
		pose = &head->poses[(head->pose_count - age) % HEAD_HISTORY];
		if (pose->time <= time) {
			break;
		}
	}
	return pose;
}

const struct head_pose *head_pose(const struct head *head, int64_t now) {
	const struct head_pose *pose = head_pose_at(head, INT64_MAX);
	return pose && now - pose->time < SAMPLE_LIFETIME ? pose : NULL;
}

bool head_gaze(const struct head *head, int64_t now, struct head_gaze *gaze) {
	struct gaze_estimate estimate;
	if (!gaze_filter_estimate(&head->eyes, now, &estimate)) {
		return false;
	}
	double right = estimate.at.x * degree, down = estimate.at.y * degree;
	*gaze = (struct head_gaze){
		{(float)(cos(down) * sin(right)), (float)-sin(down), (float)(-cos(down) * cos(right))},
		(float)estimate.growth};
	return true;
}

void head_add_pose(struct head *head, const void *tracker, const struct head_pose *pose) {
	const struct head_pose *newest = head_pose(head, pose->time);
	// Two trackers have two frames, so the first keeps the head until it falls silent.
	if (newest && (tracker != head->pose_tracker || pose->time < newest->time)) {
		return;
	}
	if (newest == NULL) {
		head->pose_count = 0;
	}
	head->pose_tracker = tracker;
	head->poses[head->pose_count++ % HEAD_HISTORY] = *pose;
	wl_signal_emit_mutable(&head->events.sample, head);
}

void head_add_eyes(struct head *head, const void *tracker, const float direction[3],
	float confidence, int64_t time) {
	struct gaze_estimate estimate;
	if (tracker != head->eye_tracker && gaze_filter_estimate(&head->eyes, time, &estimate)) {
		return;
	}
	struct angles at = {atan2f(direction[0], -direction[2]) / degree,
		atan2f(-direction[1], hypotf(direction[0], direction[2])) / degree};
	bool possible = fabs(at.x) < widest_turn && fabs(at.y) < widest_turn;
	head->eye_tracker = tracker;
	gaze_filter_add(
		&head->eyes, (struct gaze_sample){at, possible ? confidence : 0, time, now_ns()});
	wl_signal_emit_mutable(&head->events.sample, head);
}

void head_forget_tracker(struct head *head, const void *tracker) {
	if (tracker != head->pose_tracker && tracker != head->eye_tracker) {
		return;
	}
	if (tracker == head->pose_tracker) {
		head->pose_count = 0;
		head->pose_tracker = NULL;
	}
	if (tracker == head->eye_tracker) {
		head->eyes = (struct gaze_filter){0};
		head->eye_tracker = NULL;
	}
	wl_signal_emit_mutable(&head->events.sample, head);
}
