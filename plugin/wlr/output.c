#include "wlr/output.h"
#include "foveation/views.h"
#include <stdlib.h>
#include <string.h>
#include <wlr/types/wlr_screencopy_v1.h>
#include <wlr/util/region.h>
#include <wlr/util/transform.h>

struct output_frame {
	struct output *output;
	pixman_region32_t foveated; // in the buffer's pixels, like the disc
	struct disc disc;
	bool planned, drawn;
};

static int64_t refresh_period(const struct output *output) {
	int refresh_mhz = output->wlr->refresh > 0 ? output->wlr->refresh : 60000;
	return 1000000 * NS_PER_MS / refresh_mhz;
}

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

static struct planner_input observe(struct output *output) {
	struct planner_input input = {
		.settings = &output->renderer->config.settings.foveation,
		.now = now_ns(),
		.period = refresh_period(output),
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

static void watch_debt(struct output *output) {
	if (planner_in_debt(&output->planner)) {
		// A little over a period, so that it does not fire between the frames of an animation.
		wl_event_source_timer_update(
			output->settle_timer, (int)(refresh_period(output) / NS_PER_MS) + 3);
	}
}

// Polling while in debt covers every source of gaze and of settings, and costs an idle desktop
// nothing.
static int handle_settle_timer(void *data) {
	struct output *output = data;
	if (!output->wlr->enabled) {
		// Enabling it again damages all of it.
		debt_clear(&output->planner.debt);
		return 0;
	}
	struct planner_input input = observe(output);
	if (planner_wants_frame(&output->planner, &input)) {
		// The frame starts the timer again. None comes while another session has the display.
		wlr_output_schedule_frame(output->wlr);
	} else {
		watch_debt(output);
	}
	return 0;
}

// The scene's own damage does not pass through this signal; a software cursor's does.
static void handle_damage(struct wl_listener *listener, void *data) {
	struct output *output = wl_container_of(listener, output, damage);
	const struct wlr_output_event_damage *event = data;
	pixman_region32_union(&output->cursor_damage, &output->cursor_damage, event->damage);
}

static void output_destroy(struct output *output) {
	gaze_forget_output(&output->renderer->gaze, output);
	wl_list_remove(&output->link);
	wl_list_remove(&output->damage.link);
	wl_list_remove(&output->destroy.link);
	wl_event_source_remove(output->settle_timer);
	pixman_region32_fini(&output->cursor_damage);
	planner_finish(&output->planner);
	free(output);
}

static void handle_destroy(struct wl_listener *listener, void *data) {
	struct output *output = wl_container_of(listener, output, destroy);
	output_destroy(output);
}

// NULL under another renderer, or if memory runs out.
static struct output *output_for(struct wlr_scene_output *scene_output) {
	struct renderer *renderer = renderer_try_from(scene_output->output->renderer);
	if (renderer == NULL) {
		return NULL;
	}
	struct output *output;
	struct wl_listener *listener = wl_signal_get(&scene_output->events.destroy, handle_destroy);
	if (listener) {
		return wl_container_of(listener, output, destroy);
	}
	output = calloc(1, sizeof(*output));
	if (output == NULL) {
		return NULL;
	}
	output->wlr = scene_output->output;
	output->settle_timer =
		wl_event_loop_add_timer(output->wlr->event_loop, handle_settle_timer, output);
	if (output->settle_timer == NULL) {
		free(output);
		return NULL;
	}
	output->renderer = renderer;
	output->scene_output = scene_output;
	planner_init(&output->planner);
	pixman_region32_init(&output->cursor_damage);
	output->damage.notify = handle_damage;
	wl_signal_add(&output->wlr->events.damage, &output->damage);
	output->destroy.notify = handle_destroy;
	wl_signal_add(&scene_output->events.destroy, &output->destroy);
	wl_list_insert(renderer->outputs.prev, &output->link);
	return output;
}

static void plan(struct output_frame *frame) {
	struct output *output = frame->output;
	struct planner_input input = observe(output);
	pixman_region32_t repaint;
	pixman_region32_init(&repaint);
	planner_begin_frame(&output->planner, &input, &output->scene_output->damage_ring.current,
		&output->cursor_damage, &repaint, &frame->foveated);
	if (pixman_region32_not_empty(&repaint)) {
		struct wlr_output_event_damage event = {output->wlr, &repaint};
		wl_signal_emit_mutable(&output->wlr->events.damage, &event);
	}
	pixman_region32_fini(&repaint);

	enum wl_output_transform transform = wlr_output_transform_invert(output->wlr->transform);
	wlr_region_transform(&frame->foveated, &frame->foveated, transform, input.width, input.height);
	frame->disc = input.disc;
	if (input.disc.radius > 0) {
		struct wlr_fbox centre = {input.disc.x, input.disc.y, 0, 0};
		wlr_fbox_transform(&centre, &centre, transform, input.width, input.height);
		frame->disc.x = (float)centre.x;
		frame->disc.y = (float)centre.y;
	}
	frame->planned = true;
}

// The frame that tries out or applies a new geometry is drawn sharp.
static void pay_everything(struct output *output) {
	if (planner_in_debt(&output->planner)) {
		struct wlr_output_event_damage event = {output->wlr, &output->planner.debt.all};
		wl_signal_emit_mutable(&output->wlr->events.damage, &event);
		debt_clear(&output->planner.debt);
	}
}

// Lets foveactl see the output before its first frame.
struct wlr_scene_output *fovea_scene_output_create(
	struct wlr_scene *scene, struct wlr_output *output) {
	struct wlr_scene_output *scene_output = wlr_scene_output_create(scene, output);
	if (scene_output) {
		output_for(scene_output);
	}
	return scene_output;
}

bool fovea_scene_output_build_state(struct wlr_scene_output *scene_output,
	struct wlr_output_state *state, const struct wlr_scene_output_state_options *options) {
	struct output_frame frame = {.output = output_for(scene_output)};
	if (frame.output == NULL) {
		return wlr_scene_output_build_state(scene_output, state, options);
	}
	pixman_region32_init(&frame.foveated);
	if (state->committed &
		(WLR_OUTPUT_STATE_ENABLED | WLR_OUTPUT_STATE_MODE | WLR_OUTPUT_STATE_SCALE |
			WLR_OUTPUT_STATE_TRANSFORM)) {
		pay_everything(frame.output);
	} else {
		plan(&frame);
	}
	pixman_region32_clear(&frame.output->cursor_damage);

	struct renderer *renderer = frame.output->renderer;
	renderer->frame = &frame;
	bool built = wlr_scene_output_build_state(scene_output, state, options);
	renderer->frame = NULL;
	if (!frame.drawn) {
		// A client's buffer is scanned out, or drawing failed. The swapchain's buffers pay when
		// they are next drawn.
		wlr_damage_ring_add(&scene_output->damage_ring, &frame.output->planner.debt.all);
		debt_clear(&frame.output->planner.debt);
	}
	watch_debt(frame.output);
	pixman_region32_fini(&frame.foveated);
	return built;
}

bool fovea_scene_output_commit(
	struct wlr_scene_output *scene_output, const struct wlr_scene_output_state_options *options) {
	if (!scene_output->output->needs_frame &&
		!pixman_region32_not_empty(&scene_output->pending_commit_damage)) {
		return true;
	}
	struct wlr_output_state state;
	wlr_output_state_init(&state);
	bool committed = fovea_scene_output_build_state(scene_output, &state, options) &&
		wlr_output_commit_state(scene_output->output, &state);
	wlr_output_state_finish(&state);
	return committed;
}

struct output_frame *output_frame_claim(struct renderer *renderer) {
	struct output_frame *frame = renderer->frame;
	renderer->frame = NULL;
	return frame;
}

bool output_frame_is_cursor(const struct output_frame *frame, const struct wlr_texture *texture) {
	struct wlr_output_cursor *cursor;
	wl_list_for_each(cursor, &frame->output->wlr->cursors, link) {
		if (cursor->texture == texture) {
			return true;
		}
	}
	return false;
}

bool output_frame_draw(struct output_frame *frame, int64_t began) {
	struct output *output = frame->output;
	struct renderer *renderer = output->renderer;
	struct views_frame views = {&renderer->config.settings.foveation, .disc = frame->disc};
	views.boxes = pixman_region32_rectangles(&frame->foveated, &views.box_count);
	bool through_views = views.box_count > 0 ||
		(views.settings->mode == FOVEATION_AUTO &&
			governor_wants_survey(&output->planner.governor));
	if (through_views) {
		views_begin(renderer->views, &views);
	}
	frame->drawn = sgl_finish(renderer->gl);

	const struct sgl_report *report = sgl_report(renderer->gl);
	int64_t now = now_ns(), period = refresh_period(output);
	struct frame_cost cost = {.time = now - began, .work = report->work};
	bool foveated = through_views && views_end(renderer->views, &cost);
	stats_record(&output->stats, report, cost.time, period, foveated);
	if (frame->planned) {
		planner_end_frame(&output->planner, &cost, now, period);
	}
	return frame->drawn;
}

struct output *output_named(struct renderer *renderer, const char *name) {
	struct output *output;
	wl_list_for_each(output, &renderer->outputs, link) {
		if (name ? strcmp(output->wlr->name, name) == 0 : output->wlr->enabled) {
			return output;
		}
	}
	return NULL;
}

static void handle_screencopy_destroy(struct wl_listener *listener, void *data) {
	struct renderer *renderer = wl_container_of(listener, renderer, screencopy_destroy);
	stop_listening(listener);
	renderer->screencopy = NULL;
}

void fovea_set_screencopy_manager(
	struct wlr_renderer *base, struct wlr_screencopy_manager_v1 *manager) {
	struct renderer *renderer = renderer_from(base);
	stop_listening(&renderer->screencopy_destroy);
	renderer->screencopy = manager;
	wl_signal_add(&manager->events.destroy, &renderer->screencopy_destroy);
}

void outputs_init(struct renderer *renderer) {
	wl_list_init(&renderer->outputs);
	wl_list_init(&renderer->screencopy_destroy.link);
	renderer->screencopy_destroy.notify = handle_screencopy_destroy;
}

void outputs_finish(struct renderer *renderer) {
	wl_list_remove(&renderer->screencopy_destroy.link);
	struct output *output, *next;
	wl_list_for_each_safe(output, next, &renderer->outputs, link) {
		output_destroy(output);
	}
}
