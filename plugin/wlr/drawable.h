// Opens a client's buffer for drawing, as for a capture. A dmabuf that is not mapped is drawn as a
// copy, which the GPU writes to it when its last user closes it. That copy begins transparent.
#ifndef FOVEA_WLR_DRAWABLE_H
#define FOVEA_WLR_DRAWABLE_H

#include "wlr/renderer.h"

// Takes any other buffer too. Logs why it fails.
bool drawable_open(struct renderer *renderer, struct wlr_buffer *buffer, struct sgl_image *image);
// Returns false if the pixels will not reach the buffer.
bool drawable_close(struct renderer *renderer, struct wlr_buffer *buffer);
void drawables_finish(struct renderer *renderer);

#endif
