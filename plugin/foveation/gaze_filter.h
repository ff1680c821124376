// Turns a tracker's samples into a steady point and a measure of doubt.
#ifndef FOVEATION_GAZE_FILTER_H
#define FOVEATION_GAZE_FILTER_H

#include <stdbool.h>
#include <stdint.h>

struct gaze_filter {
	int64_t time;
};

#endif
