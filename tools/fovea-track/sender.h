// Sends samples to the compositor so that they never queue: whatever cannot go at once waits in a
// slot for its kind, where a newer one replaces it.
#ifndef FOVEA_TRACK_SENDER_H
#define FOVEA_TRACK_SENDER_H

#include "desktop.h"
#include "sample.h"

struct sender {
	struct desktop *desktop;
	const char *area; // as the protocol names it; NULL for each kind's default
	struct slot {
		struct sample sample;
		bool full;
		int64_t last_time; // of the last sample that went
	} slots[SAMPLE_KINDS];
	struct wl_callback *receipt; // NULL unless the compositor has yet to answer
	int unconfirmed; // samples sent since the last was asked for
};

void sender_add(struct sender *sender, const struct sample *sample);
// Sends what is due by `now`, and returns when to call again; INT64_MAX if nothing waits for time.
int64_t sender_flush(struct sender *sender, int64_t now);
void sender_finish(struct sender *sender);

#endif
