// Reaches a wlr_buffer's pixels, for any number of users at once.
#ifndef FOVEA_WLR_BUFFER_H
#define FOVEA_WLR_BUFFER_H

#include "balance/gpu/command_buffer.h"
#include "wlr/sealed.h"
#include <wlr/types/wlr_buffer.h>

// Whether it is a dmabuf with no other way to its pixels, as a client's is.
bool buffer_is_only_dmabuf(struct wlr_buffer *buffer);
// Logs why not.
bool buffer_size_is_allowed(const struct wlr_buffer *buffer);

// These log why they fail. An open buffer must stay locked. Only a dmabuf or a frame's own target
// may stay open while the event loop runs: wlroots aborts if it opens a buffer that is open, and
// its guard against a shrunken pool is safe for workers only while the compositor's thread waits.
bool buffer_probe(struct wlr_buffer *buffer, enum sgl_format *format);
bool buffer_open(struct wlr_buffer *buffer, bool writes, struct sgl_image *image);
void buffer_close(struct wlr_buffer *buffer);

// These take a buffer that has been probed.
// If it is sealed shared memory, gives its pixels for reading. They last as long as the buffer.
bool buffer_map_sealed(
	struct wlr_buffer *buffer, struct sealed_mappings *mappings, struct sgl_image *image);
// With id 0 unless it is a client's dmabuf.
struct gpu_dmabuf buffer_dmabuf(struct wlr_buffer *buffer);

#endif
