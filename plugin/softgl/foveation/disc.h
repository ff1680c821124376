#ifndef SOFTGL_FOVEATION_DISC_H
#define SOFTGL_FOVEATION_DISC_H

#include "softgl/foveation.h"

// The columns of `rows` that lie wholly within the disc's radius, or that reach it.
struct sgl_box sgl_disc_inside(const struct sgl_disc *disc, struct sgl_box rows);
struct sgl_box sgl_disc_touched(const struct sgl_disc *disc, struct sgl_box rows);
// Encloses the disc and its band.
struct sgl_box sgl_disc_bounds(const struct sgl_disc *disc);

// The disc that takes in the band.
static inline struct sgl_disc sgl_disc_outer(const struct sgl_disc *disc) {
	return (struct sgl_disc){disc->x, disc->y, disc->radius + disc->band, 0};
}

// A little more than that, which holds all that the merge reads of the inset however it rounds.
static inline struct sgl_disc sgl_disc_reach(const struct sgl_disc *disc) {
	return (struct sgl_disc){disc->x, disc->y, disc->radius + disc->band + 0.01F, 0};
}

#endif
