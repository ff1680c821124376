// The hook around wlr_scene's frames, which foveates and settles them.
#ifndef FOVEA_WLR_OUTPUT_H
#define FOVEA_WLR_OUTPUT_H

#include "foveation/planner.h"
#include "wlr/renderer.h"
#include "wlr/stats.h"
#include <wlr/types/wlr_scene.h>

struct output {
	struct renderer *renderer;
	struct wlr_output *wlr;
	struct wlr_scene_output *scene_output;
	struct wl_list link; // struct renderer.outputs, from the oldest

	// Regions are in the output's pixels as the user sees them, before its transform.
	struct planner planner;
	pixman_region32_t cursor_damage; // since the last frame
	struct wl_event_source *settle_timer; // runs only while there is debt
	struct stats stats;

	struct wl_listener damage;
	struct wl_listener destroy;
};

void outputs_init(struct renderer *renderer);
void outputs_finish(struct renderer *renderer);
// With no name, the first that is on. NULL if there is none.
struct output *output_named(struct renderer *renderer, const char *name);

// The frame that the pass now beginning draws, or NULL if it is no output's.
struct output_frame *output_frame_claim(struct renderer *renderer);
bool output_frame_is_cursor(const struct output_frame *frame, const struct wlr_texture *texture);
// Finishes softgl's draws. `began` is when the pass did.
bool output_frame_draw(struct output_frame *frame, int64_t began);

#endif
