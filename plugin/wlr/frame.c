#include "wlr/frame.h"
#include "foveation/views.h"
#include "wlr/output.h"
#include <wlr/util/region.h>
#include <wlr/util/transform.h>

struct output_frame {
	struct output *output;
	pixman_region32_t foveated; // in the buffer's pixels, like the disc
	struct disc disc;
	bool planned, drawn;
};

static void add_damage(struct output *output, const pixman_region32_t *region) {
	if (pixman_region32_not_empty(region)) {
		struct wlr_output_event_damage event = {output->wlr, region};
		wl_signal_emit_mutable(&output->wlr->events.damage, &event);
	}
}

static void plan(struct output_frame *frame) {
	struct output *output = frame->output;
	struct planner_input input = output_observe(output);
	pixman_region32_t repaint;
	pixman_region32_init(&repaint);
	planner_begin_frame(&output->planner, &input, &output->scene_output->damage_ring.current,
		&output->cursor_damage, &repaint, &frame->foveated);
	add_damage(output, &repaint);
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
	add_damage(output, &output->planner.debt.all);
	debt_clear(&output->planner.debt);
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
	output_watch_debt(frame.output);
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
	int64_t now = now_ns(), period = output_refresh_period(output);
	struct frame_cost cost = {.time = now - began, .work = report->work};
	bool foveated = through_views && views_end(renderer->views, &cost);
	stats_record(&output->stats, report, cost.time, period, foveated);
	if (frame->planned) {
		planner_end_frame(&output->planner, &cost, now, period);
	}
	return frame->drawn;
}
