// An affine map from the points that a tracker reports to the true ones, and its file.
#ifndef FOVEA_TRACK_CORRECTION_H
#define FOVEA_TRACK_CORRECTION_H

#include "options.h"
#include "sample.h"
#include <stddef.h>

struct correction {
	enum sample_kind kind; // that it applies to; SAMPLE_KINDS for none
	double rows[2][3]; // x' = rows[0] · (x, y, 1), and y' likewise
};

extern const struct correction no_correction;

struct sighting {
	double target[2], reported[2];
};

void correction_apply(const struct correction *correction, struct sample *sample);
// Least squares. False if the reported points lie on one line.
bool correction_fit(struct correction *correction, const struct sighting *sightings, size_t count);
// The root of the mean squared distance from the targets.
double correction_error(
	const struct correction *correction, const struct sighting *sightings, size_t count);

// Returns what is wrong with a file's text, or NULL.
const char *correction_parse(struct correction *correction, const char *text);
// That of --calibration, or else the one saved for this source and output, if there is one.
// Exits with a message if the file is bad.
struct correction correction_load(const struct options *options);
// Replaces the file whole or not at all, and says which.
bool correction_save(const struct correction *correction, const struct options *options);

#endif
