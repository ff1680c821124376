// Reads a table of samples: fovea-track's own, or another program's as the options describe it.
#ifndef FOVEA_TRACK_RECORDING_H
#define FOVEA_TRACK_RECORDING_H

#include "feed.h"
#include <glib.h>

// Of struct sample, not empty, in order, with times from 0. On a fault it is NULL, and `error` is
// a message that begins with `path`, to be freed.
GArray *recording_parse(const char *path, const char *text, size_t length,
	const struct options *options, struct feed *feed, char **error);

#endif
