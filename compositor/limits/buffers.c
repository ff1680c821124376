#include "limits/buffers.h"

#include <poll.h>
#include <string.h>

enum {
	LONGEST_MESSAGE_BYTES = 1 << 16,
	BACKLOG_BYTES = 1 << 20,
	// A socket that polls as writable has three quarters of its room left, enough for these.
	EVENTS_PER_POLL = 64,
	SHORT_EVENT_BYTES = 256,
};

static bool is_ready(struct wl_client *client, short event) {
	struct pollfd socket = {.fd = wl_client_get_fd(client), .events = event};
	return poll(&socket, 1, 0) > 0 && socket.revents & event;
}

static void resize(struct connection_buffers *buffers, struct wl_client *client, size_t size) {
	buffers->enlarged_to = size;
	wl_client_set_max_buffer_size(client, size); // 0 gives the default
}

static size_t variable_bytes(const struct wl_protocol_logger_message *message) {
	size_t bytes = 0;
	const union wl_argument *argument = message->arguments;
	for (const char *type = message->message->signature; *type; type++) {
		if (*type == 's' && argument->s) {
			bytes += strlen(argument->s);
		} else if (*type == 'a' && argument->a) {
			bytes += argument->a->size;
		}
		argument += *type >= 'a'; // versions and question marks stand for no argument
	}
	return bytes;
}

void buffers_note_message(struct connection_buffers *buffers, enum wl_protocol_logger_type type,
	const struct wl_protocol_logger_message *message) {
	struct wl_client *client = wl_resource_get_client(message->resource);
	if (type == WL_PROTOCOL_LOGGER_REQUEST) {
		buffers->served = true;
	} else if (buffers->enlarged_to < BACKLOG_BYTES &&
		(variable_bytes(message) > SHORT_EVENT_BYTES ||
			(++buffers->events % EVENTS_PER_POLL == 0 && !is_ready(client, POLLOUT)))) {
		resize(buffers, client, BACKLOG_BYTES);
	}
}

static bool has_backlog(struct wl_client *client) {
	wl_client_flush(client);
	return !is_ready(client, POLLOUT);
}

void buffers_check(struct connection_buffers *buffers, struct wl_client *client) {
	// libwayland reads no further once the start of one request fills the buffer.
	bool input_waits = !buffers->served && is_ready(client, POLLIN);
	if (input_waits && buffers->input_waited && !buffers->enlarged_to) {
		resize(buffers, client, LONGEST_MESSAGE_BYTES);
	} else if (buffers->enlarged_to && buffers->served && !has_backlog(client)) {
		resize(buffers, client, 0);
	}
	buffers->input_waited = input_waits;
	buffers->served = false;
}
