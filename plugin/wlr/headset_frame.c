// Makes one frame of a panel.
#include "softgl/format.h"
#include "wlr/formats.h"
#include "wlr/headset_panel.h"
#include <wlr/render/swapchain.h>

static bool fit_eyes(struct panel *panel) {
	struct fovea_headset *headset = panel->headset;
	int width = panel->wlr->width, height = panel->wlr->height;
	if (panel->stereo && !headset->profile_changed && panel->damage.width == width &&
		panel->damage.height == height) {
		return true;
	}
	headset->profile_changed = false;
	headset->room_changed = true;
	wlr_damage_ring_set_bounds(&panel->damage, width, height);
	stereo_destroy(panel->stereo);
	panel->stereo = stereo_create(&headset->profile, width, height, headset->renderer->level,
		sgl_thread_count(headset->renderer->gl));
	return panel->stereo;
}

// A screen that has no buffer shows nothing of what was there before.
static bool fit_picture(struct picture *picture, struct hung_output *output) {
	if (output->scene_output == NULL || !output->scene_output->output->enabled) {
		picture_finish(picture);
		return true;
	}
	const struct wlr_output *wlr = output->scene_output->output;
	struct sgl_box box = picture_box(picture);
	if (output->buffer && box.x2 == wlr->width && box.y2 == wlr->height) {
		return true;
	}
	hung_output_damage_whole(output);
	return picture_resize(picture, wlr->width, wlr->height);
}

static struct picture *picture_of(struct panel *panel, int screen) {
	return &panel->pictures[panel->screens[screen] - panel->headset->outputs];
}

bool panel_furnish(struct panel *panel) {
	struct fovea_headset *headset = panel->headset;
	struct room *room = &panel->room;
	if (!fit_eyes(panel)) {
		return false;
	}
	if (headset->room_changed) {
		for (int i = 0; i < MAX_SCREENS; i++) {
			if (!fit_picture(&panel->pictures[i], &headset->outputs[i])) {
				return false;
			}
		}
		headset_arrange(headset, room, panel->screens);
		for (int i = 0; i < room->count; i++) {
			room->screens[i].picture = picture_of(panel, i);
		}
		room->fitting_tangent =
			room_fitting_tangent(room, panel->stereo->sides[LEFT].eye.optics.lens.frustum);
		panel->stereo->stale = true;
		headset->room_changed = false;
	}
	room->focus = headset_focus(headset, room, panel->screens);
	return true;
}

static void read_screen(struct panel *panel, int screen) {
	struct hung_output *output = panel->screens[screen];
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(&output->damage, &count);
	struct sgl_image image;
	if (count == 0 || !hung_output_open(output, &image)) {
		pixman_region32_clear(&output->damage);
		return;
	}
	for (int i = 0; i < count && sgl_format_is_native(image.format); i++) {
		picture_update(picture_of(panel, screen), &panel->stereo->sides[LEFT].eye.shaders, &image,
			(struct sgl_box){boxes[i].x1, boxes[i].y1, boxes[i].x2, boxes[i].y2});
	}
	hung_output_close(output);
}

static bool plan(struct panel *panel, struct stereo_input input, pixman_region32_t *changed) {
	const pixman_region32_t *damage[MAX_SCREENS];
	for (int i = 0; i < panel->room.count; i++) {
		damage[i] = &panel->screens[i]->damage;
	}
	input.damage = damage;
	if (!stereo_plan(panel->stereo, &input, changed)) {
		return false;
	}
	for (int i = 0; i < panel->room.count; i++) {
		if (panel->stereo->screens_in_view & 1U << i) {
			read_screen(panel, i);
		}
	}
	wlr_damage_ring_add(&panel->damage, changed);
	return true;
}

static bool draw_eyes(struct panel *panel, struct wlr_buffer *buffer, int64_t began) {
	struct sgl_image target;
	if (!buffer_open(buffer, WLR_BUFFER_DATA_PTR_ACCESS_WRITE, &target)) {
		return false;
	}
	pixman_region32_t lacking;
	pixman_region32_init(&lacking);
	wlr_damage_ring_rotate_buffer(&panel->damage, buffer, &lacking);
	stereo_prepare(panel->stereo, &lacking);
	pixman_region32_fini(&lacking);

	struct sgl_context *gl = panel->headset->renderer->gl;
	struct sgl_report report = {0};
	bool drawn = true;
	for (int side = 0; side < SIDES; side++) {
		eye_record(&panel->stereo->sides[side].draw, gl, &target);
		drawn &= sgl_finish(gl);
		for (int i = 0; i < sgl_thread_count(gl); i++) {
			report.fragments[i] += sgl_report(gl)->fragments[i];
		}
	}
	wlr_buffer_end_data_ptr_access(buffer);
	int64_t now = now_ns(), period = output_refresh_period(panel->output);
	bool foveated = stereo_end_frame(panel->stereo, now - began, now, period);
	stats_record(&panel->output->stats, &report, now - began, period, foveated);
	return drawn;
}

bool panel_draw(struct panel *panel, const struct stereo_input *input) {
	struct wlr_output_state state;
	wlr_output_state_init(&state);
	struct wlr_buffer *buffer =
		wlr_output_configure_primary_swapchain(panel->wlr, &state, &panel->wlr->swapchain)
		? wlr_swapchain_acquire(panel->wlr->swapchain, NULL)
		: NULL;
	pixman_region32_t changed;
	pixman_region32_init(&changed);
	bool drawn =
		buffer && plan(panel, *input, &changed) && draw_eyes(panel, buffer, input->planning.now);
	if (drawn) {
		wlr_output_state_set_buffer(&state, buffer);
		wlr_output_state_set_damage(&state, &changed);
		drawn = wlr_output_commit_state(panel->wlr, &state);
	}
	pixman_region32_fini(&changed);
	wlr_buffer_unlock(buffer);
	wlr_output_state_finish(&state);
	return drawn;
}
