#include "softgl/foveation/disc.h"
#include <math.h>

// The columns whose centres are within the radius, at a height of `dy` from the disc's centre.
static struct sgl_box chord(const struct sgl_disc *disc, float dy, struct sgl_box rows) {
	float radius = disc->radius;
	if (dy >= radius) {
		return (struct sgl_box){0};
	}
	float half = sqrtf(radius * radius - dy * dy), centre = disc->x - 0.5F;
	struct sgl_box box = {
		(int)ceilf(centre - half), rows.y1, (int)floorf(centre + half) + 1, rows.y2};
	return sgl_box_intersect(box, rows);
}

struct sgl_box sgl_disc_inside(const struct sgl_disc *disc, struct sgl_box rows) {
	return chord(disc, fmaxf(disc->y - rows.y1, rows.y2 - disc->y) - 0.5F, rows);
}

struct sgl_box sgl_disc_touched(const struct sgl_disc *disc, struct sgl_box rows) {
	float gap = fmaxf(rows.y1 - disc->y, disc->y - rows.y2) + 0.5F;
	return chord(disc, fmaxf(gap, 0), rows);
}

struct sgl_box sgl_disc_bounds(const struct sgl_disc *disc) {
	float reach = disc->radius + disc->band;
	return (struct sgl_box){(int)floorf(disc->x - reach), (int)floorf(disc->y - reach),
		(int)ceilf(disc->x + reach), (int)ceilf(disc->y + reach)};
}
