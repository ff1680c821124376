// Degrees of vision on a flat screen, for an eye in front of its centre.
#ifndef FOVEATION_VIEWING_H
#define FOVEATION_VIEWING_H

#include "foveation/foveation.h"

// Lengths are in the screen's pixels.
struct viewing {
	double width, height, distance;
};

// At the centre, where a degree is smallest.
double viewing_pixels_per_degree(const struct viewing *viewing);
// The inset around a point, given in fractions of the screen, with `growth` degrees more radius.
// `in_degrees` lets foveation.inset-degrees size it, if that is set.
struct sgl_disc viewing_inset(const struct viewing *viewing,
	const struct foveation_settings *settings, double x, double y, double growth, bool in_degrees);

#endif
