#include "foveation/viewing.h"
#include <math.h>

static const double degree = M_PI / 180, widest_angle = 85 * degree;

double viewing_pixels_per_degree(const struct viewing *viewing) {
	return viewing->distance * degree;
}

// A cone of vision reaches furthest on its side away from the centre.
static double reach(const struct viewing *viewing, double off_centre, double degrees) {
	double angle = atan2(off_centre, viewing->distance) + degrees * degree;
	return fmax(viewing->distance * tan(fmin(angle, widest_angle)) - off_centre, 0);
}

struct sgl_disc viewing_inset(const struct viewing *viewing,
	const struct foveation_settings *settings, double x, double y, double growth, bool in_degrees) {
	double radius = settings->inset * viewing->height / 2;
	if (in_degrees && settings->inset_degrees > 0) {
		radius = 0;
		growth += settings->inset_degrees / 2;
	}
	if (growth > 0) {
		radius +=
			reach(viewing, hypot((x - 0.5) * viewing->width, (y - 0.5) * viewing->height), growth);
	}
	return (struct sgl_disc){(float)(x * viewing->width), (float)(y * viewing->height),
		(float)radius, (float)(radius * settings->blend)};
}
