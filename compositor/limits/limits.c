#include "limits/limits.h"

#include <string.h>

#include "limits/surfaces.h"
#include "limits/turns.h"
#include "server.h"

enum {
	MAX_REGION_RECTANGLES = 4096
};

struct limits {
	struct server *server;
	struct wl_protocol_logger *logger;
	struct turn turn;
	struct wl_listener client_created, new_surface, destroy;
};

static void count_region(struct wl_resource *resource) {
	struct holding *holding = holding_of(resource);
	int count = pixman_region32_n_rects(wlr_region_from_resource(resource));
	if (holding_set(holding, QUOTA_RECTANGLES, count) && count > MAX_REGION_RECTANGLES) {
		account_refuse(holding->account, "%d rectangles in one region", MAX_REGION_RECTANGLES);
	}
}

// wlroots has no signal for these requests, but a logger sees each just before it is handled.
static void inspect(void *data, enum wl_protocol_logger_type type,
	const struct wl_protocol_logger_message *message) {
	if (type != WL_PROTOCOL_LOGGER_REQUEST) {
		return;
	}
	struct limits *limits = data;
	struct wl_resource *resource = message->resource;
	turn_count(&limits->turn, wl_resource_get_client(resource));
	const char *interface = wl_resource_get_class(resource), *request = message->message->name;
	if (strcmp(interface, "wl_surface") == 0) {
		struct wlr_surface *surface = wlr_surface_from_resource(resource);
		damage_simplify(&surface->pending.surface_damage);
		damage_simplify(&surface->pending.buffer_damage);
	} else if (strcmp(interface, "wl_region") == 0) {
		count_region(resource);
	} else if (strcmp(request, "offer") == 0) { // of each kind of clipboard
		struct holding *holding = holding_of(resource);
		holding_set(holding, QUOTA_MIME_TYPES, holding->held[QUOTA_MIME_TYPES] + 1);
	}
}

static void handle_client_created(struct wl_listener *listener, void *data) {
	account_create(data);
}

static void handle_new_surface(struct wl_listener *listener, void *data) {
	struct limits *limits = wl_container_of(listener, limits, new_surface);
	surface_limits_watch(limits->server, &limits->turn, data);
}

static void handle_destroy(struct wl_listener *listener, void *data) {
	struct limits *limits = wl_container_of(listener, limits, destroy);
	wl_protocol_logger_destroy(limits->logger);
	turn_finish(&limits->turn);
	wl_list_remove(&limits->client_created.link);
	wl_list_remove(&limits->new_surface.link);
	wl_list_remove(&limits->destroy.link);
	free(limits);
}

void limits_init(struct server *server) {
	struct limits *limits = NEW(struct limits);
	limits->server = server;
	limits->turn.loop = server->loop;
	limits->logger = must(wl_display_add_protocol_logger(server->display, inspect, limits));
	limits->client_created.notify = handle_client_created;
	limits->new_surface.notify = handle_new_surface;
	limits->destroy.notify = handle_destroy;
	wl_display_add_client_created_listener(server->display, &limits->client_created);
	wl_signal_add(&server->compositor->events.destroy, &limits->destroy);
	wl_signal_add(&server->compositor->events.new_surface, &limits->new_surface);
}
