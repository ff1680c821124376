// Mappings of shared memory that its owner has sealed against shrinking. Reading one cannot raise
// SIGBUS, so workers may do that while the event loop runs.
#ifndef FOVEA_WLR_SEALED_H
#define FOVEA_WLR_SEALED_H

#include <sys/types.h>
#include <wlr/types/wlr_buffer.h>

// A mapping outlasts its last buffer for a moment, if there is a timer. To scroll, foot replaces a
// pool's only buffer, and a new mapping would fault in every page again.
struct sealed_mappings {
	struct wl_list list; // struct sealed_mapping.link, from the last to lose its users
	struct wl_event_source *timer; // may be NULL
	struct wl_listener loop_destroy;
};

// The buffers of a pool share one, since some clients make a new buffer for each frame.
struct sealed_mapping {
	uint8_t *data;
	size_t size;
	dev_t device;
	ino_t inode;
	int users;
	struct sealed_mappings *owner; // may be NULL
	struct wl_list link;
};

void sealed_mappings_init(struct sealed_mappings *mappings);
// Makes the timer, unless there is one.
void sealed_mappings_use_loop(struct sealed_mappings *mappings, struct wl_event_loop *loop);
// Finds one in the list, or adds it. NULL unless the file is sealed and holds the whole buffer.
struct sealed_mapping *sealed_mapping_get(
	struct sealed_mappings *mappings, const struct wlr_shm_attributes *shm);
// Takes NULL too.
void sealed_mapping_put(struct sealed_mapping *mapping);
// Leaves the mappings to their users.
void sealed_mappings_finish(struct sealed_mappings *mappings);

#endif
