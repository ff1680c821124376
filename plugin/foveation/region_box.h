// softgl knows nothing of pixman, so their boxes meet here.
#ifndef FOVEATION_REGION_BOX_H
#define FOVEATION_REGION_BOX_H

#include "softgl/box.h"
#include <pixman.h>

static inline struct sgl_box region_box(const pixman_box32_t *box) {
	return (struct sgl_box){box->x1, box->y1, box->x2, box->y2};
}

static inline void region_init_box(pixman_region32_t *region, struct sgl_box box) {
	pixman_region32_init_rect(region, box.x1, box.y1, sgl_box_width(box), sgl_box_height(box));
}

// Fails if memory runs out.
static inline bool region_add_box(pixman_region32_t *region, struct sgl_box box) {
	return sgl_box_empty(box) ||
		pixman_region32_union_rect(
			region, region, box.x1, box.y1, sgl_box_width(box), sgl_box_height(box));
}

// Its boxes, or if there are more than `limit`, the one around them.
static inline const pixman_box32_t *region_few_boxes(
	const pixman_region32_t *region, int limit, int *count) {
	const pixman_box32_t *boxes = pixman_region32_rectangles(region, count);
	if (*count > limit) {
		*count = 1;
		return pixman_region32_extents(region);
	}
	return boxes;
}

// Widens a region of more than `limit` boxes to the one around them.
static inline void region_limit_boxes(pixman_region32_t *region, int limit) {
	if (pixman_region32_n_rects(region) > limit) {
		pixman_box32_t extents = *pixman_region32_extents(region);
		pixman_region32_reset(region, &extents);
	}
}

static inline int64_t region_area(const pixman_region32_t *region) {
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(region, &count);
	int64_t area = 0;
	for (int i = 0; i < count; i++) {
		area += sgl_box_area(region_box(&boxes[i]));
	}
	return area;
}

#endif
