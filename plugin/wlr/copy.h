// A texture's own pixels. Frames lock it as they do any buffer, and it may be changed only while it
// has no lock.
#ifndef FOVEA_WLR_COPY_H
#define FOVEA_WLR_COPY_H

#include "wlr/renderer.h"
#include <wlr/types/wlr_buffer.h>

struct copy {
	struct wlr_buffer base;
	struct renderer *renderer;
	struct sgl_image image;
	int64_t counted_bytes; // against the allowance
	pixman_region32_t opaque; // texels known to be so, in a format with alpha
};

// With the shape's size and format, and all zeros. NULL if memory is short. wlr_buffer_drop() ends
// it.
struct copy *copy_create(struct renderer *renderer, const struct sgl_image *shape);
// The same for one that the renderer could do without. These share an allowance.
struct copy *copy_create_optional(struct renderer *renderer, const struct sgl_image *shape);
// Adds damage to a region of it that awaits an update, and keeps that to few boxes.
void copy_add_stale(
	const struct copy *copy, pixman_region32_t *stale, const pixman_region32_t *damage);
// Takes the region's texels from an image of the same shape, which may be its own, and learns
// which are opaque.
void copy_update(struct copy *copy, const struct sgl_image *from, const pixman_region32_t *region);
// The largest box of those.
struct sgl_box copy_opaque_box(const struct copy *copy);

#endif
