#include "wlr/background.h"
#include "wlr/capture.h"
#include "wlr/output.h"
#include <sys/eventfd.h>
#include <unistd.h>

static int handle_wake(int fd, uint32_t mask, void *data) {
	struct background *background = data;
	eventfd_t count;
	eventfd_read(fd, &count);
	background->impl->wake(background->data);
	return 0;
}

bool background_init(struct output *output, const struct background_impl *impl, void *data) {
	struct background *background = &output->background;
	if (background->wake == NULL) {
		int fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
		*background = (struct background){impl, data, .wake_fd = fd,
			.wake = wl_event_loop_add_fd(
				output->wlr->event_loop, fd, WL_EVENT_READABLE, handle_wake, background)};
		if (background->wake == NULL) {
			close(fd);
		}
	}
	return background->wake;
}

// Returns whether the frame was committed.
static bool end_frame(struct output *output, bool commit) {
	struct background *background = &output->background;
	bool shown = background->impl->finish(background->data) && commit &&
		wlr_output_commit_state(output->wlr, &background->state);
	background->active = false;
	wlr_output_state_finish(&background->state);
	return shown;
}

void background_finish(struct output *output) {
	struct background *background = &output->background;
	if (background->active) {
		end_frame(output, false);
	}
	if (background->wake) {
		wl_event_source_remove(background->wake);
		close(background->wake_fd);
	}
}

static uint32_t capture_requests(const struct output *output) {
	const struct capture_source *source = capture_source_find(output->wlr);
	return source ? source->requests : 0;
}

void background_begin(struct output *output, const struct wlr_output_state *state,
	struct planner *planner, struct planner *second_planner) {
	struct background *background = &output->background;
	background->active = true;
	background->state = *state;
	background->planners[0] = planner;
	background->planners[1] = second_planner;
	background->commit_seq = output->wlr->commit_seq;
	background->capture_requests = capture_requests(output);
	background->render_locks = output->wlr->attach_render_locks;
	background->needed_frame = output->wlr->needs_frame;
}

// Whether someone else has committed since, or a capture has come that must be shown a later frame.
static bool is_outdated(struct output *output) {
	const struct background *background = &output->background;
	if (output->wlr->commit_seq != background->commit_seq) {
		return true;
	}
	// Each of wlroots' own captures takes such a lock.
	if (output->wlr->attach_render_locks <= background->render_locks &&
		capture_requests(output) == background->capture_requests) {
		return false;
	}
	// Every planner is asked, since each notes that a recording has begun.
	struct planner_input input = output_observe(output);
	bool rejected = false;
	for (int i = 0; i < 2 && background->planners[i]; i++) {
		rejected |= planner_rejects_frame(background->planners[i], &input);
	}
	return rejected;
}

enum background_result background_commit(struct output *output) {
	struct background *background = &output->background;
	if (is_outdated(output)) {
		background_discard(output);
		return BACKGROUND_DISCARDED;
	}
	// A commit cancels a request for a frame that came meanwhile.
	bool requested = output->wlr->needs_frame && !background->needed_frame;
	bool shown = end_frame(output, true);
	if (shown && requested) {
		wlr_output_schedule_frame(output->wlr);
	}
	return shown ? BACKGROUND_SHOWN : BACKGROUND_FAILED;
}

void background_discard(struct output *output) {
	if (output->background.active) {
		end_frame(output, false);
		wlr_output_schedule_frame(output->wlr);
	}
}

void fovea_discard_frames(struct wlr_renderer *renderer) {
	struct output *output;
	wl_list_for_each(output, &renderer_from(renderer)->outputs, link) {
		background_discard(output);
	}
}
