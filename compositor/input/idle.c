// Tells clients such as swayidle when the user is away. A visible window may hold that off.
#include <wlr/types/wlr_idle_inhibit_v1.h>
#include <wlr/types/wlr_idle_notify_v1.h>

#include "server.h"

struct inhibitor {
	struct server *server;
	struct listeners listeners;
};

void idle_notify_activity(struct seat *seat) {
	wlr_idle_notifier_v1_notify_activity(seat->idle_notifier, seat->wlr);
}

static void handle_scene_changed(void *owner, void *data) {
	struct server *server = owner;
	bool inhibited = false;
	struct wlr_idle_inhibitor_v1 *inhibitor;
	wl_list_for_each(inhibitor, &server->seat.idle_inhibitors->inhibitors, link) {
		struct wlr_box box;
		inhibited = inhibited || scene_locate(&server->scene, inhibitor->surface, &box);
	}
	wlr_idle_notifier_v1_set_inhibited(server->seat.idle_notifier, inhibited);
}

static void handle_inhibitor_destroy(void *owner, void *data) {
	struct inhibitor *inhibitor = owner;
	scene_notify_change(inhibitor->server);
	listeners_clear(&inhibitor->listeners);
	free(inhibitor);
}

static void handle_new_inhibitor(void *server, void *data) {
	struct wlr_idle_inhibitor_v1 *wlr = data;
	struct inhibitor *inhibitor = NEW(struct inhibitor);
	inhibitor->server = server;
	listeners_init(&inhibitor->listeners, inhibitor);
	listeners_add(&inhibitor->listeners, &wlr->events.destroy, handle_inhibitor_destroy);
	scene_notify_change(server);
}

void idle_init(struct server *server) {
	struct seat *seat = &server->seat;
	seat->idle_notifier = must(wlr_idle_notifier_v1_create(server->display));
	seat->idle_inhibitors = must(wlr_idle_inhibit_v1_create(server->display));
	listeners_add(
		&server->listeners, &seat->idle_inhibitors->events.new_inhibitor, handle_new_inhibitor);
	listeners_add(&server->listeners, &server->scene.changed, handle_scene_changed);
}
