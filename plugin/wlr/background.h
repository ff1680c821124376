// Frames that are drawn while the event loop runs on, and committed as each is finished. They are
// a scene's (scene_output.c) or a headset panel's (headset_frame.c).
#ifndef FOVEA_WLR_BACKGROUND_H
#define FOVEA_WLR_BACKGROUND_H

#include "wlr/frame.h"
#include <wlr/types/wlr_output.h>

struct background_impl {
	// Called from the event loop when workers have drawn a job of the frame.
	void (*wake)(void *data);
	// Waits for the workers and lets go of what they used. Returns whether the frame is whole.
	bool (*finish)(void *data);
};

// Starts zeroed.
struct background {
	const struct background_impl *impl;
	void *data;
	struct wl_event_source *wake; // NULL until background_init()
	int wake_fd; // for the workers to signal

	bool active; // from background_begin() until the frame is committed or discarded
	struct wlr_output_state state;
	struct planner *planners[2]; // that planned it; the second may be NULL
	// The output as the frame began.
	uint32_t commit_seq, capture_requests;
	int render_locks;
	bool needed_frame;
};

enum background_result {
	BACKGROUND_SHOWN,
	BACKGROUND_DISCARDED, // another frame has been asked for
	BACKGROUND_FAILED,
};

// Does nothing after it has succeeded once.
bool background_init(struct output *output, const struct background_impl *impl, void *data);
void background_finish(struct output *output);

// Takes over the state of a frame whose drawing has started.
void background_begin(struct output *output, const struct wlr_output_state *state,
	struct planner *planner, struct planner *second_planner);
// Waits for the frame under way, and commits it unless it is outdated.
enum background_result background_commit(struct output *output);
// Waits for a frame under way, if any, and has it drawn again in place of being shown.
void background_discard(struct output *output);

#endif
