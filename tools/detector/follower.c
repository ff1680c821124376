#include "detector/follower.h"
#include <math.h>
#include <stdlib.h>

enum {
	LEAST_CHANGE = 5 // in grey levels, on average: well over a sensor's noise at this scale
};

static void take_glimpse(struct glimpse *glimpse, const struct detector *detector, struct box box) {
	*glimpse = (struct glimpse){.box = box};
	pyramid_cut(&detector->pyramid, box, PATCH, glimpse->grey);
}

// A change of exposure alone does not count.
static bool has_changed(const struct glimpse *then, const struct detector *detector) {
	struct glimpse now;
	take_glimpse(&now, detector, then->box);
	float sum_then = 1, sum_now = 1, change = 0;
	for (int i = 0; i < PATCH * PATCH; i++) {
		sum_then += then->grey[i];
		sum_now += now.grey[i];
	}
	for (int i = 0; i < PATCH * PATCH; i++) {
		change += fabsf(now.grey[i] - then->grey[i] * sum_now / sum_then);
	}
	return change > LEAST_CHANGE * PATCH * PATCH;
}

// After a quick move, only the scan has caught up.
static bool has_leapt(struct box from, struct face to) {
	from.side *= 3;
	to.box.side *= 3;
	return to.margin >= SURE_MARGIN && boxes_alike(from, to.box);
}

// Looks where the face last was, so that one which turns or tilts out of the scan's reach is kept.
static struct face look_again(
	const struct detector *detector, struct box last, const struct face *found, int count) {
	struct face face = detector_refine(detector, detector_refine(detector, last).box);
	bool slipped = face.margin < -HOLD_MARGIN;
	for (int i = 0; i < count; i++) {
		bool same = boxes_overlap(found[i].box, last) || (slipped && has_leapt(last, found[i]));
		if (same && found[i].margin > face.margin + 3) {
			face = found[i];
		}
	}
	return face;
}

static bool hold(struct follower *follower, const struct detector *detector, struct face face) {
	struct glimpse *life = &follower->last_sign_of_life;
	if (face.margin >= 0 || has_changed(life, detector)) {
		take_glimpse(life, detector, face.box);
	}
	// Once the face has gone, what was behind it gets no benefit of the doubt.
	float least = follower->misses ? 0 : -HOLD_MARGIN;
	if (face.margin < least || ++life->age >= FRAMES_TO_DOUBT) {
		follower->locked = ++follower->misses < FRAMES_TO_LOSE;
		return false;
	}
	follower->face = face;
	follower->misses = 0;
	return true;
}

// The user is likelier to be the near face than a far one or a picture on the wall.
static float appeal(struct face face) {
	return fminf(face.margin, 2 * HOLD_MARGIN) + 15 * log2f(face.box.side);
}

static const struct face *best_rival(
	const struct follower *follower, const struct face *found, int count) {
	const struct face *best = NULL;
	float bar = follower->locked ? appeal(follower->face) + HOLD_MARGIN : -INFINITY;
	for (const struct face *face = found; face < found + count; face++) {
		bool other = !follower->locked || !boxes_overlap(face->box, follower->face.box);
		if (other && appeal(*face) > bar) {
			best = face;
			bar = appeal(*face);
		}
	}
	return best;
}

// Returns whether the rival, which may be NULL, has earned the lock.
static bool watch_rival(
	struct follower *follower, const struct detector *detector, const struct face *rival) {
	struct glimpse *first = &follower->rival_first_seen;
	if (!rival) {
		first->age -= first->age > 0; // a weak face is missed now and then
		return false;
	}
	if (first->age == 0 || !boxes_alike(rival->box, follower->rival.box)) {
		take_glimpse(first, detector, rival->box);
		follower->rival = *rival;
	}
	follower->rival = (struct face){rival->box, fminf(rival->margin, follower->rival.margin)};
	first->age += first->age < FRAMES_TO_SWITCH;
	return first->age >= (follower->locked ? FRAMES_TO_SWITCH : FRAMES_TO_FIND) &&
		(follower->rival.margin >= SURE_MARGIN || has_changed(first, detector));
}

bool follower_step(struct follower *follower, struct detector *detector, float min_side) {
	struct face found[MAX_FACES];
	int count = detector_find(detector, min_side, found);
	bool seen = follower->locked &&
		hold(follower, detector, look_again(detector, follower->face.box, found, count));
	if (watch_rival(follower, detector, best_rival(follower, found, count))) {
		struct face face = follower->rival;
		*follower = (struct follower){.locked = true, .face = face};
		take_glimpse(&follower->last_sign_of_life, detector, face.box);
		return true;
	}
	return seen;
}
