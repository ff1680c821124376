// A kind of tracker. Each has a file in sources/, and a row in sources.c.
#ifndef FOVEA_TRACK_SOURCE_H
#define FOVEA_TRACK_SOURCE_H

#include "feed.h"
#include "options.h"

struct source {
	const char *name, *summary;
	const char *operand; // "FILE" or the like if it takes one, or NULL
	const struct option_spec *options; // its own, ended by a zeroed one; may be NULL
	// Loops on feed_wait() while feed_running(), and reconnects by itself. Returns the exit status.
	int (*run)(struct feed *feed, const struct options *options);
};

// Ended by NULL. One that was left out of the build has no `run`.
extern const struct source *const sources[];

#endif
