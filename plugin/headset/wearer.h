// Turns a tracker's poses into the one that a frame is drawn for.
#ifndef HEADSET_WEARER_H
#define HEADSET_WEARER_H

#include "headset/room.h"

// Times are in nanoseconds.
struct timed_pose {
	struct pose pose;
	int64_t time;
};

// How far before the newest pose to take the one that gives the head's speed.
#define WEARER_SPEED_WINDOW ((int64_t)15000000)

struct wearer_input {
	const struct room *room;
	bool tracked;
	struct timed_pose newest, earlier;
	int64_t now, display_time;
};

struct wearer {
	struct pose origin; // the room's, in the tracker's space
	struct pose shown; // in the room
	struct pose resting; // likewise: where the head was when it last counted as moving
	int64_t last_update, last_motion;
	bool tracked, recentre, gliding;
	// The pose will change even if the tracker says no more.
	bool restless;
};

void wearer_init(struct wearer *wearer);
// The very same pose comes back for as long as the head is nearly still.
struct pose wearer_update(struct wearer *wearer, const struct wearer_input *input);

#endif
