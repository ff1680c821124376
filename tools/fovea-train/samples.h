// The windows that training learns from.
#ifndef FOVEA_TRAIN_SAMPLES_H
#define FOVEA_TRAIN_SAMPLES_H

#include "images.h"

enum {
	MAX_SAMPLES = 48000,
	MAX_SCORE = WINDOW_TAPS * MAX_WEIGHT
};

// By place in the window, since a tap is judged on all the samples at once.
struct samples {
	int faces, count; // the faces come first
	uint8_t codes[WINDOW_TAPS][MAX_SAMPLES];
};

struct portrait {
	const struct image *image;
	struct box box;
};

// Adds about `count` views of the portraits: mirrored, shifted, turned, and lit from one side.
void samples_add_faces(struct samples *samples, const GArray *portraits, int count, GRand *random);

// Pictures without faces: their codes at every scale, in many orientations.
struct scenery {
	GArray *planes;
	int64_t windows;
	struct hit *hits;
};

void scenery_init(struct scenery *scenery, const GPtrArray *images);
void scenery_finish(struct scenery *scenery);
// The lowest threshold at which no more than `allowed` of its windows are taken for faces.
int scenery_threshold(const struct scenery *scenery, struct model model, int64_t allowed);

// Adds about `count` windows, chosen at random.
void samples_add_scenery(
	struct samples *samples, const struct scenery *scenery, int count, GRand *random);
// Adds up to `count` of those that the model likes best.
void samples_add_mistakes(struct samples *samples, const struct scenery *scenery,
	struct model model, int count, GRand *random);

#endif
