#include "sender.h"
#include "common/display.h"
#include "fovea-tracker-v1-client-protocol.h"
#include <math.h>

// Each sample wakes the compositor, and no display has a use for more than one of a kind in this
// time. It is a little short, so that a 500 Hz tracker's samples do not wait.
static const int64_t min_interval = 1800000;
// Twice this many fit the 4 KiB that a compositor reads between two frames.
enum {
	SAMPLES_A_RECEIPT = 32
};

static int32_t millionths(double value) {
	return (int32_t)lround(value * MILLION);
}

static void send_sample(const struct sender *sender, const struct sample *sample) {
	struct fovea_tracker_v1 *tracker = sender->desktop->tracker;
	uint32_t time = (uint32_t)(sample->time / 1000);
	int32_t x = millionths(sample->x), y = millionths(sample->y), z = millionths(sample->z);
	const double *q = sample->orientation;
	switch (sample->kind) {
	case SAMPLE_GAZE:
		fovea_tracker_v1_gaze(tracker, time, sender->area, x, y, millionths(sample->confidence));
		break;
	case SAMPLE_GUESS:
		fovea_tracker_v1_guess(
			tracker, time, sender->area ? sender->area : "*", x, y, millionths(sample->spread));
		break;
	case SAMPLE_EYES:
		fovea_tracker_v1_eye_direction(tracker, time, x, y, z, millionths(sample->confidence));
		break;
	default:
		fovea_tracker_v1_head_pose(tracker, time, millionths(q[0]), millionths(q[1]),
			millionths(q[2]), millionths(q[3]), x, y, z);
	}
}

static void handle_receipt(void *data, struct wl_callback *callback, uint32_t serial) {
	struct sender *sender = data;
	g_clear_pointer(&sender->receipt, wl_callback_destroy);
}

// Asks for a receipt when one is due. False while the compositor is too far behind for that.
static bool has_room(struct sender *sender) {
	static const struct wl_callback_listener listener = {handle_receipt};
	if (sender->unconfirmed >= SAMPLES_A_RECEIPT && sender->receipt == NULL) {
		sender->receipt = wl_display_sync(sender->desktop->display);
		wl_callback_add_listener(sender->receipt, &listener, sender);
		sender->unconfirmed = 0;
	}
	return sender->unconfirmed < SAMPLES_A_RECEIPT;
}

static void send_slot(struct sender *sender, struct slot *slot, int64_t time) {
	send_sample(sender, &slot->sample);
	sender->unconfirmed++;
	slot->full = false;
	slot->last_time = time;
}

void sender_add(struct sender *sender, const struct sample *sample) {
	struct slot *slot = &sender->slots[sample->kind];
	slot->sample = *sample;
	slot->full = true;
	// By the sample's own time, so that a batch of well-spaced ones goes whole.
	if (sample->time - slot->last_time >= min_interval && has_room(sender)) {
		send_slot(sender, slot, sample->time);
	}
}

int64_t sender_flush(struct sender *sender, int64_t now) {
	int64_t next = INT64_MAX;
	for (struct slot *slot = sender->slots; slot < sender->slots + SAMPLE_KINDS; slot++) {
		if (!slot->full || !has_room(sender)) {
			continue;
		}
		if (now - slot->last_time >= min_interval) {
			send_slot(sender, slot, slot->last_time + min_interval);
		} else {
			next = MIN(next, slot->last_time + min_interval);
		}
	}
	return next;
}

void sender_finish(struct sender *sender) {
	g_clear_pointer(&sender->receipt, wl_callback_destroy);
}
