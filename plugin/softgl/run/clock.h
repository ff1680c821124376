#ifndef SOFTGL_RUN_CLOCK_H
#define SOFTGL_RUN_CLOCK_H

#include <stdint.h>
#include <time.h>

#define NS_PER_MS ((int64_t)1000000)

static inline int64_t ns_of(const struct timespec *time) {
	return time->tv_sec * INT64_C(1000000000) + time->tv_nsec;
}

static inline int64_t now_ns(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return ns_of(&now);
}

static inline struct timespec seconds_from_now(clockid_t clock, int seconds) {
	struct timespec time;
	clock_gettime(clock, &time);
	time.tv_sec += seconds;
	return time;
}

#endif
