// Decides for `auto` whether sharp frames would miss the refresh.
#ifndef FOVEATION_GOVERNOR_H
#define FOVEATION_GOVERNOR_H

#include <stdbool.h>
#include <stdint.h>

// Times are in nanoseconds.
struct frame_cost {
	int64_t time;
	double work, saved_work; // estimates: of drawing it all sharp, and of what foveation saved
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
};

bool governor_overloaded(struct governor *governor, int64_t now);
// Returns how long the frame would have taken sharp.
double governor_record(
	struct governor *governor, const struct frame_cost *cost, int64_t now, int64_t period);

#endif
