// Listeners, allocation and errors, as every part of the compositor uses them.
#ifndef COMPOSITOR_UTIL_H
#define COMPOSITOR_UTIL_H

#include <fovea.h>
#include <stdlib.h>
#include <wayland-server-core.h>

#include "settings/error.h"

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define NEW(type) ((type *)must(calloc(1, sizeof(type))))

static inline void add_listener(
	struct wl_signal *signal, struct wl_listener *listener, wl_notify_func_t notify) {
	listener->notify = notify;
	wl_signal_add(signal, listener);
}

// For calls that fail only when memory runs out, which ends the process.
__attribute__((returns_nonnull)) void *must(void *pointer);

// Adds to a string, as far as it has room.
__attribute__((format(printf, 3, 4))) void append(char *text, size_t size, const char *format, ...);

// Milliseconds on the clock that input events use.
uint32_t now_msec(void);

static inline int min_int(int a, int b) {
	return a < b ? a : b;
}

static inline int max_int(int a, int b) {
	return a > b ? a : b;
}

// `low` wins where the range is empty.
static inline int clamp_int(int value, int low, int high) {
	return max_int(low, min_int(value, high));
}

#endif
