#include "clock.h"
#include <math.h>
#include <time.h>

// Clocks are taken to drift apart by no more than this.
static const double drift = 0.001;

int64_t clock_now(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

int64_t device_clock_time(struct device_clock *clock, double seconds) {
	if (!isfinite(seconds)) {
		return 0;
	}
	int64_t now_ns = clock_now();
	double now = (double)now_ns / NS_PER_SECOND;
	clock->offset += drift * (now - clock->checked);
	clock->checked = now;
	double age = now - seconds - clock->offset;
	// Much later than any before it: the tracker's clock has been set back.
	if (age < 0 || age > 0.5) {
		clock->offset = now - seconds;
		age = 0;
	}
	return now_ns - (int64_t)(age * NS_PER_SECOND);
}
