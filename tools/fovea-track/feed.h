// Takes a source's samples: checks, records and corrects them, and sends them to the compositor.
#ifndef FOVEA_TRACK_FEED_H
#define FOVEA_TRACK_FEED_H

#include "options.h"
#include "sample.h"
#include <poll.h>
#include <stdbool.h>

struct feed;

// Exits with a message on any failure.
struct feed *feed_create(const struct options *options);
// Prints the counts, and returns `status` unless something else has failed.
int feed_destroy(struct feed *feed, int status);

// False after a signal, or when the compositor has gone or a calibration is over.
bool feed_running(const struct feed *feed);
// Whether points are corrected, or a correction is being fitted: a source must then not adapt them.
bool feed_calibrated(const struct feed *feed);
// Serves the compositor until `fd` has one of poll()'s `events`, and then returns true; or until
// `timeout_ms` is over or the feed stops. Either may be -1 for none. Sources block nowhere else.
bool feed_wait(struct feed *feed, int fd, short events, int timeout_ms);

// Like feed_wait() for no descriptor, until clock_now() reaches `time`.
void feed_sleep_until(struct feed *feed, int64_t time);

// Drops and counts one with values that are not finite, or absurd.
void feed_sample(struct feed *feed, struct sample sample);
// Counts input that was no sample. `cause` is a string constant that ends "3 dropped: …".
void feed_drop(struct feed *feed, const char *cause);
// Tells the user what the source is doing or waiting for, unless that was also the last thing said.
__attribute__((format(printf, 2, 3))) void feed_status(struct feed *feed, const char *format, ...);

#endif
