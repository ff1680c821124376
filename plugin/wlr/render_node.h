// Finds the GPU for clients to draw on.
#ifndef FOVEA_WLR_RENDER_NODE_H
#define FOVEA_WLR_RENDER_NODE_H

#include <stdbool.h>

// The one that WLR_RENDER_DRM_DEVICE names; or the display's, whose descriptor may be -1; or the
// one that the machine started on; or one that is awake. Returns a descriptor, or -1.
int render_node_open(int display_fd);
// Whether it is an Intel GPU that shares the CPU's memory and caches.
bool render_node_is_integrated_i915(int fd);

#endif
