// Passes touchpad gestures on to the client under the pointer.
#include <wlr/types/wlr_pointer_gestures_v1.h>

#include "server.h"

// Defines handle_NAME, which sends the event's time and the given members.
#define FORWARD(name, ...) \
	static void handle_##name(void *owner, void *data) { \
		struct seat *seat = &((struct server *)owner)->seat; \
		const struct wlr_pointer_##name##_event *event = data; \
		idle_notify_activity(seat); \
		wlr_pointer_gestures_v1_send_##name( \
			seat->gestures, seat->wlr, event->time_msec, __VA_ARGS__); \
	}

FORWARD(swipe_begin, event->fingers)
FORWARD(swipe_update, event->dx, event->dy)
FORWARD(swipe_end, event->cancelled)
FORWARD(pinch_begin, event->fingers)
FORWARD(pinch_update, event->dx, event->dy, event->scale, event->rotation)
FORWARD(pinch_end, event->cancelled)
FORWARD(hold_begin, event->fingers)
FORWARD(hold_end, event->cancelled)

void gestures_init(struct server *server) {
	struct wlr_cursor *cursor = server->seat.cursor;
	server->seat.gestures = must(wlr_pointer_gestures_v1_create(server->display));
	listeners_add(&server->listeners, &cursor->events.swipe_begin, handle_swipe_begin);
	listeners_add(&server->listeners, &cursor->events.swipe_update, handle_swipe_update);
	listeners_add(&server->listeners, &cursor->events.swipe_end, handle_swipe_end);
	listeners_add(&server->listeners, &cursor->events.pinch_begin, handle_pinch_begin);
	listeners_add(&server->listeners, &cursor->events.pinch_update, handle_pinch_update);
	listeners_add(&server->listeners, &cursor->events.pinch_end, handle_pinch_end);
	listeners_add(&server->listeners, &cursor->events.hold_begin, handle_hold_begin);
	listeners_add(&server->listeners, &cursor->events.hold_end, handle_hold_end);
}
