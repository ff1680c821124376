// Reaches a wlr_buffer's pixels, for any number of users at once.
#ifndef FOVEA_WLR_BUFFER_H
#define FOVEA_WLR_BUFFER_H

#include "balance/gpu/list.h"
#include <wlr/types/wlr_buffer.h>

// These log why they fail. An open buffer must stay locked.
bool buffer_probe(struct wlr_buffer *buffer, enum sgl_format *format);
bool buffer_open(struct wlr_buffer *buffer, bool writes, struct sgl_image *image);
void buffer_close(struct wlr_buffer *buffer);

// Call this on an open buffer before returning to the event loop.
void buffer_keep_open(struct wlr_buffer *buffer);
// Of an open buffer; with id 0 unless it is a client's dmabuf.
struct gpu_dmabuf buffer_dmabuf(struct wlr_buffer *buffer);

#endif
