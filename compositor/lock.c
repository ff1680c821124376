#include "lock.h"

#include <wlr/backend/session.h>
#include <wlr/render/swapchain.h>
#include <wlr/render/wlr_renderer.h>
#include <wlr/types/wlr_session_lock_v1.h>

#include "server.h"

struct lock_surface {
	struct server *server;
	struct wl_list link; // lock.surfaces
	struct wlr_session_lock_surface_v1 *wlr;
	struct wlr_scene_tree *tree;
	int width, height; // as last configured
	struct listeners listeners;
};

static void fit_surface(struct lock_surface *surface) {
	struct output *output = surface->wlr->output->data;
	bool shown = output && output_is_active(output);
	wlr_scene_node_set_enabled(&surface->tree->node, shown);
	if (!shown && (!output || output->role != OUTPUT_PANEL)) {
		return;
	}
	// A headset's panel shows the screens' locks, but a locker may wait for every size.
	int width = shown ? output->box.width : 1, height = shown ? output->box.height : 1;
	wlr_scene_node_set_position(&surface->tree->node, output->box.x, output->box.y);
	if (surface->width != width || surface->height != height) {
		surface->width = width;
		surface->height = height;
		output_announce_scale(output, surface->wlr->surface);
		wlr_session_lock_surface_v1_configure(surface->wlr, surface->width, surface->height);
	}
}

void lock_arrange(struct server *server) {
	struct lock_surface *surface;
	wl_list_for_each(surface, &server->lock.surfaces, link) {
		fit_surface(surface);
	}
	lock_confirm(server);
}

struct wlr_surface *lock_focus(struct server *server) {
	struct lock_surface *surface;
	struct wlr_surface *best = NULL;
	struct output *current = outputs_current(server);
	wl_list_for_each(surface, &server->lock.surfaces, link) {
		if (surface->wlr->surface->mapped && surface->tree->node.enabled &&
			(!best || surface->wlr->output->data == current)) {
			best = surface->wlr->surface;
		}
	}
	return best;
}

static bool on_screen(const struct server *server) {
	return !server->session || server->session->active;
}

void lock_confirm(struct server *server) {
	struct lock *lock = &server->lock;
	if (!lock->locker || lock->confirmed) {
		return;
	}

	struct output *output;
	wl_list_for_each(output, &server->outputs.all, link) {
		if (on_screen(server) && output_is_monitor(output) && output->wlr->enabled &&
			output->visibility != DESKTOP_HIDDEN) {
			return;
		}
	}
	if (!headset_shows_lock(server)) {
		return;
	}
	lock->confirmed = true;
	wlr_session_lock_v1_send_locked(lock->locker);
}

static void handle_surface_map(void *owner, void *data) {
	struct lock_surface *surface = owner;
	focus_update(surface->server);
}

static void handle_surface_destroy(void *owner, void *data) {
	struct lock_surface *surface = owner;
	listeners_clear(&surface->listeners);
	wl_list_remove(&surface->link);
	wlr_scene_node_destroy(&surface->tree->node);
	focus_update(surface->server);
	free(surface);
}

static void handle_new_surface(void *owner, void *data) {
	struct server *server = owner;
	struct lock_surface *surface = NEW(struct lock_surface);
	surface->server = server;
	surface->wlr = data;
	surface->tree = must(wlr_scene_tree_create(server->scene.locked));
	must(wlr_scene_subsurface_tree_create(surface->tree, surface->wlr->surface));
	wl_list_insert(&server->lock.surfaces, &surface->link);
	listeners_init(&surface->listeners, surface);
	listeners_add(&surface->listeners, &surface->wlr->surface->events.map, handle_surface_map);
	listeners_add(&surface->listeners, &surface->wlr->events.destroy, handle_surface_destroy);
	fit_surface(surface);
}

// Nothing is drawn while another terminal has the screen, and on the return wlroots shows the
// last frame again before we can replace it.
static void wipe_frames(struct server *server, struct output *output) {
	for (size_t i = 0; i < WLR_SWAPCHAIN_CAP; i++) {
		struct wlr_buffer *buffer = output->wlr->swapchain->slots[i].buffer;
		if (buffer) {
			struct wlr_render_pass *pass =
				must(wlr_renderer_begin_buffer_pass(server->renderer, buffer, NULL));
			wlr_render_pass_add_rect(pass, &(struct wlr_render_rect_options){.color.a = 1});
			wlr_render_pass_submit(pass);
		}
	}
	if (output->scene_output) {
		wlr_damage_ring_add_whole(&output->scene_output->damage_ring);
	}
}

static void set_locked(struct server *server, bool locked) {
	server->lock.locked = locked;
	wlr_scene_node_set_enabled(&server->scene.unlocked->node, !locked);
	wlr_scene_node_set_enabled(&server->scene.drag_icons->node, !locked);
	wlr_scene_node_set_enabled(&server->scene.locked->node, locked);
	switcher_cancel(server);
	quit_dialog_close(server);
	seat_cancel_grabs(server);
	focus_update(server);
	scene_notify_change(server);
}

static void handle_unlock(void *owner, void *data) {
	set_locked(owner, false);
}

static void handle_locker_destroy(void *owner, void *data) {
	struct server *server = owner;
	listeners_clear(&server->lock.listeners);
	server->lock.locker = NULL;
	backdrops_update(server);
}

static void handle_new_lock(void *owner, void *data) {
	struct server *server = owner;
	struct lock *lock = &server->lock;
	struct wlr_session_lock_v1 *locker = data;
	if (lock->locker) {
		wlr_session_lock_v1_destroy(locker);
		return;
	}
	lock->locker = locker;
	lock->confirmed = false;
	listeners_add(&lock->listeners, &locker->events.new_surface, handle_new_surface);
	listeners_add(&lock->listeners, &locker->events.unlock, handle_unlock);
	listeners_add(&lock->listeners, &locker->events.destroy, handle_locker_destroy);
	set_locked(server, true);
	fovea_discard_frames(server->renderer);
	struct output *output;
	wl_list_for_each(output, &server->outputs.all, link) {
		if (!on_screen(server) && output_is_in_use(output) && output->wlr->swapchain) {
			wipe_frames(server, output);
		}
	}
	backdrops_update(server);
	lock_confirm(server);
}

void lock_init(struct server *server) {
	wl_list_init(&server->lock.surfaces);
	listeners_init(&server->lock.listeners, server);
	struct wlr_session_lock_manager_v1 *manager =
		must(wlr_session_lock_manager_v1_create(server->display));
	listeners_add(&server->listeners, &manager->events.new_lock, handle_new_lock);
}
