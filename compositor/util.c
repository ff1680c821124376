#include "util.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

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
