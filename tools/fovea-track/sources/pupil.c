// Pupil Core: Pupil Remote names a port, where Pupil Capture publishes the gaze on each surface.
#include "network.h"
#include "pupil_surface.h"
#include "source.h"
#include <glib.h>
#include <stdlib.h>
#include <zmq.h>

static const char topic_prefix[] = "surfaces.";
static const int64_t max_message = 1 << 20;

struct pupil {
	struct feed *feed;
	struct endpoint remote;
	void *context;
	char *topic; // of the surface in use; NULL until one is named or seen
	struct device_clock clock;
};

// NULL, after a message, if the host is no fit name.
static void *open_socket(const struct pupil *pupil, int type, int port) {
	const char *host = pupil->remote.host;
	int ipv6 = strchr(host, ':') != NULL;
	void *socket = zmq_socket(pupil->context, type);
	zmq_setsockopt(socket, ZMQ_LINGER, &(int){0}, sizeof(int));
	zmq_setsockopt(socket, ZMQ_IPV6, &ipv6, sizeof(ipv6));
	zmq_setsockopt(socket, ZMQ_MAXMSGSIZE, &max_message, sizeof(max_message));
	zmq_setsockopt(socket, ZMQ_RCVHWM, &(int){64}, sizeof(int));
	g_autofree char *address = g_strdup_printf(ipv6 ? "tcp://[%s]:%d" : "tcp://%s:%d", host, port);
	if (zmq_connect(socket, address) != 0) {
		feed_status(pupil->feed, "cannot connect to %s: %s", address, zmq_strerror(errno));
		g_clear_pointer(&socket, zmq_close);
	}
	return socket;
}

// ZeroMQ's descriptor only says that something may have changed; the socket has to be asked.
static bool await_message(struct feed *feed, void *socket, int64_t deadline) {
	int fd, events;
	zmq_getsockopt(socket, ZMQ_FD, &fd, &(size_t){sizeof(fd)});
	while (feed_running(feed) && clock_now() < deadline) {
		zmq_getsockopt(socket, ZMQ_EVENTS, &events, &(size_t){sizeof(events)});
		if (events & ZMQ_POLLIN) {
			feed_wait(feed, -1, 0, 0);
			return true;
		}
		feed_wait(feed, fd, POLLIN, RETRY_MS);
	}
	return false;
}

static int64_t silence_deadline(const struct pupil *pupil) {
	return clock_now() + pupil->remote.silence_ms * (NS_PER_SECOND / 1000);
}

// 0 without a fit answer. A new socket asks each time, since one that got none is stuck.
static int ask_port(const struct pupil *pupil, void *request) {
	char answer[8] = {0};
	guint64 port = 0;
	if (zmq_send(request, "SUB_PORT", strlen("SUB_PORT"), ZMQ_DONTWAIT) >= 0 &&
		await_message(pupil->feed, request, silence_deadline(pupil)) &&
		zmq_recv(request, answer, sizeof(answer) - 1, ZMQ_DONTWAIT) > 0) {
		g_ascii_string_to_unsigned(answer, 10, 1, 65535, &port, NULL);
	}
	return (int)port;
}

// Returns whether it was about the surface in use.
static bool take_message(struct pupil *pupil, void *subscription) {
	zmq_msg_t part;
	zmq_msg_init(&part);
	zmq_msg_recv(&part, subscription, ZMQ_DONTWAIT);
	g_autofree char *topic = g_strndup(zmq_msg_data(&part), zmq_msg_size(&part));
	if (pupil->topic == NULL && g_str_has_prefix(topic, topic_prefix)) {
		pupil->topic = g_strdup(topic);
	}
	bool ours = g_strcmp0(topic, pupil->topic) == 0;
	if (ours) {
		feed_status(pupil->feed, "receiving the gaze on '%.100s'", topic + strlen(topic_prefix));
	}
	if (!zmq_msg_more(&part)) {
		feed_drop(pupil->feed, "a message that is cut off, or holds no gaze");
	}
	for (int i = 1; zmq_msg_more(&part) && zmq_msg_recv(&part, subscription, 0) >= 0; i++) {
		if (i == 1 && ours) {
			pupil_take_surface(
				pupil->feed, &pupil->clock, zmq_msg_data(&part), zmq_msg_size(&part));
		}
	}
	zmq_msg_close(&part);
	return ours;
}

// Returns after a silence, since Pupil Capture has another port when it is started again.
static void subscribe(struct pupil *pupil, int port) {
	void *subscription = open_socket(pupil, ZMQ_SUB, port);
	zmq_setsockopt(subscription, ZMQ_SUBSCRIBE, topic_prefix, strlen(topic_prefix));
	feed_status(pupil->feed,
		"waiting for Pupil Capture to see %s%.100s: its Surface Tracker must be on, with the "
		"screen's markers in view",
		pupil->topic ? "the surface " : "a surface",
		pupil->topic ? pupil->topic + strlen(topic_prefix) : "");
	for (int64_t deadline = silence_deadline(pupil);
		await_message(pupil->feed, subscription, deadline);) {
		if (take_message(pupil, subscription)) {
			deadline = silence_deadline(pupil);
		}
	}
	zmq_close(subscription);
}

static int run(struct feed *feed, const struct options *options) {
	const char *surface = option_text(options, "surface", NULL);
	struct pupil pupil = {feed, endpoint_from(options, 50020, "Pupil Remote"), zmq_ctx_new(),
		.topic = surface ? g_strconcat(topic_prefix, surface, NULL) : NULL};
	int port = 0;
	for (void *request;
		feed_running(feed) && (request = open_socket(&pupil, ZMQ_REQ, pupil.remote.port));) {
		if (port == 0) {
			feed_status(feed, "waiting for %s at %s:%d", pupil.remote.peer, pupil.remote.host,
				pupil.remote.port);
		}
		port = ask_port(&pupil, request);
		zmq_close(request);
		if (port > 0) {
			subscribe(&pupil, port);
		} else {
			feed_wait(feed, -1, 0, RETRY_MS);
		}
	}
	zmq_ctx_term(pupil.context);
	g_free(pupil.topic);
	return feed_running(feed) ? EXIT_FAILURE : EXIT_SUCCESS;
}

const struct source pupil_source = {
	.name = "pupil",
	.summary = "Pupil Core's gaze on a surface",
	.options =
		(const struct option_spec[]){
			{"host", "HOST", "where Pupil Capture runs (127.0.0.1)"},
			{"port", "N", "Pupil Remote's port (50020)"},
			{"surface", "NAME", "the surface that is the screen (the first that is seen)"},
			{"timeout", "SECONDS", "the silence after which to connect again (3)"},
			{0},
		},
	.run = run,
};
