// Both eyes of one panel, from frame to frame: what has changed, and what of it is foveated.
#ifndef HEADSET_STEREO_H
#define HEADSET_STEREO_H

#include "foveation/planner.h"
#include "headset/draw.h"

struct stereo_input {
	const struct room *room;
	struct pose head;
	struct planner_input planning; // its size and disc are not used
	vec3s gaze; // a direction from the head; zero for the lenses' centres
	float uncertainty; // of the gaze, in degrees
	// For each screen, the texels that have changed. May be NULL.
	const pixman_region32_t *const *damage;
};

struct stereo_side {
	struct eye eye;
	struct planner planner;
	pixman_region32_t covered; // by screens in the last frame
	pixman_region32_t foveated, region;
	struct eye_draw draw;
};

struct stereo {
	struct stereo_side sides[SIDES];
	struct headset_painter *painter;
	struct pose head; // in the last frame
	bool stale; // set this when the room or the settings change
	uint32_t screens_in_view; // a bit for each
};

// NULL if memory runs out.
struct stereo *stereo_create(
	const struct profile *profile, int width, int height, enum sgl_level level, int threads);
void stereo_destroy(struct stereo *stereo);

// Whether a frame would differ from the last even if no screen has changed.
bool stereo_wants_frame(struct stereo *stereo, const struct stereo_input *input);
// Whether some of the last frame is yet to be drawn sharp.
bool stereo_in_debt(const struct stereo *stereo);

// Adds what differs from the last frame to `changed`. Fails if memory runs out.
bool stereo_plan(
	struct stereo *stereo, const struct stereo_input *input, pixman_region32_t *changed);
// Takes what the target lacks, which includes that. Then each side's `draw` is ready to record.
void stereo_prepare(struct stereo *stereo, const pixman_region32_t *lacking);
// Tells `auto` how long both eyes took. Returns whether either was foveated.
bool stereo_end_frame(struct stereo *stereo, int64_t time, int64_t now, int64_t period);

#endif
