#include "headset/lens.h"
#include <cglm/util.h>
#include <math.h>
#include <string.h>

static double magnification(const struct lens *lens, int channel, double radius) {
	const double *k = lens->colors[channel].k;
	double r = radius < lens->max_radius ? radius : lens->max_radius, q = r * r;
	return lens->reciprocal ? 1 / (1 + q * (k[1] + q * (k[2] + q * k[3]))) + k[4]
							: k[0] + r * (k[1] + r * (k[2] + r * (k[3] + r * k[4])));
}

static double length_of(struct point point) {
	return sqrt(point.x * point.x + point.y * point.y);
}

static struct point offset_of(const struct lens *lens, int channel, struct point point) {
	struct point centre = lens->colors[channel].centre;
	return (struct point){
		(point.x - centre.x) * lens->to_radius.x, (centre.y - point.y) * lens->to_radius.y};
}

struct point lens_ray(const struct lens *lens, int channel, struct point point) {
	struct point offset = offset_of(lens, channel, point),
				 axis = lens->colors[channel].ray_at_centre;
	double g = magnification(lens, channel, length_of(offset));
	return (struct point){
		axis.x + offset.x * g * lens->to_ray.x, axis.y + offset.y * g * lens->to_ray.y};
}

struct point lens_source(const struct lens *lens, int channel, struct point point) {
	struct point ray = lens_ray(lens, channel, point);
	struct frustum sides = lens->frustum;
	return (struct point){(ray.x + sides.left) / (sides.left + sides.right),
		(sides.up - ray.y) / (sides.up + sides.down)};
}

bool lens_shows(const struct lens *lens, struct point point) {
	struct point source = lens_source(lens, SGL_GREEN, point);
	return source.x >= 0 && source.x <= 1 && source.y >= 0 && source.y <= 1 &&
		length_of(offset_of(lens, SGL_GREEN, point)) <= lens->max_radius;
}

struct point lens_point(const struct lens *lens, struct point ray) {
	struct point centre = lens->colors[SGL_GREEN].centre,
				 axis = lens->colors[SGL_GREEN].ray_at_centre;
	struct point bent = {(ray.x - axis.x) / lens->to_ray.x, (ray.y - axis.y) / lens->to_ray.y};
	double low = 0, high = 16; // of the offset's share of `bent`
	for (int i = 0; i < 32; i++) {
		double share = (low + high) / 2;
		bool short_of_it = share * magnification(lens, SGL_GREEN, share * length_of(bent)) < 1;
		*(short_of_it ? &low : &high) = share;
	}
	return (struct point){
		centre.x + bent.x * low / lens->to_radius.x, centre.y - bent.y * low / lens->to_radius.y};
}

static double tangent_of_half(double degrees) {
	return tan(degrees * GLM_PI / 360);
}

// A lens over a view of `size`, in which a radius of 1 is `unit` long. The eye is `distance` away.
static struct lens polynomial_lens(struct point size, struct point centre, double unit,
	double distance, const double k[LENS_COEFFICIENTS], const double rgb_scales[CHANNELS]) {
	struct lens lens = {
		.to_radius = {size.x / unit, size.y / unit},
		.to_ray = {unit / distance, unit / distance},
		.max_radius = INFINITY,
		.frustum = {centre.x / distance, (size.x - centre.x) / distance, centre.y / distance,
			(size.y - centre.y) / distance},
	};
	for (int channel = 0; channel < CHANNELS; channel++) {
		lens.colors[channel].centre = (struct point){centre.x / size.x, centre.y / size.y};
		for (int i = 0; i < LENS_COEFFICIENTS; i++) {
			lens.colors[channel].k[i] = k[i] * rgb_scales[SGL_RED - channel];
		}
	}
	return lens;
}

static struct lens plain_lens(const struct profile *profile, double aspect) {
	double distance = hypot(aspect, 1) / 2 / tangent_of_half(profile->diagonal_fov);
	return polynomial_lens((struct point){aspect, 1}, (struct point){aspect / 2, 0.5}, 1, distance,
		(double[LENS_COEFFICIENTS]){1}, profile->aberration);
}

static struct point view_size(const struct profile *profile) {
	return (struct point){profile->size[0] / 2, profile->size[1]};
}

static struct point lens_centre(const struct profile *profile, enum side side) {
	struct point size = view_size(profile);
	return (struct point){side == LEFT ? size.x - profile->separation / 2 : profile->separation / 2,
		profile->lens_height > 0 ? size.y - profile->lens_height : size.y / 2};
}

static struct lens panotools_lens(const struct profile *profile, enum side side) {
	double unit = profile->radius > 0
		? profile->radius
		: fmax(lens_centre(profile, LEFT).x, lens_centre(profile, RIGHT).x);
	return polynomial_lens(view_size(profile), lens_centre(profile, side), unit, profile->distance,
		profile->k, profile->aberration);
}

static struct lens cardboard_lens(const struct profile *profile, enum side side) {
	struct lens lens = polynomial_lens(view_size(profile), lens_centre(profile, side),
		profile->distance, profile->distance, (double[]){1, 0, profile->k[0], 0, profile->k[1]},
		profile->aberration);
	double *sides[] = {
		&lens.frustum.left, &lens.frustum.right, &lens.frustum.up, &lens.frustum.down};
	for (int i = 0; i < 4; i++) {
		*sides[i] = fmin(*sides[i] * magnification(&lens, SGL_GREEN, *sides[i]),
			tangent_of_half(profile->max_fov));
	}
	return lens;
}

static struct lens vive_lens(const struct profile *profile, enum side side) {
	const struct vive_eye *eye = &profile->eyes[side];
	double aspect = profile->aspect, grown = 1 + eye->grow;
	double fx = eye->intrinsics[0], fy = eye->intrinsics[1], cx = eye->intrinsics[2],
		   cy = eye->intrinsics[3];
	struct lens lens = {
		.reciprocal = true,
		.to_radius = {2, 2 / aspect},
		.to_ray = {1 / fx, aspect / fy},
		.max_radius = sqrt(eye->cutoff),
		.frustum = {(grown - cx) / fx, (grown + cx) / fx, (grown + cy) / fy, (grown - cy) / fy},
	};
	for (int channel = 0; channel < CHANNELS; channel++) {
		const double *centre = eye->colors[channel];
		lens.colors[channel].centre =
			(struct point){(1 + centre[0]) / 2, (1 + centre[1] * aspect) / 2};
		lens.colors[channel].ray_at_centre =
			(struct point){(centre[0] + cx) / fx, (cy - centre[1] * aspect) / fy};
		memcpy(lens.colors[channel].k + 1, centre + 2, 4 * sizeof(double));
	}
	return lens;
}

struct lens lens_of(const struct profile *profile, enum side side, double aspect) {
	switch (profile->model) {
	case LENS_PANOTOOLS:
		return panotools_lens(profile, side);
	case LENS_CARDBOARD:
		return cardboard_lens(profile, side);
	case LENS_VIVE:
		return vive_lens(profile, side);
	default:
		return plain_lens(profile, aspect);
	}
}
