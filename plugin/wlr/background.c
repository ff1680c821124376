#include "wlr/background.h"
#include "wlr/output.h"
#include "wlr/pass.h"
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <wlr/interfaces/wlr_output.h>

// For a wall whose other output was switched off or removed while this one waited for it.
enum {
	RETRY_MS = 100
};

static const char *barrier_of(struct output *output) {
	int own;
	return segment_compound(output->segment, &own)->barrier;
}

// The output after `after` that shares a swap barrier with `output`, or NULL. One that is
// not drawn from here, such as a headset's panel, would never start the others.
static struct output *next_mate(struct output *output, struct output *after) {
	struct wl_list *outputs = &output->renderer->outputs;
	for (struct wl_list *link = after ? after->link.next : outputs->next;
		*barrier_of(output) && link != outputs; link = link->next) {
		struct output *mate = wl_container_of(link, mate, link);
		if (mate != output && mate->wlr->enabled && mate->background.retry &&
			strcasecmp(barrier_of(mate), barrier_of(output)) == 0) {
			return mate;
		}
	}
	return NULL;
}

static void start(struct output *output) {
	struct background *background = &output->background;
	wl_event_source_timer_update(background->retry, 0);
	if (!output_wants_frame(output->scene_output)) {
		return;
	}
	wlr_output_state_init(&background->state);
	if (!output_frame_build(output, &background->state, NULL, background->wake_fd)) {
		wlr_output_state_finish(&background->state);
		return;
	}
	background->active = true;
	background->began = output_stamp(output);
	background->missed_event = false;
}

// Returns whether the frame is whole.
static bool finish_drawing(struct output *output) {
	if (output->frame.pass && !pass_conclude(output->frame.pass)) {
		wlr_damage_ring_add_whole(&output->scene_output->damage_ring);
		return false;
	}
	return true;
}

static void end(struct output *output, bool again) {
	struct background *background = &output->background;
	background->active = false;
	wl_event_source_timer_update(background->retry, 0);
	wlr_output_state_finish(&background->state);
	if (again) {
		wlr_output_schedule_frame(output->wlr);
	}
}

void background_discard(struct output *output) {
	if (output->background.active) {
		finish_drawing(output);
		end(output, true);
	}
}

// A commit settles the scene's damage within its own, even if that came after the frame began. The
// ring still has it, and the output's signal is the way to give it to the scene again.
static void restore_later_damage(struct output *output) {
	pixman_region32_t later;
	pixman_region32_init(&later);
	pixman_region32_copy(&later, &output->scene_output->damage_ring.current);
	output_add_damage(output, &later);
	pixman_region32_fini(&later);
}

// It is `late` if the event loop has run since the frame began.
static void commit(struct output *output, bool late) {
	if (!output->background.active ||
		output_frame_is_outdated(output, output->background.began, &output->planner)) {
		background_discard(output);
		return;
	}
	bool shown =
		finish_drawing(output) && wlr_output_commit_state(output->wlr, &output->background.state);
	// A commit brings the next frame event, but cancels requests for a frame.
	end(output, !shown && output->background.missed_event);
	if (shown && late) {
		restore_later_damage(output);
		output_watch_debt(output);
	}
}

static void commit_if_drawn(struct output *output, bool late) {
	if (!segment_is_drawn(output->segment)) {
		return;
	}
	for (struct output *mate = NULL; (mate = next_mate(output, mate));) {
		if (!segment_is_drawn(mate->segment)) {
			wl_event_source_timer_update(output->background.retry, RETRY_MS);
			return;
		}
	}
	commit(output, late);
	for (struct output *mate = NULL; (mate = next_mate(output, mate));) {
		commit(mate, late);
	}
}

static int handle_wake(int fd, uint32_t mask, void *data) {
	eventfd_t count;
	eventfd_read(fd, &count);
	commit_if_drawn(data, true);
	return 0;
}

static int handle_retry(void *data) {
	struct output *output = data;
	if (output->background.active) {
		commit_if_drawn(output, true);
	} else if (!output->wlr->frame_pending) {
		wlr_output_send_frame(output->wlr);
	}
	return 0;
}

static bool prepare(struct output *output) {
	struct background *background = &output->background;
	struct wl_event_loop *loop = output->wlr->event_loop;
	if (background->retry == NULL) {
		background->retry = wl_event_loop_add_timer(loop, handle_retry, output);
	}
	if (background->wake == NULL) {
		background->wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
		background->wake =
			wl_event_loop_add_fd(loop, background->wake_fd, WL_EVENT_READABLE, handle_wake, output);
		if (background->wake == NULL) {
			close(background->wake_fd);
		}
	}
	return background->retry && background->wake;
}

void background_finish(struct output *output) {
	struct background *background = &output->background;
	if (background->active) {
		finish_drawing(output);
		end(output, false);
	}
	if (background->retry) {
		wl_event_source_remove(background->retry);
	}
	if (background->wake) {
		wl_event_source_remove(background->wake);
		close(background->wake_fd);
	}
}

// The last output of a wall to be ready starts them all, so that they show the same scene.
static bool lead(struct output *output) {
	for (struct output *mate = NULL; (mate = next_mate(output, mate));) {
		if (mate->wlr->frame_pending || mate->background.active) {
			wl_event_source_timer_update(output->background.retry, RETRY_MS);
			return false;
		}
	}
	start(output);
	output->renderer->starting_wall = true;
	for (struct output *mate = NULL; (mate = next_mate(output, mate));) {
		wlr_output_send_frame(mate->wlr);
	}
	output->renderer->starting_wall = false;
	commit_if_drawn(output, false);
	return true;
}

bool fovea_scene_output_draw(struct wlr_scene_output *scene_output) {
	struct output *output = output_for(scene_output);
	if (output == NULL || !prepare(output)) {
		fovea_scene_output_commit(scene_output, NULL);
		return true;
	}
	if (output->background.active) {
		output->background.missed_event = true;
		return false;
	}
	if (output->renderer->starting_wall) {
		start(output);
		// The leader commits this frame with its own, unless it goes away first.
		wl_event_source_timer_update(
			output->background.retry, output->background.active ? RETRY_MS : 0);
		return true;
	}
	return lead(output);
}

void fovea_discard_frames(struct wlr_renderer *renderer) {
	struct output *output;
	wl_list_for_each(output, &renderer_from(renderer)->outputs, link) {
		background_discard(output);
	}
}
