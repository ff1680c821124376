// The buffers of clients that draw on a GPU. They are linear, so that CPUs can read them.
#ifndef FOVEA_WLR_DMABUF_H
#define FOVEA_WLR_DMABUF_H

#include "balance/gpu/list.h"
#include <wlr/types/wlr_buffer.h>

// The GPU for clients to draw on: the one that WLR_RENDER_DRM_DEVICE names, or the first. Returns
// a descriptor, or -1.
int dmabuf_open_render_node(void);

// All zero while nothing is mapped.
struct dmabuf_mapping {
	struct gpu_dmabuf dmabuf;
	void *start;
	size_t size;
	bool writable;
	bool stalled; // its GPU was still busy after the last wait
	uint64_t sync_flags; // of the access under way; 0 if it is not synchronised
};

// Fills in the image, which has its size. Logs why it fails.
bool dmabuf_map(struct dmabuf_mapping *mapping, struct wlr_buffer *buffer, struct sgl_image *image);
void dmabuf_unmap(struct dmabuf_mapping *mapping);
// Around the CPUs' use of it.
bool dmabuf_begin(struct dmabuf_mapping *mapping, bool writes);
void dmabuf_end(struct dmabuf_mapping *mapping);

// Whether its GPU finishes within that time.
bool dmabuf_is_ready(int fd, bool writes, int wait_ms);

#endif
