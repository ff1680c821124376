// Draws each output at its own pace, and only when something has changed.
#include <time.h>
#include <wlr/backend/session.h>

#include "server.h"

static void handle_frame(void *owner, void *data) {
	struct output *output = owner;
	struct wlr_session *session = output->server->session;
	bool on_other_terminal = session && !session->active;
	if (!output_is_active(output) ||
		(on_other_terminal && output->wlr->backend != output->server->outputs.virtual_backend)) {
		return;
	}
	occlusion_update(output->server);
	if (output_commit_gamma(output) || fovea_scene_output_draw(output->scene_output)) {
		struct timespec now;
		clock_gettime(CLOCK_MONOTONIC, &now);
		wlr_scene_output_send_frame_done(output->scene_output, &now);
	}
}

static void handle_commit(void *owner, void *data) {
	struct output *output = owner;
	const struct wlr_output_event_commit *event = data;
	if (!output->server->lock.locked) {
		output->visibility = DESKTOP_SHOWN;
	} else if (output->visibility == DESKTOP_SHOWN &&
		event->state->committed & WLR_OUTPUT_STATE_BUFFER) {
		output->visibility = DESKTOP_HIDING;
		output->first_locked_commit = output->wlr->commit_seq;
	}
}

static void handle_present(void *owner, void *data) {
	struct output *output = owner;
	const struct wlr_output_event_present *event = data;
	if (output->visibility == DESKTOP_HIDING && event->presented &&
		(int32_t)(event->commit_seq - output->first_locked_commit) >= 0) {
		output->visibility = DESKTOP_HIDDEN;
		lock_confirm(output->server);
	}
}

void output_listen_for_frames(struct output *output) {
	listeners_add(&output->listeners, &output->wlr->events.frame, handle_frame);
	listeners_add(&output->listeners, &output->wlr->events.commit, handle_commit);
	listeners_add(&output->listeners, &output->wlr->events.present, handle_present);
}
