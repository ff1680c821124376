#include "util.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

struct listener {
	struct wl_listener base;
	struct wl_list link; // listeners.all
	signal_handler *handler;
	void *owner;
};

static void dispatch(struct wl_listener *base, void *data) {
	struct listener *listener = wl_container_of(base, listener, base);
	listener->handler(listener->owner, data);
}

void listeners_init(struct listeners *listeners, void *owner) {
	listeners->owner = owner;
	wl_list_init(&listeners->all);
}

void listeners_add(struct listeners *listeners, struct wl_signal *signal, signal_handler *handler) {
	struct listener *listener = NEW(struct listener);
	listener->base.notify = dispatch;
	listener->handler = handler;
	listener->owner = listeners->owner;
	wl_signal_add(signal, &listener->base);
	wl_list_insert(&listeners->all, &listener->link);
}

void listeners_clear(struct listeners *listeners) {
	struct listener *listener, *next;
	wl_list_for_each_safe(listener, next, &listeners->all, link) {
		wl_list_remove(&listener->base.link);
		free(listener);
	}
	wl_list_init(&listeners->all);
}

void *must(void *pointer) {
	if (!pointer) {
		fputs("fovea: out of memory\n", stderr);
		abort();
	}
	return pointer;
}

void append(char *text, size_t size, const char *format, ...) {
	size_t length = strlen(text);
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text + length, size - length, format, arguments);
	va_end(arguments);
}

uint32_t now_msec(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint32_t)(now.tv_sec * 1000 + now.tv_nsec / 1000000);
}
