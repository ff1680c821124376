// Which outputs make up the desktop, and where each one is.
#include <math.h>
#include <string.h>
#include <wlr/types/wlr_fractional_scale_v1.h>

#include "server.h"

struct output *outputs_nearest(struct server *server, double x, double y) {
	struct output *output, *nearest = NULL;
	double least = INFINITY;
	wl_list_for_each(output, &server->outputs.all, link) {
		if (!output_is_active(output) || wlr_box_empty(&output->box)) {
			continue;
		}
		double near_x, near_y;
		wlr_box_closest_point(&output->box, x, y, &near_x, &near_y);
		double distance = hypot(near_x - x, near_y - y);
		if (distance < least) {
			least = distance;
			nearest = output;
		}
	}
	return nearest;
}

struct output *outputs_current(struct server *server) {
	return outputs_nearest(server, server->seat.cursor->x, server->seat.cursor->y);
}

struct output *outputs_find(struct server *server, const char *name) {
	struct output *output;
	wl_list_for_each(output, &server->outputs.all, link) {
		if (strcasecmp(output->wlr->name, name) == 0) {
			return output;
		}
	}
	return NULL;
}

struct output *outputs_find_active(struct server *server, const char *name) {
	struct output *output = outputs_find(server, name);
	return output && output_is_active(output) ? output : NULL;
}

void output_announce_scale(struct output *output, struct wlr_surface *surface) {
	if (output) {
		wlr_fractional_scale_v1_notify_scale(surface, output->wlr->scale);
		wlr_surface_set_preferred_buffer_scale(surface, (int)ceilf(output->wlr->scale));
	}
}

// A virtual panel is of use only to those who capture it, so they find it below the desktop.
static void publish_layout(struct outputs *outputs) {
	struct wlr_box all;
	wlr_output_layout_get_box(outputs->layout, NULL, &all);
	struct output *output;
	wl_list_for_each(output, &outputs->all, link) {
		if (output_is_active(output)) {
			must(wlr_output_layout_add(
				outputs->published, output->wlr, output->box.x, output->box.y));
		} else if (output->role == OUTPUT_PANEL && output_is_virtual(output) &&
			output->wlr->enabled) {
			must(wlr_output_layout_add(outputs->published, output->wlr, all.x, all.y + all.height));
		} else {
			wlr_output_layout_remove(outputs->published, output->wlr);
		}
	}
}

void outputs_arrange(struct server *server) {
	if (!server->running) {
		return;
	}
	struct output *output;
	wl_list_for_each(output, &server->outputs.all, link) {
		wlr_output_layout_get_box(server->outputs.layout, output->wlr, &output->box);
	}
	publish_layout(&server->outputs);
	seat_follow_outputs(server);
	screens_hang(server);
	backdrops_update(server);
	layers_close_orphans(server);
	wl_list_for_each(output, &server->outputs.all, link) {
		layers_arrange(output);
	}
	desktop_arrange(server);
	lock_arrange(server);
	focus_update(server);
	output_management_publish(server);
}

void output_change_init(struct output_change *change, struct output *output) {
	struct wlr_output_layout_output *placed =
		wlr_output_layout_get(output->server->outputs.layout, output->wlr);
	*change = (struct output_change){.output = output, .active = output_is_in_use(output)};
	if (placed && !placed->auto_configured) {
		change->position = (struct position){true, placed->x, placed->y};
	}
	wlr_output_state_init(&change->state);
}

bool output_change_test(const struct output_change *change) {
	return !change->state.committed || wlr_output_test_state(change->output->wlr, &change->state);
}

static void join_layout(struct output *output, const struct position *position) {
	struct outputs *outputs = &output->server->outputs;
	struct wlr_output_layout_output *placed = must(position->fixed
			? wlr_output_layout_add(outputs->layout, output->wlr, position->x, position->y)
			: wlr_output_layout_add_auto(outputs->layout, output->wlr));
	if (!output->scene_output) {
		output->scene_output =
			must(fovea_scene_output_create(output->server->scene.root, output->wlr));
		wlr_scene_output_layout_add_output(outputs->scene_layout, placed, output->scene_output);
	}
}

bool output_change_commit(const struct output_change *change) {
	struct output *output = change->output;
	if (change->state.committed && !wlr_output_commit_state(output->wlr, &change->state)) {
		return false;
	}
	if (change->active && output_is_monitor(output)) {
		join_layout(output, &change->position);
	} else if (output_is_active(output)) {
		wlr_scene_output_destroy(output->scene_output);
		output->scene_output = NULL;
		wlr_output_layout_remove(output->server->outputs.layout, output->wlr);
	}
	return true;
}
