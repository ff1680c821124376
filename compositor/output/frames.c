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
	if (!output->server->lock.locked) {
		output->shows_desktop = true;
		output->last_desktop_commit = output->wlr->commit_seq;
	}
}

static void handle_present(void *owner, void *data) {
	struct output *output = owner;
	const struct wlr_output_event_present *event = data;
	if ((int32_t)(event->commit_seq - output->last_desktop_commit) > 0) {
		output->shows_desktop = false;
		lock_confirm(output->server);
	}
}

void output_listen_for_frames(struct output *output) {
	listeners_add(&output->listeners, &output->wlr->events.frame, handle_frame);
	listeners_add(&output->listeners, &output->wlr->events.commit, handle_commit);
	listeners_add(&output->listeners, &output->wlr->events.present, handle_present);
}
