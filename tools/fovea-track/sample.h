// What a source measures. Space is as in OpenXR: x right, y up, ahead is -z.
#ifndef FOVEA_TRACK_SAMPLE_H
#define FOVEA_TRACK_SAMPLE_H

#include "clock.h"
#include <stdbool.h>

enum sample_kind {
	SAMPLE_GAZE, // an eye tracker's point
	SAMPLE_GUESS, // a point guessed from the head
	SAMPLE_EYES, // a direction relative to the head
	SAMPLE_HEAD,
	SAMPLE_KINDS
};

struct sample {
	enum sample_kind kind;
	int64_t time; // when it was measured, by clock_now(); 0 for now
	// A point: x and y, as fractions of the outputs in use, from the top left.
	// Eyes: a vector of any length. Head: its position in metres.
	double x, y, z;
	double confidence; // of gaze and eyes, up to 1; 0 when they are shut or lost
	double spread; // of a guess: how many degrees the eyes may be off it
	double orientation[4]; // of the head: a quaternion's x, y, z, w
};

// As recordings and calibrations spell them.
extern const char *const sample_kind_names[SAMPLE_KINDS];
// In any letter case. SAMPLE_KINDS for any other name.
enum sample_kind sample_kind_named(const char *name);

// What is wrong with a sample, or NULL.
const char *sample_fault(const struct sample *sample);

static inline bool sample_is_point(const struct sample *sample) {
	return sample->kind == SAMPLE_GAZE || sample->kind == SAMPLE_GUESS;
}

// Degrees: yaw to the right, then pitch upwards, then roll with the right ear down.
void sample_set_angles(struct sample *head, double yaw, double pitch, double roll);
// Where the head points: x right and y down, in degrees.
void sample_get_angles(const struct sample *head, double *x, double *y);

#endif
