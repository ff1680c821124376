// libwayland has one size for a connection's input and output buffers. A small one keeps the
// client's turns short. A large one is needed to hold events for a client that has stalled, and
// for long messages. So it is small until one of those happens.
#ifndef COMPOSITOR_LIMITS_BUFFERS_H
#define COMPOSITOR_LIMITS_BUFFERS_H

#include <stdbool.h>
#include <wayland-server-core.h>

struct connection_buffers {
	size_t enlarged_to; // 0 while they have libwayland's own size
	unsigned events;
	bool served; // a request has been handled since the last check
	bool input_waited; // at the last check
};

// Call before each event is sent and each request is handled.
void buffers_note_message(struct connection_buffers *buffers, enum wl_protocol_logger_type type,
	const struct wl_protocol_logger_message *message);
// Call now and then, between dispatches.
void buffers_check(struct connection_buffers *buffers, struct wl_client *client);

#endif
