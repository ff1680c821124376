// Holds a surface's commit back until the client's GPU has drawn its buffer. Meanwhile the surface
// shows its last one, and the desktop goes on.
#include "wlr/dmabuf.h"
#include "wlr/renderer.h"
#include <stdlib.h>
#include <wlr/types/wlr_compositor.h>

// Each takes a descriptor. Commits past these are only kept in order.
enum {
	MAX_WAITS = 8
};

struct wait {
	struct wlr_surface *surface;
	struct wl_event_source *source; // NULL while the slot is free
	uint32_t lock;
};

struct surface_watch {
	struct wlr_surface *surface;
	struct wait waits[MAX_WAITS];
	struct wl_listener client_commit;
	struct wl_listener destroy;
};

struct compositor_watch {
	struct wl_listener new_surface;
	struct wl_listener destroy;
};

static int handle_ready(int fd, uint32_t mask, void *data) {
	struct wait *wait = data;
	wl_event_source_remove(wait->source);
	wait->source = NULL;
	wlr_surface_unlock_cached(wait->surface, wait->lock);
	return 0;
}

static void handle_client_commit(struct wl_listener *listener, void *data) {
	struct surface_watch *watch = wl_container_of(listener, watch, client_commit);
	struct wlr_surface *surface = watch->surface;
	struct wlr_dmabuf_attributes dmabuf;
	if (surface->pending.buffer == NULL ||
		!wlr_buffer_get_dmabuf(surface->pending.buffer, &dmabuf) ||
		dmabuf_is_ready(dmabuf.fd[0], false, 0)) {
		return;
	}
	struct wl_event_loop *loop =
		wl_display_get_event_loop(wl_client_get_display(wl_resource_get_client(surface->resource)));
	for (struct wait *wait = watch->waits; wait < watch->waits + MAX_WAITS; wait++) {
		if (wait->source == NULL) {
			wait->surface = surface;
			wait->source =
				wl_event_loop_add_fd(loop, dmabuf.fd[0], WL_EVENT_READABLE, handle_ready, wait);
			wait->lock = wait->source ? wlr_surface_lock_pending(surface) : 0;
			return;
		}
	}
}

static void handle_surface_destroy(struct wl_listener *listener, void *data) {
	struct surface_watch *watch = wl_container_of(listener, watch, destroy);
	for (int i = 0; i < MAX_WAITS; i++) {
		if (watch->waits[i].source) {
			wl_event_source_remove(watch->waits[i].source);
		}
	}
	wl_list_remove(&watch->client_commit.link);
	wl_list_remove(&watch->destroy.link);
	free(watch);
}

static void handle_new_surface(struct wl_listener *listener, void *data) {
	struct surface_watch *watch = calloc(1, sizeof(*watch));
	if (watch) {
		watch->surface = data;
		listen_to(
			&watch->surface->events.client_commit, &watch->client_commit, handle_client_commit);
		listen_to(&watch->surface->events.destroy, &watch->destroy, handle_surface_destroy);
	}
}

static void handle_compositor_destroy(struct wl_listener *listener, void *data) {
	struct compositor_watch *watch = wl_container_of(listener, watch, destroy);
	wl_list_remove(&watch->new_surface.link);
	wl_list_remove(&watch->destroy.link);
	free(watch);
}

void fovea_set_compositor(struct wlr_renderer *renderer, struct wlr_compositor *compositor) {
	struct compositor_watch *watch =
		renderer_from(renderer)->render_node >= 0 ? malloc(sizeof(*watch)) : NULL;
	if (watch) {
		listen_to(&compositor->events.new_surface, &watch->new_surface, handle_new_surface);
		listen_to(&compositor->events.destroy, &watch->destroy, handle_compositor_destroy);
	}
}
