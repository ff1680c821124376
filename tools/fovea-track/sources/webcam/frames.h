// Where pictures come from, and where they go. Only their luma is used, and none is kept.
#ifndef FOVEA_TRACK_WEBCAM_FRAMES_H
#define FOVEA_TRACK_WEBCAM_FRAMES_H

#include "feed.h"
#include <stdint.h>

struct frame {
	const uint8_t *grey;
	int width, height, stride;
	int64_t time; // as a sample's
	double interval; // seconds since the frame before
};

struct watcher;
void watcher_see(struct watcher *watcher, const struct frame *frame);

// These show frames to the watcher while the feed runs.

// Waits for the device whenever it is missing or busy. NULL takes the first camera there is.
void camera_play(struct feed *feed, const char *device, struct watcher *watcher);
// Plays a file at its own rate, and a pipe as it comes. Exits with a message on a bad stream.
// Returns false if it had not a single byte.
bool y4m_play(struct feed *feed, int fd, const char *name, struct watcher *watcher);

#endif
