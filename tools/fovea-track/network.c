#include "network.h"
#include <err.h>
#include <errno.h>
#include <math.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
	MAX_DATAGRAM = 65536,
	// So that the newest of a backlog is the one to be sent, and a flood does not starve the rest.
	DATAGRAMS_AT_ONCE = 256
};

struct endpoint endpoint_from(const struct options *options, int default_port, const char *peer) {
	double port = option_number(options, "port", default_port, 0, 65535);
	if (port != floor(port)) {
		errx(EXIT_USAGE, "--port is a whole number, not %g", port);
	}
	return (struct endpoint){option_text(options, "host", "127.0.0.1"), (int)port, peer,
		(int)(1000 * option_number(options, "timeout", 3, 0.1, 3600))};
}

// These return 0 or an errno.
static int connect_to(struct feed *feed, int fd, const struct addrinfo *address, int timeout_ms) {
	if (connect(fd, address->ai_addr, address->ai_addrlen) != 0 && errno != EINPROGRESS) {
		return errno;
	}
	int error = ETIMEDOUT;
	if (feed_wait(feed, fd, POLLOUT, timeout_ms)) {
		getsockopt(fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof(error)});
	}
	return error;
}

static int bind_to(int fd, const struct addrinfo *address) {
	return bind(fd, address->ai_addr, address->ai_addrlen) == 0 ? 0 : errno;
}

// Connects a stream, or binds a datagram socket. On failure returns -1 and sets `cause`.
static int try_socket(
	struct feed *feed, const struct endpoint *endpoint, int type, const char **cause) {
	char port[8];
	snprintf(port, sizeof(port), "%d", endpoint->port);
	struct addrinfo *addresses;
	int status =
		getaddrinfo(endpoint->host, port, &(struct addrinfo){.ai_socktype = type}, &addresses);
	if (status != 0) {
		*cause = gai_strerror(status);
		return -1;
	}
	int fd = -1;
	for (const struct addrinfo *address = addresses; address && fd < 0;
		address = address->ai_next) {
		fd = socket(address->ai_family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
		if (fd < 0) {
			*cause = strerror(errno);
			continue;
		}
		int error = type == SOCK_STREAM ? connect_to(feed, fd, address, endpoint->silence_ms)
										: bind_to(fd, address);
		if (error) {
			*cause = strerror(error);
			close(fd);
			fd = -1;
		}
	}
	freeaddrinfo(addresses);
	return fd;
}

static int open_socket(struct feed *feed, const struct endpoint *endpoint, int type) {
	while (feed_running(feed)) {
		const char *cause = "no address";
		int fd = try_socket(feed, endpoint, type, &cause);
		if (fd >= 0) {
			return fd;
		}
		feed_status(feed, "waiting %s %s at %s:%d: %s",
			type == SOCK_STREAM ? "for" : "to listen for", endpoint->peer, endpoint->host,
			endpoint->port, cause);
		feed_wait(feed, -1, 0, RETRY_MS);
	}
	return -1;
}

int network_connect(struct feed *feed, const struct endpoint *endpoint) {
	return open_socket(feed, endpoint, SOCK_STREAM);
}

// For port 0, the system chooses.
static int bound_port(int fd) {
	union {
		struct sockaddr any;
		struct sockaddr_in ipv4;
		struct sockaddr_in6 ipv6;
	} address = {.ipv6 = {0}};
	getsockname(fd, &address.any, &(socklen_t){sizeof(address)});
	return ntohs(address.any.sa_family == AF_INET ? address.ipv4.sin_port : address.ipv6.sin6_port);
}

void network_listen(
	struct feed *feed, struct endpoint endpoint, datagram_handler *handler, void *data) {
	int fd = open_socket(feed, &endpoint, SOCK_DGRAM);
	if (fd < 0) {
		return;
	}
	while (feed_running(feed)) {
		feed_status(feed, "waiting for %s to send to UDP %s:%d", endpoint.peer, endpoint.host,
			bound_port(fd));
		if (feed_wait(feed, fd, POLLIN, -1)) {
			feed_status(feed, "receiving from %s", endpoint.peer);
		}
		while (feed_wait(feed, fd, POLLIN, endpoint.silence_ms)) {
			_Alignas(double) char bytes[MAX_DATAGRAM];
			ssize_t size;
			for (int i = 0;
				i < DATAGRAMS_AT_ONCE && (size = recv(fd, bytes, sizeof(bytes), 0)) >= 0; i++) {
				handler(data, bytes, size);
			}
		}
	}
	close(fd);
}
