// wlroots' GLES2 renderer on one device, to move pixels between dmabufs and ordinary memory. Its
// calls wait for the GPU. Make them all from one thread.
#ifndef FOVEA_WLR_GLES_H
#define FOVEA_WLR_GLES_H

#include "softgl/box.h"
#include "softgl/image.h"
#include <wlr/render/dmabuf.h>
#include <wlr/render/drm_format_set.h>

struct gles;

// Borrows the descriptor. NULL unless the device has a driver that can do both.
struct gles *gles_create(int drm_fd);
void gles_destroy(struct gles *gles);
// The dmabufs that it reads, and the format in which it gives their pixels.
const struct wlr_drm_format_set *gles_dmabuf_formats(const struct gles *gles);
enum sgl_format gles_read_format(const struct gles *gles);
// After a reset of the GPU it is of no more use.
bool gles_is_lost(const struct gles *gles);

// Reads the rows from y1 up to y2 into an image of the dmabuf's size, padding and all.
bool gles_read(struct gles *gles, const struct wlr_dmabuf_attributes *from,
	const struct sgl_image *to, int y1, int y2);
bool gles_write(
	struct gles *gles, const struct sgl_image *from, const struct wlr_dmabuf_attributes *to);

#endif
