// opentrack's "UDP over network": six doubles, to which XRLinuxDriver adds a frame counter.
#include "network.h"
#include "source.h"
#include <err.h>
#include <glib.h>
#include <stdlib.h>

enum axis {
	X,
	Y,
	Z,
	YAW,
	PITCH,
	ROLL,
	AXES
};
static const char *const axis_names[] = {"x", "y", "z", "yaw", "pitch", "roll"};

enum sender {
	OPENTRACK,
	XR_DRIVER,
	BY_SIZE
};
static const char *const sender_names[] = {"opentrack", "xr-driver", NULL};

// What turns each sender's values into right, up, back; right, up, right ear down.
static const double signs[][AXES] = {
	[OPENTRACK] = {-1, 1, 1, 1, 1, -1},
	[XR_DRIVER] = {1, 1, 1, -1, -1, 1},
};
// XRLinuxDriver's unit depends on the glasses, so its position is used only with --unit-cm.
static const double default_unit_cm[] = {[OPENTRACK] = 1, [XR_DRIVER] = 0};

struct opentrack {
	struct feed *feed;
	enum sender sender;
	bool inverted[AXES];
	double unit_cm; // negative for the sender's
	bool moved; // the last packet was not all zero
};

static void handle_datagram(void *data, void *bytes, size_t size) {
	struct opentrack *opentrack = data;
	double values[AXES];
	if (size < sizeof(values)) {
		feed_drop(opentrack->feed, "a packet of under 48 bytes");
		return;
	}
	enum sender sender = opentrack->sender;
	if (sender == BY_SIZE) {
		sender = size == sizeof(values) + sizeof(uint32_t) ? XR_DRIVER : OPENTRACK;
	}
	memcpy(values, bytes, sizeof(values));
	bool had_moved = opentrack->moved;
	opentrack->moved = false;
	for (int axis = 0; axis < AXES; axis++) {
		opentrack->moved |= values[axis] != 0;
		values[axis] *= opentrack->inverted[axis] ? -signs[sender][axis] : signs[sender][axis];
	}
	// opentrack sends one such packet when it stops, which would jerk the view to the centre.
	if (had_moved && !opentrack->moved && sender == OPENTRACK) {
		return;
	}
	double metres = (opentrack->unit_cm < 0 ? default_unit_cm[sender] : opentrack->unit_cm) / 100;
	struct sample head = {
		SAMPLE_HEAD, .x = values[X] * metres, .y = values[Y] * metres, .z = values[Z] * metres};
	sample_set_angles(&head, values[YAW], values[PITCH], values[ROLL]);
	feed_sample(opentrack->feed, head);
}

static void parse_inversions(const char *list, bool inverted[AXES]) {
	g_auto(GStrv) names = g_strsplit(list, ",", 0);
	for (char **name = names; *name; name++) {
		int axis = 0;
		while (axis < AXES && g_ascii_strcasecmp(g_strstrip(*name), axis_names[axis]) != 0) {
			axis++;
		}
		if (axis == AXES) {
			errx(EXIT_USAGE, "--invert takes x, y, z, yaw, pitch and roll, not '%s'", *name);
		}
		inverted[axis] = true;
	}
}

static int run(struct feed *feed, const struct options *options) {
	struct opentrack opentrack = {feed, option_choice(options, "sender", BY_SIZE, sender_names),
		.unit_cm = option_number(options, "unit-cm", -1, 0, 10000)};
	parse_inversions(option_text(options, "invert", ""), opentrack.inverted);
	network_listen(feed, endpoint_from(options, 4242, "opentrack or XRLinuxDriver"),
		handle_datagram, &opentrack);
	return EXIT_SUCCESS;
}

const struct source opentrack_source = {
	.name = "opentrack",
	.summary = "head pose from opentrack, or from XRLinuxDriver's AR glasses",
	.options =
		(const struct option_spec[]){
			{"host", "ADDRESS", "where to listen (127.0.0.1)"},
			{"port", "N", "the UDP port (4242)"},
			{"sender", "NAME", "whose signs apply: opentrack or xr-driver (by the packet's size)"},
			{"invert", "AXIS,AXIS", "reverse any of x, y, z, yaw, pitch and roll"},
			{"unit-cm", "N", "the position's unit (1 for opentrack; 0, none, for xr-driver)"},
			{0},
		},
	.run = run,
};
