#include "detector/follower.h"
#include <math.h>
#include <stddef.h>

// The user is likelier to be the near face than a far one or a picture on the wall.
static float appeal(struct face face) {
	return face.margin + 15 * log2f(face.box.side);
}

// Looks where the face last was, so that one which turns or tilts out of the scan's reach is kept.
static bool hold(struct follower *follower, const struct detector *detector,
	const struct face *found, int count) {
	struct face face = detector_refine(detector, follower->face.box);
	face = detector_refine(detector, face.box);
	for (int i = 0; i < count; i++) {
		// After a quick move, only the scan has caught up.
		struct box reach = follower->face.box;
		reach.side *= face.margin < -HOLD_MARGIN ? 3 : 1;
		if (boxes_overlap(found[i].box, reach) && found[i].margin > face.margin + 3) {
			face = found[i];
		}
	}
	if (face.margin < -HOLD_MARGIN) {
		follower->locked = ++follower->misses < FRAMES_TO_LOSE;
		return false;
	}
	follower->face = face;
	follower->misses = 0;
	return true;
}

static void watch_rival(struct follower *follower, const struct face *found, int count) {
	const struct face *best = NULL;
	float bar = follower->locked ? appeal(follower->face) + HOLD_MARGIN : -INFINITY;
	for (const struct face *face = found; face < found + count; face++) {
		bool other = !follower->locked || !boxes_overlap(face->box, follower->face.box);
		if (other && appeal(*face) > bar) {
			best = face;
			bar = appeal(*face);
		}
	}
	if (!best || !boxes_overlap(best->box, follower->rival.box)) {
		follower->rival_frames = 0;
	}
	if (best) {
		follower->rival = *best;
		follower->rival_frames++;
	}
}

bool follower_step(struct follower *follower, struct detector *detector, float min_side) {
	struct face found[MAX_FACES];
	int count = detector_find(detector, min_side, found);
	bool seen = follower->locked && hold(follower, detector, found, count);
	watch_rival(follower, found, count);
	if (follower->rival_frames >= (follower->locked ? FRAMES_TO_SWITCH : FRAMES_TO_FIND)) {
		*follower = (struct follower){.locked = true, .face = follower->rival};
		return true;
	}
	return seen;
}
