// An image at every scale.
#ifndef DETECTOR_PYRAMID_H
#define DETECTOR_PYRAMID_H

#include "detector/kernels.h"
#include <stdbool.h>

enum {
	SCALES_PER_OCTAVE = 5,
	MAX_OCTAVES = 9
};

// A square in an image, in its pixels.
struct box {
	float x, y; // the centre
	float side;
	float slope; // the sine of its turn, clockwise
};

struct pyramid {
	const struct detector_kernels *kernels;
	struct plane octaves[MAX_OCTAVES]; // the image, and then each half of the one before
	int octave_count;
	uint8_t *shrunk, *codes;
};

// Sides are from 1 to MAX_IMAGE_SIDE. False when memory is short.
bool pyramid_init(struct pyramid *pyramid, enum sgl_level level, int width, int height);
void pyramid_finish(struct pyramid *pyramid);
void pyramid_load(struct pyramid *pyramid, const uint8_t *grey, int stride);

// How many of the image's pixels lie across one of the scale of that number.
float pyramid_step(int scale);
// The last scale whose faces are no larger than `min_side`, or else the first of all.
int pyramid_first_scale(float min_side);
// Valid until the next call. False when no window fits the scale, or any after it.
bool pyramid_encode(struct pyramid *pyramid, int scale, struct plane *codes);
// Writes `side` by `side` pixels around the box, at FACE_SIDE pixels to the box. The image's edges
// go on for ever.
void pyramid_cut(const struct pyramid *pyramid, struct box box, int side, uint8_t *grey);

#endif
