#include "foveation/foveation.h"
#include <math.h>

// The columns whose centres are within `radius` of the disc's, at a height of `dy` from it.
static struct sgl_box chord(const struct disc *disc, float radius, float dy, struct sgl_box rows) {
	if (dy >= radius) {
		return (struct sgl_box){0};
	}
	float half = sqrtf(radius * radius - dy * dy), centre = disc->x - 0.5F;
	struct sgl_box box = {
		(int)ceilf(centre - half), rows.y1, (int)floorf(centre + half) + 1, rows.y2};
	return sgl_box_intersect(box, rows);
}

struct sgl_box disc_inside(const struct disc *disc, float radius, struct sgl_box rows) {
	return chord(disc, radius, fmaxf(disc->y - rows.y1, rows.y2 - disc->y) - 0.5F, rows);
}

struct sgl_box disc_touched(const struct disc *disc, float radius, struct sgl_box rows) {
	float gap = fmaxf(rows.y1 - disc->y, disc->y - rows.y2) + 0.5F;
	return chord(disc, radius, fmaxf(gap, 0), rows);
}

struct sgl_box disc_bounds(const struct disc *disc) {
	float reach = disc->radius + disc->band;
	return (struct sgl_box){(int)floorf(disc->x - reach), (int)floorf(disc->y - reach),
		(int)ceilf(disc->x + reach), (int)ceilf(disc->y + reach)};
}
