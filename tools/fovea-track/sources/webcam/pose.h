// From a face's box in the picture to the head's pose, and a guess at the gaze.
#ifndef FOVEA_TRACK_WEBCAM_POSE_H
#define FOVEA_TRACK_WEBCAM_POSE_H

#include "detector/pyramid.h"
#include "frames.h"

struct pose {
	double field_of_view; // degrees across the picture
	double travel; // metres that the face moves between the desktop's left and right edges
	bool mirrored;
	bool fixed; // `ahead` stays on the camera's axis, as a calibration needs

	bool started;
	struct box box; // smoothed
	double ahead[2]; // the face's x and y while it looks at the middle of the desktop
};

void pose_update(struct pose *pose, const struct frame *frame, struct box box, struct sample *head,
	struct sample *guess);

#endif
