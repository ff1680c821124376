// A head turns about the neck, so a face that turns also moves. That is all a box can tell of it.
#include "pose.h"
#include <math.h>

static const double face_size = 0.165; // metres across the box
static const double neck_to_face = 0.1;
static const double height_travel = 0.5; // as a share of the travel across
static const double guess_spread = 10; // degrees
static const double shake_seconds = 0.2, size_seconds = 0.5, posture_seconds = 3;
static const double degrees = 180 / M_PI;

static double limit(double value, double reach) {
	return fmin(fmax(value, -reach), reach);
}

// The share of the way that something with this time constant goes in one frame.
static double share(const struct frame *frame, double seconds) {
	return 1 - exp(-frame->interval / seconds);
}

// A sensor's noise shakes the box by a hundredth of its side. Larger moves pass at once.
static struct box steady(struct box old, struct box box, const struct frame *frame) {
	double moved = hypotf(box.x - old.x, box.y - old.y) / box.side;
	double rate = fmin(share(frame, shake_seconds) + moved * 10, 1);
	return (struct box){
		.x = old.x + (box.x - old.x) * rate,
		.y = old.y + (box.y - old.y) * rate,
		.side = old.side + (box.side - old.side) * share(frame, size_seconds),
		.slope = old.slope + (box.slope - old.slope) * share(frame, shake_seconds),
	};
}

// A face beyond an edge of the desktop has shifted in its chair, and pulls that edge along.
static void follow_posture(
	struct pose *pose, const double place[2], const double reach[2], double rate) {
	for (int axis = 0; axis < 2; axis++) {
		double offset = place[axis] - pose->ahead[axis];
		pose->ahead[axis] += (offset - limit(offset, reach[axis])) * rate;
	}
}

void pose_update(struct pose *pose, const struct frame *frame, struct box box, struct sample *head,
	struct sample *guess) {
	box = pose->box = pose->started ? steady(pose->box, box, frame) : box;
	double metres = face_size / box.side; // across a pixel, at the face
	double right = pose->mirrored ? 1 : -1; // the camera faces the user
	double place[2] = {
		(box.x - frame->width / 2.0) * metres * right, (frame->height / 2.0 - box.y) * metres};
	double reach[2] = {pose->travel / 2, pose->travel / 2 * height_travel};
	if (!pose->fixed) {
		// People sit in front of their camera, but at any height.
		pose->ahead[1] = pose->started ? pose->ahead[1] : place[1];
		follow_posture(pose, place, reach, pose->started ? share(frame, posture_seconds) : 1);
	}
	pose->started = true;

	double x = place[0] - pose->ahead[0], y = place[1] - pose->ahead[1];
	double focal_length = frame->width / 2.0 / tan(pose->field_of_view / 2 / degrees);
	*head = (struct sample){.kind = SAMPLE_HEAD,
		.time = frame->time,
		.x = place[0],
		.y = place[1],
		.z = focal_length * metres};
	sample_set_angles(head, asin(limit(x / neck_to_face, 0.9)) * degrees,
		asin(limit(y / neck_to_face, 0.9)) * degrees, asin(box.slope * right) * degrees);
	*guess = (struct sample){
		.kind = SAMPLE_GUESS,
		.time = frame->time,
		.x = 0.5 + x / reach[0] / 2,
		.y = 0.5 - y / reach[1] / 2,
		.confidence = 1,
		.spread = guess_spread,
	};
}
