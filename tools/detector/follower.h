// Stays with one face from frame to frame.
#ifndef DETECTOR_FOLLOWER_H
#define DETECTOR_FOLLOWER_H

#include "detector/detector.h"

enum {
	HOLD_MARGIN = 12, // a face that is being followed may fall so far under the threshold
	FRAMES_TO_FIND = 3,
	FRAMES_TO_LOSE = 10,
	FRAMES_TO_SWITCH = 15
};

// Starts as zeroes.
struct follower {
	bool locked; // stays set through a few frames without the face
	struct face face;
	int misses;
	struct face rival; // the best other face
	int rival_frames;
};

// Looks at the detector's image. Returns whether `face` was seen in it.
bool follower_step(struct follower *follower, struct detector *detector, float min_side);

#endif
