// softgl knows nothing of pixman, so their boxes meet here.
#ifndef FOVEATION_REGION_BOX_H
#define FOVEATION_REGION_BOX_H

#include "softgl/box.h"
#include <pixman.h>

static inline struct sgl_box region_box(const pixman_box32_t *box) {
	return (struct sgl_box){box->x1, box->y1, box->x2, box->y2};
}

#endif
