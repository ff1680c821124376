#include "output/output.h"

#include <wlr/backend/session.h>
#include <wlr/backend/wayland.h>
#include <wlr/backend/x11.h>
#include <wlr/render/allocator.h>
#include <wlr/types/wlr_xdg_output_v1.h>
#include <wlr/util/log.h>

#include "output/virtual_backend.h"
#include "server.h"

static bool is_nested(struct wlr_output *wlr) {
	return wlr_output_is_wl(wlr) || wlr_output_is_x11(wlr);
}

static bool any_nested(struct server *server) {
	struct output *output;
	wl_list_for_each(output, &server->outputs.all, link) {
		if (is_nested(output->wlr)) {
			return true;
		}
	}
	return false;
}

// The host has resized a nested desktop's window.
static void handle_request_state(void *owner, void *data) {
	struct output *output = owner;
	const struct wlr_output_event_request_state *event = data;
	if (wlr_output_commit_state(output->wlr, event->state)) {
		outputs_arrange(output->server);
	}
}

static void handle_destroy(void *owner, void *data) {
	struct output *output = owner;
	struct server *server = output->server;
	listeners_clear(&output->listeners);
	wl_list_remove(&output->link);
	wlr_scene_output_destroy(output->scene_output);
	wlr_output_layout_remove(server->outputs.layout, output->wlr);
	wlr_output_layout_remove(server->outputs.published, output->wlr);
	output->scene_output = NULL;
	output->wlr->data = NULL;
	backdrop_finish(&output->backdrop);
	if (output->role == OUTPUT_PANEL) {
		headset_forget_output(output);
		screens_update(server, false);
	}
	outputs_arrange(server);
	if (server->running && is_nested(output->wlr) && !any_nested(server)) {
		wl_display_terminate(server->display);
	}
	free(output);
}

struct output *output_create(
	struct server *server, struct wlr_output *wlr, struct wlr_allocator *allocator) {
	if (!wlr_output_init_render(wlr, fovea_output_allocator(wlr, allocator), server->renderer)) {
		wlr_log(WLR_ERROR, "%s cannot show buffers drawn in software", wlr->name);
		return NULL;
	}
	struct output *output = NEW(struct output);
	output->server = server;
	output->wlr = wlr;
	wlr->data = output;
	wl_list_insert(server->outputs.all.prev, &output->link);
	backdrop_init(&output->backdrop, server);

	listeners_init(&output->listeners, output);
	listeners_add(&output->listeners, &wlr->events.request_state, handle_request_state);
	listeners_add(&output->listeners, &wlr->events.destroy, handle_destroy);
	output_listen_for_frames(output);
	output_listen_for_gamma(output);

	headset_place_output(output);
	outputs_arrange(server);
	return output;
}

static void handle_new_output(void *owner, void *data) {
	struct server *server = owner;
	struct wlr_output *wlr = data;
	if (wlr_output_is_wl(wlr)) {
		wlr_wl_output_set_title(wlr, "fovea");
	} else if (wlr_output_is_x11(wlr)) {
		wlr_x11_output_set_title(wlr, "fovea");
	}
	output_create(server, wlr, server->outputs.allocator);
}

// Another program has had the screens meanwhile, and may have changed their gamma.
static void handle_session_active(void *owner, void *data) {
	struct server *server = owner;
	struct output *output;
	wl_list_for_each(output, &server->outputs.all, link) {
		output_reapply_gamma(output);
	}
	if (server->headset.plugin) {
		fovea_headset_set_paused(server->headset.plugin, !server->session->active);
	}
	lock_confirm(server);
}

bool outputs_attach_backend(struct server *server, struct fovea_error *error) {
	struct outputs *outputs = &server->outputs;
	outputs->allocator = wlr_allocator_autocreate(server->backend, server->renderer);
	if (!outputs->allocator) {
		return fail(error, "the display offers neither shared memory nor dumb buffers");
	}
	struct listeners *listeners = &outputs->backend_listeners;
	listeners_add(listeners, &server->backend->events.new_output, handle_new_output);
	if (server->session) {
		listeners_add(listeners, &server->session->events.active, handle_session_active);
	}
	return true;
}

void outputs_init(struct server *server) {
	struct outputs *outputs = &server->outputs;
	wl_list_init(&outputs->all);
	listeners_init(&outputs->backend_listeners, server);
	outputs->layout = must(wlr_output_layout_create(server->display));
	outputs->scene_layout =
		must(wlr_scene_attach_output_layout(server->scene.root, outputs->layout));
	outputs->published = must(wlr_output_layout_create(server->display));
	must(wlr_xdg_output_manager_v1_create(server->display, outputs->published));
	output_management_init(server);
	output_gamma_init(server);

	outputs->virtual_backend = virtual_backend_create(server->loop);
}

void outputs_finish(struct server *server) {
	wlr_backend_destroy(server->outputs.virtual_backend);
	headset_finish(server);
	wlr_allocator_destroy(server->outputs.virtual_allocator);
	wlr_allocator_destroy(server->outputs.allocator);
}
