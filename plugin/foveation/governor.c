#include "foveation/governor.h"
#include "foveation/foveation.h"
#include <math.h>

// Of the refresh period. The gap between the two keeps the mode from flickering.
static const double too_slow = 0.9, fast_enough = 0.7;
// Likewise for the share of the work that foveation saves.
static const double worthwhile = 0.15, still_worthwhile = 0.08;
// Fewer are a hiccup, such as the first touch of each of a swapchain's buffers.
enum {
	LATE_FRAMES = 5,
	CALIBRATION_FRAMES = 5,
	SURVEY_INTERVAL = 8
};
static const int64_t late_frame_gap = 250 * NS_PER_MS, calm_time = 1000 * NS_PER_MS;

bool governor_overloaded(struct governor *governor, int64_t now) {
	if (now - governor->last_heavy > calm_time) {
		*governor = (struct governor){0};
	}
	return governor->overloaded;
}

bool governor_wants_survey(const struct governor *governor) {
	return !governor->overloaded && governor->late_frames % SURVEY_INTERVAL == LATE_FRAMES - 1;
}

static void record_late(struct governor *governor, const struct frame_cost *cost, int64_t now) {
	if (now - cost->time - governor->last_heavy > late_frame_gap) {
		governor->late_frames = 0;
	}
	double rate = (double)cost->time / cost->work;
	governor->sharp_rate = governor->late_frames++ > 0 ? fmin(governor->sharp_rate, rate) : rate;
	governor->overloaded = governor->late_frames >= LATE_FRAMES &&
		cost->savable_work > worthwhile * cost->work &&
		fabs(cost->work - governor->futile_work) > cost->work / 4;
	governor->last_heavy = now;
}

// The estimates promised a saving; the clock has the last word.
static void calibrate(struct governor *governor, const struct frame_cost *cost, double rate) {
	governor->foveated_rate =
		governor->foveated_frames++ > 0 ? fmin(governor->foveated_rate, rate) : rate;
	governor->faster |= (double)cost->time < 0.97 * governor->sharp_rate * cost->work;
	if (governor->foveated_frames == CALIBRATION_FRAMES && !governor->faster) {
		*governor =
			(struct governor){.last_heavy = governor->last_heavy, .futile_work = cost->work};
	}
}

static double predict_sharp(
	const struct governor *governor, const struct frame_cost *cost, double rate) {
	if (!governor->overloaded || cost->saved_work <= 0) {
		return rate * cost->work;
	}
	// Bounded, in case another program's load came or went at that moment.
	return rate * cost->work * fmin(fmax(governor->sharp_rate / governor->foveated_rate, 0.5), 2);
}

double governor_record(
	struct governor *governor, const struct frame_cost *cost, int64_t now, int64_t period) {
	if (cost->work <= 0) {
		return (double)cost->time;
	}
	double rate = (double)cost->time / (cost->work - cost->saved_work);
	if (governor->overloaded && cost->saved_work > 0 &&
		governor->foveated_frames < CALIBRATION_FRAMES) {
		calibrate(governor, cost, rate);
	}
	double sharp_time = predict_sharp(governor, cost, rate);
	if (governor->overloaded && sharp_time > fast_enough * (double)period &&
		cost->savable_work > still_worthwhile * cost->work) {
		governor->last_heavy = now;
	} else if (!governor->overloaded && sharp_time > too_slow * (double)period) {
		record_late(governor, cost, now);
	}
	return sharp_time;
}
