#include "foveation/governor.h"
#include "foveation/foveation.h"
#include <math.h>

// Of the refresh period. The gap between the two keeps the mode from flickering.
static const double too_slow = 0.9, fast_enough = 0.7;
// Fewer are a hiccup, such as the first touch of each of a swapchain's buffers.
enum {
	LATE_FRAMES = 5,
	CALIBRATION_FRAMES = 5
};
static const int64_t late_frame_gap = 250 * NS_PER_MS, calm_time = 1000 * NS_PER_MS;

bool governor_overloaded(struct governor *governor, int64_t now) {
	if (governor->overloaded && now - governor->last_heavy > calm_time) {
		*governor = (struct governor){0};
	}
	return governor->overloaded;
}

static void record_late(struct governor *governor, const struct frame_cost *cost, int64_t now) {
	if (now - cost->time - governor->last_heavy > late_frame_gap) {
		governor->late_frames = 0;
	}
	double rate = (double)cost->time / cost->work;
	governor->sharp_rate = governor->late_frames++ > 0 ? fmin(governor->sharp_rate, rate) : rate;
	governor->overloaded = governor->late_frames >= LATE_FRAMES;
	governor->last_heavy = now;
}

static double predict_sharp(struct governor *governor, const struct frame_cost *cost) {
	double rate = (double)cost->time / (cost->work - cost->saved_work);
	if (!governor->overloaded || cost->saved_work <= 0) {
		return rate * cost->work;
	}
	if (governor->foveated_frames < CALIBRATION_FRAMES) {
		governor->foveated_rate =
			governor->foveated_frames++ > 0 ? fmin(governor->foveated_rate, rate) : rate;
	}
	// Bounded, in case another program's load came or went at that moment.
	return rate * cost->work * fmin(fmax(governor->sharp_rate / governor->foveated_rate, 0.5), 2);
}

double governor_record(
	struct governor *governor, const struct frame_cost *cost, int64_t now, int64_t period) {
	if (cost->work <= 0) {
		return (double)cost->time;
	}
	double sharp_time = predict_sharp(governor, cost);
	if (governor->overloaded && sharp_time > fast_enough * (double)period) {
		governor->last_heavy = now;
	} else if (!governor->overloaded && sharp_time > too_slow * (double)period) {
		record_late(governor, cost, now);
	}
	return sharp_time;
}
