// Passes touchpad gestures on to the client under the pointer.
#include <wlr/types/wlr_pointer_gestures_v1.h>

#include "input/seat.h"

// Defines handle_NAME, which sends the event's time and the given members.
#define FORWARD(name, ...) \
	static void handle_##name(struct wl_listener *listener, void *data) { \
		struct seat *seat = wl_container_of(listener, seat, gestures.name); \
		const struct wlr_pointer_##name##_event *event = data; \
		idle_notify_activity(seat); \
		wlr_pointer_gestures_v1_send_##name( \
			seat->gestures.manager, seat->wlr, event->time_msec, __VA_ARGS__); \
	}

FORWARD(swipe_begin, event->fingers)
FORWARD(swipe_update, event->dx, event->dy)
FORWARD(swipe_end, event->cancelled)
FORWARD(pinch_begin, event->fingers)
FORWARD(pinch_update, event->dx, event->dy, event->scale, event->rotation)
FORWARD(pinch_end, event->cancelled)
FORWARD(hold_begin, event->fingers)
FORWARD(hold_end, event->cancelled)

void gestures_init(struct seat *seat) {
	struct wlr_cursor *cursor = seat->cursor;
	seat->gestures.manager = must(wlr_pointer_gestures_v1_create(seat->core->display));
	add_listener(&cursor->events.swipe_begin, &seat->gestures.swipe_begin, handle_swipe_begin);
	add_listener(&cursor->events.swipe_update, &seat->gestures.swipe_update, handle_swipe_update);
	add_listener(&cursor->events.swipe_end, &seat->gestures.swipe_end, handle_swipe_end);
	add_listener(&cursor->events.pinch_begin, &seat->gestures.pinch_begin, handle_pinch_begin);
	add_listener(&cursor->events.pinch_update, &seat->gestures.pinch_update, handle_pinch_update);
	add_listener(&cursor->events.pinch_end, &seat->gestures.pinch_end, handle_pinch_end);
	add_listener(&cursor->events.hold_begin, &seat->gestures.hold_begin, handle_hold_begin);
	add_listener(&cursor->events.hold_end, &seat->gestures.hold_end, handle_hold_end);
}

void gestures_finish(struct seat *seat) {
	wl_list_remove(&seat->gestures.swipe_begin.link);
	wl_list_remove(&seat->gestures.swipe_update.link);
	wl_list_remove(&seat->gestures.swipe_end.link);
	wl_list_remove(&seat->gestures.pinch_begin.link);
	wl_list_remove(&seat->gestures.pinch_update.link);
	wl_list_remove(&seat->gestures.pinch_end.link);
	wl_list_remove(&seat->gestures.hold_begin.link);
	wl_list_remove(&seat->gestures.hold_end.link);
}
