// Finds faces in grey images.
#ifndef DETECTOR_DETECTOR_H
#define DETECTOR_DETECTOR_H

#include "detector/pyramid.h"

enum {
	MAX_FACES = 32,
	NEAR_MISS = 20 // a window that is so far under the threshold may yet get a closer look
};

struct face {
	struct box box;
	float margin; // its score over the model's threshold
};

struct detector {
	struct model model;
	struct pyramid pyramid; // takes the image, with pyramid_load()
	struct hit *hits;
};

// For images of one size, as in pyramid_init(). False when memory is short.
bool detector_init(struct detector *detector, const struct model *model, enum sgl_level level,
	int width, int height);
void detector_finish(struct detector *detector);

// Scans every position of every scale from `min_side` up. Counts the faces, and puts the best
// first.
int detector_find(struct detector *detector, float min_side, struct face faces[MAX_FACES]);
// Moves, scales and turns a box towards the face that it roughly holds, finer than the scan's grid.
// The margin is negative where there is no face.
struct face detector_refine(const struct detector *detector, struct box box);

// Whether two boxes are too close to be different faces.
bool boxes_overlap(struct box a, struct box b);
// Whether they are of about one size as well.
bool boxes_alike(struct box a, struct box b);

#endif
