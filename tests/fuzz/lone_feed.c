#include "lone_feed.h"
#include "source.h"
#include "target.h"
#include <glib.h>

const struct source *const sources[] = {NULL};

bool feed_running(const struct feed *feed) {
	return true;
}

bool feed_wait(struct feed *feed, int fd, short events, int timeout_ms) {
	return fd >= 0;
}

void feed_sleep_until(struct feed *feed, int64_t time) {
}

void feed_sample(struct feed *feed, struct sample sample) {
	expect(sample.kind < SAMPLE_KINDS);
	feed->samples += sample_fault(&sample) == NULL;
}

void feed_drop(struct feed *feed, const char *cause) {
	expect(*cause);
}

void feed_status(struct feed *feed, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	g_free(g_strdup_vprintf(format, arguments));
	va_end(arguments);
}
