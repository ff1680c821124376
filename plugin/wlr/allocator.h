// Frame buffers in shared memory. wlroots' own are sparse files in /dev/shm, which is small in a
// container, and a write that finds it full raises SIGBUS. These are memory files, with every page
// reserved at the start.
#ifndef FOVEA_WLR_ALLOCATOR_H
#define FOVEA_WLR_ALLOCATOR_H

struct wlr_allocator;
struct wlr_output;

// The output's own, which ends with it. NULL if there is no memory for it.
struct wlr_allocator *memfd_allocator_for(struct wlr_output *output);

#endif
