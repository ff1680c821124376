// Mappings of shared memory that its owner has sealed against shrinking. Reading one cannot raise
// SIGBUS, so workers may do that while the event loop runs.
#ifndef FOVEA_WLR_SEALED_H
#define FOVEA_WLR_SEALED_H

#include <sys/types.h>
#include <wlr/types/wlr_buffer.h>

// The buffers of a pool share one, since some clients make a new buffer for each frame.
struct sealed_mapping {
	uint8_t *data;
	size_t size;
	dev_t device;
	ino_t inode;
	int users;
	struct wl_list link;
};

// Finds one in the list, or adds it. NULL unless the file is sealed and holds the whole buffer.
struct sealed_mapping *sealed_mapping_get(
	struct wl_list *mappings, const struct wlr_shm_attributes *shm);
// Takes NULL too.
void sealed_mapping_put(struct sealed_mapping *mapping);
// Leaves the mappings to their users.
void sealed_mappings_finish(struct wl_list *mappings);

#endif
