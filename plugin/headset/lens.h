// Where an eye looks when it sees a point of the panel through its lens.
//
// A point is (u, v), from 0 to 1 across the eye's half of the panel as it is worn, with v down.
// A ray is (right, up): the tangents of its angles from the lens's axis.
#ifndef HEADSET_LENS_H
#define HEADSET_LENS_H

#include "headset/profile.h"

struct point {
	double x, y;
};

// The tangents of the four half-angles.
struct frustum {
	double left, right, up, down;
};

// Every model is radial about a centre for each colour.
struct lens {
	bool reciprocal; // g = 1 / (1 + k1 r² + k2 r⁴ + k3 r⁶) + k4, and otherwise a polynomial in r
	struct {
		struct point centre, ray_at_centre;
		double k[LENS_COEFFICIENTS];
	} colors[CHANNELS];
	struct point to_radius, to_ray; // scales, before g and after it
	double max_radius; // beyond which the model no longer holds
	struct frustum frustum;
};

// `aspect` is the width of an eye's pixels over their height.
struct lens lens_of(const struct profile *profile, enum side side, double aspect);

struct point lens_ray(const struct lens *lens, int channel, struct point point);
// The point of an undistorted picture of the frustum that belongs there.
struct point lens_source(const struct lens *lens, int channel, struct point point);
bool lens_shows(const struct lens *lens, struct point point);
// The inverse of lens_ray() for green.
struct point lens_point(const struct lens *lens, struct point ray);

#endif
