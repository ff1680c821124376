// Cuts a stream into lines, wherever its reads happen to end.
#ifndef FOVEA_TRACK_LINES_H
#define FOVEA_TRACK_LINES_H

#include "feed.h"
#include <stddef.h>

// `line` is not empty, and is terminated.
typedef void line_handler(void *data, const char *line, size_t length);

// Reads `fd` to its end, or until the feed stops. Returns false if nothing came for `timeout_ms`,
// which may be -1. Lines over 16 KiB are dropped.
bool lines_read(struct feed *feed, int fd, int timeout_ms, line_handler *handler, void *data);

#endif
