#include "limits/limits.h"

#include <string.h>

#include "limits/descriptors.h"
#include "limits/surfaces.h"
#include "limits/turns.h"
#include "scene/scene.h"

enum {
	MAX_REGION_RECTANGLES = 4096,
	DISPATCHES_PER_CHECK = 64
};

struct limits {
	struct scene *scene;
	struct wl_protocol_logger *logger;
	struct turn turn;
	struct descriptors descriptors;
	struct wl_event_source *after_dispatch;
	unsigned dispatches;
	struct wl_listener client_created, new_surface, destroy;
};

static void count_region(struct wl_resource *resource) {
	struct usage *usage = usage_of(resource);
	int count = pixman_region32_n_rects(wlr_region_from_resource(resource));
	if (usage_set(usage, QUOTA_RECTANGLES, count) && count > MAX_REGION_RECTANGLES) {
		account_refuse(usage->account, "%d rectangles in one region", MAX_REGION_RECTANGLES);
	}
}

// wlroots has no signal for these requests, but a logger sees each just before it is handled.
static void inspect_request(
	struct limits *limits, const struct wl_protocol_logger_message *message) {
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
		struct usage *usage = usage_of(resource);
		usage_set(usage, QUOTA_MIME_TYPES, usage->used[QUOTA_MIME_TYPES] + 1);
	}
}

static void inspect(void *data, enum wl_protocol_logger_type type,
	const struct wl_protocol_logger_message *message) {
	struct account *account = account_of(wl_resource_get_client(message->resource));
	if (account) {
		buffers_note_message(&account->buffers, type, message);
	}
	if (type == WL_PROTOCOL_LOGGER_REQUEST) {
		inspect_request(data, message);
	}
}

// A socket that libwayland can neither accept nor read stays readable, so the loop would spin.
static int check_for_spin(void *data) {
	struct limits *limits = data;
	if (++limits->dispatches % DISPATCHES_PER_CHECK == 0) {
		descriptors_check(&limits->descriptors);
		struct wl_client *client;
		wl_client_for_each(client, wl_display_get_client_list(limits->scene->core->display)) {
			buffers_check(&account_of(client)->buffers, client);
		}
	}
	return 0;
}

static void handle_client_created(struct wl_listener *listener, void *data) {
	struct limits *limits = wl_container_of(listener, limits, client_created);
	struct account *account = account_create(data);
	if (!descriptors_admit_client(&limits->descriptors)) {
		account_disconnect(account, "fovea is out of file descriptors");
	}
}

static void handle_new_surface(struct wl_listener *listener, void *data) {
	struct limits *limits = wl_container_of(listener, limits, new_surface);
	surface_limits_watch(limits->scene, &limits->turn, data);
}

static void handle_destroy(struct wl_listener *listener, void *data) {
	struct limits *limits = wl_container_of(listener, limits, destroy);
	wl_protocol_logger_destroy(limits->logger);
	turn_finish(&limits->turn);
	descriptors_finish(&limits->descriptors);
	wl_event_source_remove(limits->after_dispatch);
	wl_list_remove(&limits->client_created.link);
	wl_list_remove(&limits->new_surface.link);
	wl_list_remove(&limits->destroy.link);
	free(limits);
}

void limits_init(struct scene *scene) {
	struct limits *limits = NEW(struct limits);
	limits->scene = scene;
	limits->turn.loop = scene->core->loop;
	descriptors_init(&limits->descriptors);
	limits->after_dispatch =
		must(wl_event_loop_add_timer(scene->core->loop, check_for_spin, limits));
	wl_event_source_check(limits->after_dispatch);
	limits->logger = must(wl_display_add_protocol_logger(scene->core->display, inspect, limits));
	limits->client_created.notify = handle_client_created;
	wl_display_add_client_created_listener(scene->core->display, &limits->client_created);
	add_listener(&scene->core->compositor->events.destroy, &limits->destroy, handle_destroy);
	add_listener(
		&scene->core->compositor->events.new_surface, &limits->new_surface, handle_new_surface);
}
