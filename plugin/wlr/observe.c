// What the planner is told about an output: its gaze, and who captures it.
#include "wlr/output.h"
#include <wlr/types/wlr_screencopy_v1.h>

// A capture that waits for damage is part of a recording.
static bool screenshot_is_waiting(const struct output *output) {
	if (output->renderer->screencopy == NULL) {
		// Every capture holds such a lock, though a compositor may too.
		return output->wlr->attach_render_locks > 0;
	}
	struct wlr_screencopy_frame_v1 *frame;
	wl_list_for_each(frame, &output->renderer->screencopy->frames, link) {
		if (frame->output == output->wlr && frame->buffer && !frame->with_damage) {
			return true;
		}
	}
	return false;
}

struct planner_input output_observe(struct output *output) {
	struct planner_input input = {
		.settings = &output->renderer->config.settings.foveation,
		.now = now_ns(),
		.period = output_refresh_period(output),
		.screenshot = screenshot_is_waiting(output),
	};
	wlr_output_transformed_resolution(output->wlr, &input.width, &input.height);
	struct gaze_point gaze = gaze_locate(output->renderer, input.now);
	if (gaze.output == output) {
		float radius = (float)input.settings->inset * (float)input.height / 2;
		input.disc = (struct disc){(float)(gaze.x * input.width), (float)(gaze.y * input.height),
			radius, radius * (float)input.settings->blend};
	}
	return input;
}
