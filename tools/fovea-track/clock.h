// This program's clock, and the trackers' own.
#ifndef FOVEA_TRACK_CLOCK_H
#define FOVEA_TRACK_CLOCK_H

#include <stdint.h>

#define NS_PER_SECOND ((int64_t)1000000000)

// Nanoseconds of CLOCK_MONOTONIC.
int64_t clock_now(void);

// Relates a tracker's clock to ours by its promptest sample. Starts zeroed.
struct device_clock {
	double offset, checked; // in seconds
};

// When a sample that has just come was measured; 0, for now, if `seconds` is not finite.
int64_t device_clock_time(struct device_clock *clock, double seconds);

#endif
