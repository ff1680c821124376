// The msgpack in which Pupil Capture lists the gaze on a surface.
#ifndef FOVEA_TRACK_PUPIL_SURFACE_H
#define FOVEA_TRACK_PUPIL_SURFACE_H

#include "feed.h"
#include <stddef.h>

void pupil_take_surface(
	struct feed *feed, struct device_clock *clock, const char *bytes, size_t size);

#endif
