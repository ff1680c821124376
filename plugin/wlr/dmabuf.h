// Maps linear dmabufs for the CPUs, and watches the fences of any.
#ifndef FOVEA_WLR_DMABUF_H
#define FOVEA_WLR_DMABUF_H

#include "balance/gpu/command_buffer.h"
#include <wlr/types/wlr_buffer.h>

// Whether it is linear RGB, in memory that the kernel maps cached. Reading others can take seconds.
bool dmabuf_is_cheap_to_map(const struct wlr_dmabuf_attributes *dmabuf, bool i915_is_integrated);

// All zero while nothing is mapped.
struct dmabuf_mapping {
	struct gpu_dmabuf dmabuf;
	void *start;
	size_t size;
	bool writable;
	uint64_t sync_flags; // of the access under way; 0 if it is not synchronised
};

// Fills in the image, which has its size. Logs why it fails.
bool dmabuf_map(struct dmabuf_mapping *mapping, struct wlr_buffer *buffer, struct sgl_image *image);
void dmabuf_unmap(struct dmabuf_mapping *mapping);
// Around the CPUs' use of it. They do not wait for its GPU.
bool dmabuf_begin(struct dmabuf_mapping *mapping, bool writes);
void dmabuf_end(struct dmabuf_mapping *mapping);

// The descriptor of a plane that a GPU still uses at the deadline, on now_ns(). -1 if there is
// none, or the buffer is no dmabuf.
int dmabuf_busy_fd(struct wlr_buffer *buffer, bool writes, int64_t deadline);

#endif
