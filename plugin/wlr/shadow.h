// A dumb buffer is very slow to read. While an output that shows those is captured, its frames are
// drawn into ordinary memory, and their damage is copied from there.
#ifndef FOVEA_WLR_SHADOW_H
#define FOVEA_WLR_SHADOW_H

#include <wlr/types/wlr_damage_ring.h>
#include <wlr/types/wlr_output.h>

struct shadow {
	struct wlr_output *output;
	struct wlr_swapchain *swapchain; // NULL while frames are drawn directly
	struct wlr_damage_ring damage; // of the output's own buffers
	// The last frame and the output's buffer for it. Both are locked, or NULL.
	struct wlr_buffer *drawn, *target;
	bool in_frame; // the last frame began with the swapchain
	bool copied; // to the target
	struct wl_listener precommit;
};

void shadow_init(struct shadow *shadow, struct wlr_output *output);
void shadow_finish(struct shadow *shadow);
// Whether the output's own buffers are too slow to read.
bool output_needs_shadow(const struct wlr_output *output);

// Before each frame. Returns the swapchain to draw it into, or NULL for the output's own.
struct wlr_swapchain *shadow_begin_frame(struct shadow *shadow, bool wanted);
// If there was one, replaces the state's buffer with one of `swapchain`, or with NULL of the
// output's. That is filled by shadow_copy(), or else as it is committed.
bool shadow_end_frame(
	struct shadow *shadow, struct wlr_output_state *state, struct wlr_swapchain *swapchain);
void shadow_copy(struct shadow *shadow);
// Frees the memory, or has the next frame free it.
void shadow_release(struct shadow *shadow);

#endif
