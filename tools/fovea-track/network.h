// Sockets for the sources, at the --host and --port that the user gives.
#ifndef FOVEA_TRACK_NETWORK_H
#define FOVEA_TRACK_NETWORK_H

#include "feed.h"
#include <stddef.h>

// Between two attempts.
enum {
	RETRY_MS = 500
};

struct endpoint {
	const char *host;
	int port;
	const char *peer; // the program at the other end, as messages name it
	int silence_ms; // after which it counts as gone
};

// The host is loopback unless --host says otherwise. --timeout sets the silence.
struct endpoint endpoint_from(const struct options *options, int default_port, const char *peer);

// Tries until it has a TCP connection, which does not block. -1 once the feed has stopped.
int network_connect(struct feed *feed, const struct endpoint *endpoint);

typedef void datagram_handler(void *data, void *bytes, size_t size);
// Receives UDP until the feed stops.
void network_listen(
	struct feed *feed, struct endpoint endpoint, datagram_handler *handler, void *data);

#endif
