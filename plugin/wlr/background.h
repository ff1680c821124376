// Frames that are drawn while the event loop runs on, and committed as each is finished.
#ifndef FOVEA_WLR_BACKGROUND_H
#define FOVEA_WLR_BACKGROUND_H

#include "wlr/frame.h"
#include <wlr/types/wlr_output.h>

// Starts zeroed.
struct background {
	struct wl_event_source *wake, *retry; // NULL until the first such frame
	int wake_fd;
	bool active; // from the start of a frame until its commit
	bool missed_event; // a frame event came meanwhile
	struct wlr_output_state state;
	struct frame_stamp began;
};

// Waits for a frame under way, and has it drawn again in place of being shown.
void background_discard(struct output *output);
void background_finish(struct output *output);

#endif
