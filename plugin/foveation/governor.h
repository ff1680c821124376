// Decides for `auto` whether sharp frames would miss the refresh, and foveation would help.
#ifndef FOVEATION_GOVERNOR_H
#define FOVEATION_GOVERNOR_H

#include <stdbool.h>
#include <stdint.h>

// Times are in nanoseconds.
struct frame_cost {
	int64_t time;
	// Estimates: of drawing it all sharp, of what foveation saved, and of what it could have saved.
	// The last is known only for a frame that was foveated or surveyed.
	double work, saved_work, savable_work;
};

// Starts zeroed.
struct governor {
	bool overloaded;
	int late_frames;
	int64_t last_heavy; // when the last frame ended that was too slow, or would have been sharp
	// Time for each unit of work, just before and just after foveation began. Their ratio
	// corrects the estimates for this machine and this content.
	double sharp_rate, foveated_rate;
	int foveated_frames;
	bool faster; // one of the first foveated frames beat the sharp ones
	double futile_work; // of frames for which none did; otherwise 0
};

bool governor_overloaded(struct governor *governor, int64_t now);
// Whether the next frame, though sharp, should find out what foveation would save.
bool governor_wants_survey(const struct governor *governor);
// Returns how long the frame would have taken sharp.
double governor_record(
	struct governor *governor, const struct frame_cost *cost, int64_t now, int64_t period);

#endif
