// Leads the user's gaze through the targets, and saves the correction that fits.
#ifndef FOVEA_TRACK_CALIBRATION_H
#define FOVEA_TRACK_CALIBRATION_H

#include "correction.h"
#include "desktop.h"

// `area` is as the protocol names it, or NULL for the default. Exits with a message on failure.
struct calibration *calibration_create(
	struct desktop *desktop, const struct options *options, const char *area);
// The first target shows with the first point.
void calibration_add(struct calibration *calibration, const struct sample *sample);
bool calibration_over(const struct calibration *calibration);
// Returns whether a correction was saved, and says why if not.
bool calibration_destroy(struct calibration *calibration);

#endif
