// Copies parts of a frame, on the CPUs.
#ifndef FOVEA_WLR_FRAME_COPY_H
#define FOVEA_WLR_FRAME_COPY_H

#include "softgl/format.h"
#include <pixman.h>
#include <wlr/render/wlr_renderer.h>

// `region` is in the source's pixels, and (x, y) is where the target's corner lies among those.
// The target is never read.
bool frame_copy(struct wlr_renderer *renderer, struct wlr_buffer *source,
	const pixman_region32_t *region, const struct sgl_image *target, int x, int y);

#endif
