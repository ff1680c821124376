// Stays with one face from frame to frame.
#ifndef DETECTOR_FOLLOWER_H
#define DETECTOR_FOLLOWER_H

#include "detector/detector.h"

enum {
	HOLD_MARGIN = 12, // a face that is being followed may fall so far under the threshold
	// Furniture can pass the threshold, but it keeps still. A face under this margin must move.
	SURE_MARGIN = 15,
	FRAMES_TO_FIND = 3,
	FRAMES_TO_LOSE = 10,
	FRAMES_TO_SWITCH = 15,
	FRAMES_TO_DOUBT = 90 // of keeping still under the threshold
};

// How one place in the picture looked some frames ago.
struct glimpse {
	struct box box;
	uint8_t grey[PATCH * PATCH];
	int age;
};

// Starts as zeroes.
struct follower {
	bool locked; // stays set through a few frames without the face
	struct face face;
	int misses;
	struct glimpse last_sign_of_life;

	struct face rival; // the best other face, with its lowest margin so far
	struct glimpse rival_first_seen;
};

// Looks at the detector's image. Returns whether `face` was seen in it.
bool follower_step(struct follower *follower, struct detector *detector, float min_side);

#endif
