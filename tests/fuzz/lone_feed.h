// A feed with no compositor behind it, which never waits.
#ifndef TESTS_FUZZ_LONE_FEED_H
#define TESTS_FUZZ_LONE_FEED_H

#include "feed.h"

struct feed {
	int samples; // that had no fault
};

#endif
