// How the tools reach the compositor. These exit with a message on any failure.
#ifndef COMMON_DISPLAY_H
#define COMMON_DISPLAY_H

#include <wayland-client.h>

// How the protocols send a fraction of 1.
enum {
	MILLION = 1000000
};

typedef void display_global_handler(void *data, struct wl_registry *registry, uint32_t name,
	const char *interface, uint32_t version);

// Connects, and calls `handler` for each global that there is now.
struct wl_display *display_open(display_global_handler *handler, void *data);
// Exits unless one of fovea's own globals has been bound.
void display_require(const void *proxy, const char *what);

#endif
