// The virtual screens that a headset shows. They exist only while it is connected, so windows
// leave and return as with any monitor that is unplugged.
#include <stdio.h>
#include <wlr/util/log.h>

#include "headset/headset.h"

static void add_screen(struct headset *headset, const char *name, struct mode mode, bool front) {
	struct fovea_error error;
	struct wlr_output *wlr = outputs_add_virtual(headset->outputs, &mode, name, &error);
	if (!wlr) {
		wlr_log(WLR_ERROR, "The headset lacks %s: %s", name, error.message);
		return;
	}
	struct output *output = wlr->data;
	output->role = OUTPUT_SCREEN;
	if (front && output_is_active(output)) {
		output_centre_pointer(output);
	}
}

static void resize_screen(struct output *output, struct mode mode) {
	struct output_change change;
	output_change_init(&change, output);
	wlr_output_state_set_custom_mode(&change.state, mode.width, mode.height,
		mode.refresh_mhz ? mode.refresh_mhz : output->wlr->refresh);
	if (!config_find(output->outputs->core->config, "output", output->wlr->name, "mode")) {
		output_change_commit(&change);
	}
	wlr_output_state_finish(&change.state);
}

void screens_update(struct headset *headset, bool mode_changed) {
	if (!headset->core->running) {
		return;
	}
	const struct config *config = headset->core->config;
	int count = headset->panel || headset->in_runtime ? config->screen_count : 0;
	struct mode mode = config->screen_mode.width ? config->screen_mode
												 : (struct mode){.width = 1920, .height = 1080};
	bool changed = false;
	for (int i = 0; i < MAX_SCREENS; i++) {
		char name[OUTPUT_NAME_SIZE];
		snprintf(name, sizeof(name), "SCREEN-%d", i + 1);
		struct output *output = outputs_find(headset->outputs, name);
		bool exists = output && output->role == OUTPUT_SCREEN;
		if (i < count && !exists) {
			add_screen(headset, name, mode, i == (count - 1) / 2);
		} else if (exists && i >= count) {
			wlr_output_destroy(output->wlr);
		} else if (exists && mode_changed) {
			resize_screen(output, mode);
		}
		changed |= exists || i < count;
	}
	if (changed) {
		outputs_arrange(headset->outputs);
	}
}

void screens_lay_out(struct headset *headset) {
	struct wlr_scene_output *screens[MAX_SCREENS];
	size_t count = 0;
	struct output *output;
	wl_list_for_each(output, &headset->outputs->all, link) {
		if (output->role == OUTPUT_SCREEN && output_is_active(output)) {
			screens[count++] = output->scene_output;
		}
	}
	if (headset->plugin) {
		fovea_headset_set_screens(headset->plugin, screens, count);
		screens_follow_pointer(headset);
	}
}

void screens_follow_pointer(struct headset *headset) {
	struct output *output = headset->plugin ? outputs_current(headset->outputs) : NULL;
	if (output) {
		fovea_headset_set_focus(headset->plugin, output->wlr);
	}
}
