// What trackers say of the head, and of the eyes relative to it.
//
// Space is as in OpenXR: x right, y up, ahead is -z. Times are now_ns()'s.
#ifndef FOVEA_WLR_HEAD_H
#define FOVEA_WLR_HEAD_H

#include "foveation/gaze_filter.h"
#include <wayland-server-core.h>

struct head_pose {
	float orientation[4]; // unit x, y, z, w: from the head's frame to the tracker's
	float position[3]; // in metres
	int64_t time; // when it was measured
};

struct head_gaze {
	float direction[3]; // a unit vector in the head's frame
	float uncertainty; // degrees to add to the inset's radius
};

// At 2,000 Hz, that is still 64 ms.
enum {
	HEAD_HISTORY = 128
};

struct head {
	struct head_pose poses[HEAD_HISTORY]; // a ring, raw: neither filtered nor recentred
	size_t pose_count; // since this tracker began
	struct gaze_filter eyes; // of yaw and pitch
	const void *pose_tracker, *eye_tracker;

	struct {
		// A pose or an eye direction has come, or their tracker has gone. Up to thousands a second.
		struct wl_signal sample;
		// The user asks that the present pose be straight ahead.
		struct wl_signal recenter;
	} events;
};

void head_init(struct head *head);

// The newest pose. NULL without a tracker, or if it has been silent for a second.
const struct head_pose *head_pose(const struct head *head, int64_t now);
// The newest pose measured at or before `time`, or else the oldest kept. NULL without a tracker.
const struct head_pose *head_pose_at(const struct head *head, int64_t time);
// The filtered gaze for a frame that is drawn now. False without a live tracker.
// The uncertainty changes in steps, and may do so without a sample.
bool head_gaze(const struct head *head, int64_t now, struct head_gaze *gaze);

// `tracker` is any pointer that tells one source from another.
void head_add_pose(struct head *head, const void *tracker, const struct head_pose *pose);
// A confidence of 0 is a blink. `direction` may have any length.
void head_add_eyes(struct head *head, const void *tracker, const float direction[3],
	float confidence, int64_t time);
void head_forget_tracker(struct head *head, const void *tracker);

#endif
