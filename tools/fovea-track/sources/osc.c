// VRChat's eye addresses, and EyeTrackVR's avatar parameters. liblo only parses them, because its
// servers listen on every interface.
#include "network.h"
#include "source.h"
#include <glib.h>
#include <lo/lo.h>
#include <math.h>
#include <stdlib.h>

enum {
	MAX_VALUES = 6,
	MAX_NESTING = 8,
	BUNDLE_HEADER = 16 // "#bundle", and a time that is of no use to a live gaze
};
static const double degree = G_PI / 180;
// Lids this far shut hide the pupil.
static const double shut = 0.7;

struct osc {
	struct feed *feed;
	double gain;
	double closed[2], offsets[2][2]; // of the left eye and the right
	int64_t lids_time;
};

// A sender that stops telling of the lids does not leave them shut.
static bool lids_shut(const struct osc *osc) {
	return osc->closed[0] > shut && osc->closed[1] > shut &&
		clock_now() - osc->lids_time < NS_PER_SECOND;
}

// The senders' z points ahead.
static void look_along(struct osc *osc, const double *vector, int unused) {
	feed_sample(osc->feed,
		(struct sample){SAMPLE_EYES, .x = vector[0] * osc->gain, .y = vector[1] * osc->gain,
			.z = -vector[2], .confidence = !lids_shut(osc)});
}

static void look_along_both(struct osc *osc, const double *v, int unused) {
	look_along(osc, (double[]){(v[0] + v[3]) / 2, (v[1] + v[4]) / 2, (v[2] + v[5]) / 2}, 0);
}

static void look_by_angles(struct osc *osc, const double *angles, int unused) {
	double down = angles[0] * degree, right = angles[1] * degree;
	if (fabs(angles[0]) > 360 || fabs(angles[1]) > 360) {
		feed_drop(osc->feed, "a huge value");
	} else {
		look_along(osc, (double[]){cos(down) * sin(right), -sin(down), cos(down) * cos(right)}, 0);
	}
}

static void look_by_both_angles(struct osc *osc, const double *v, int unused) {
	look_by_angles(osc, (double[]){(v[0] + v[2]) / 2, (v[1] + v[3]) / 2}, 0);
}

// An eye's x comes before its y, and a sample goes with each y.
static void set_offset(struct osc *osc, const double *value, int index) {
	osc->offsets[index / 2][index % 2] = *value;
	if (index % 2 == 1) {
		const double *left = osc->offsets[0], *right = osc->offsets[1];
		look_along(osc, (double[]){(left[0] + right[0]) / 2, (left[1] + right[1]) / 2, 1}, 0);
	}
}

static void set_both_offsets(struct osc *osc, const double *value, int axis) {
	osc->offsets[1][axis] = *value;
	set_offset(osc, value, axis);
}

static void note_lids(struct osc *osc) {
	osc->lids_time = clock_now();
	if (lids_shut(osc)) {
		feed_sample(osc->feed, (struct sample){.kind = SAMPLE_EYES});
	}
}

static void set_closed(struct osc *osc, const double *amount, int unused) {
	osc->closed[0] = osc->closed[1] = *amount;
	note_lids(osc);
}

static void set_open(struct osc *osc, const double *amount, int eye) {
	osc->closed[eye] = 1 - *amount;
	note_lids(osc);
}

static void set_both_open(struct osc *osc, const double *amount, int unused) {
	set_closed(osc, &(double){1 - *amount}, 0);
}

static const struct address {
	const char *path;
	int count;
	void (*take)(struct osc *osc, const double *values, int index);
	int index;
} addresses[] = {
	{"/tracking/eye/EyesClosedAmount", 1, set_closed, 0},
	{"/tracking/eye/CenterPitchYaw", 2, look_by_angles, 0},
	{"/tracking/eye/CenterPitchYawDist", 3, look_by_angles, 0},
	{"/tracking/eye/CenterVec", 3, look_along, 0},
	{"/tracking/eye/CenterVecFull", 3, look_along, 0},
	{"/tracking/eye/LeftRightPitchYaw", 4, look_by_both_angles, 0},
	{"/tracking/eye/LeftRightVec", 6, look_along_both, 0},
	{"/avatar/parameters/v2/EyeX", 1, set_both_offsets, 0},
	{"/avatar/parameters/v2/EyeY", 1, set_both_offsets, 1},
	{"/avatar/parameters/v2/EyeLid", 1, set_both_open, 0},
	{"/avatar/parameters/v2/EyeLeftX", 1, set_offset, 0},
	{"/avatar/parameters/v2/EyeLeftY", 1, set_offset, 1},
	{"/avatar/parameters/v2/EyeRightX", 1, set_offset, 2},
	{"/avatar/parameters/v2/EyeRightY", 1, set_offset, 3},
	{"/avatar/parameters/v2/EyeLidLeft", 1, set_open, 0},
	{"/avatar/parameters/v2/EyeLidRight", 1, set_open, 1},
};

// Returns what is wrong, or NULL.
static const char *take_values(struct osc *osc, const struct address *address, lo_message message) {
	if (lo_message_get_argc(message) != address->count) {
		return "an eye address with the wrong arguments";
	}
	double values[MAX_VALUES];
	for (int i = 0; i < address->count; i++) {
		lo_type type = (lo_type)lo_message_get_types(message)[i];
		// Wider types are not aligned for lo_hires_val(), and no tracker sends them.
		if (type != LO_FLOAT && type != LO_INT32) {
			return "an eye address with the wrong arguments";
		}
		values[i] = (double)lo_hires_val(type, lo_message_get_argv(message)[i]);
		if (!isfinite(values[i])) {
			return "not a finite number";
		}
	}
	address->take(osc, values, address->index);
	return NULL;
}

static const char *take_message(struct osc *osc, char *bytes, size_t size) {
	lo_message message = lo_message_deserialise(bytes, size, NULL);
	if (message == NULL) {
		return "a packet that is cut off, or no OSC";
	}
	const char *fault = NULL;
	// Other addresses are a face tracker's or an avatar's, and no fault.
	for (size_t i = 0; i < G_N_ELEMENTS(addresses); i++) {
		if (strcmp(lo_get_path(bytes, (ssize_t)size), addresses[i].path) == 0) {
			fault = take_values(osc, &addresses[i], message);
		}
	}
	lo_message_free(message);
	return fault;
}

static void take_packet(struct osc *osc, char *bytes, size_t size, int depth) {
	if (size < BUNDLE_HEADER || memcmp(bytes, "#bundle", 8) != 0 || depth == MAX_NESTING) {
		const char *fault = take_message(osc, bytes, size);
		if (fault) {
			feed_drop(osc->feed, fault);
		}
		return;
	}
	for (size_t at = BUNDLE_HEADER; at < size;) {
		uint32_t length = 0;
		memcpy(&length, bytes + at, MIN(sizeof(length), size - at));
		length = GUINT32_FROM_BE(length);
		at += sizeof(length);
		if (at + length > size || length % 4 != 0) {
			feed_drop(osc->feed, "a packet that is cut off, or no OSC");
			return;
		}
		take_packet(osc, bytes + at, length, depth + 1);
		at += length;
	}
}

static void handle_datagram(void *data, void *bytes, size_t size) {
	take_packet(data, bytes, size, 0);
}

static int run(struct feed *feed, const struct options *options) {
	struct osc osc = {feed, .gain = option_number(options, "gain", 1, 0.05, 20)};
	network_listen(feed, endpoint_from(options, 9000, "an OSC eye tracker"), handle_datagram, &osc);
	return EXIT_SUCCESS;
}

const struct source osc_source = {
	.name = "osc",
	.summary = "gaze in a headset, from EyeTrackVR or anything that speaks to VRChat",
	.options =
		(const struct option_spec[]){
			{"host", "ADDRESS", "where to listen (127.0.0.1)"},
			{"port", "N", "the UDP port (9000)"},
			{"gain", "N", "multiplies the gaze's tangent, for senders without true angles (1)"},
			{0},
		},
	.run = run,
};
