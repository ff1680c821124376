// One JSON object a line: what `tobii stream --json` prints, and more keys for scripts.
#include "lines.h"
#include "source.h"
#include <json.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct input {
	struct feed *feed;
	struct device_clock clock;
};

static bool has(struct json_object *line, const char *key) {
	return json_object_object_get_ex(line, key, NULL);
}

// NaN for anything but a number.
static double to_number(struct json_object *value) {
	return json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int)
		? json_object_get_double(value)
		: NAN;
}

static double number(struct json_object *line, const char *key, double otherwise) {
	return has(line, key) ? to_number(json_object_object_get(line, key)) : otherwise;
}

// Leaves `values` alone if the key is missing.
static void read_array(struct json_object *line, const char *key, double *values, size_t count) {
	struct json_object *array = json_object_object_get(line, key);
	bool fits =
		json_object_is_type(array, json_type_array) && json_object_array_length(array) == count;
	for (size_t i = 0; i < count && has(line, key); i++) {
		values[i] = fits ? to_number(json_object_array_get_idx(array, i)) : NAN;
	}
}

static struct sample read_vector(struct json_object *line, const char *key, struct sample sample) {
	double vector[3] = {0};
	read_array(line, key, vector, 3);
	sample.x = vector[0];
	sample.y = vector[1];
	sample.z = vector[2];
	return sample;
}

static struct sample read_head(struct json_object *line, int64_t time) {
	struct sample head = read_vector(line, "position", (struct sample){SAMPLE_HEAD, .time = time});
	sample_set_angles(
		&head, number(line, "yaw", 0), number(line, "pitch", 0), number(line, "roll", 0));
	read_array(line, "orientation", head.orientation, 4);
	return head;
}

static struct sample read_point(struct json_object *line, int64_t time, double confidence) {
	struct sample point = {has(line, "spread") ? SAMPLE_GUESS : SAMPLE_GAZE, time,
		number(line, "x", NAN), number(line, "y", NAN), .confidence = confidence,
		.spread = number(line, "spread", 0)};
	// The Tobii driver calls a lost gaze valid, and puts it here.
	bool lost = confidence == 0 || (point.x == -1 && point.y == -1);
	return lost ? (struct sample){SAMPLE_GAZE, .time = time} : point;
}

// Returns whether it held any sample.
static bool take_object(struct input *input, struct json_object *line) {
	int64_t time = device_clock_time(&input->clock, number(line, "t", NAN) / 1e6);
	bool valid =
		!has(line, "valid") || json_object_get_boolean(json_object_object_get(line, "valid"));
	double confidence = valid ? number(line, "confidence", 1) : 0;
	bool head = has(line, "yaw") || has(line, "pitch") || has(line, "roll") ||
		has(line, "orientation") || has(line, "position");
	bool eyes = has(line, "eyes");
	bool point = has(line, "x") || has(line, "y") || (!valid && !eyes && !head);
	if (head) {
		feed_sample(input->feed, read_head(line, time));
	}
	if (eyes) {
		feed_sample(input->feed,
			read_vector(
				line, "eyes", (struct sample){SAMPLE_EYES, time, .confidence = confidence}));
	}
	if (point) {
		feed_sample(input->feed, read_point(line, time, confidence));
	}
	return head || eyes || point;
}

static void handle_line(void *data, const char *text, size_t length) {
	struct input *input = data;
	if (strlen(text) != length) {
		feed_drop(input->feed, "a line that holds zero bytes, as UTF-16 does; send UTF-8");
		return;
	}
	text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
	if (text[strspn(text, " \t")] == '\0') {
		return;
	}
	struct json_object *line = json_tokener_parse(text);
	if (!json_object_is_type(line, json_type_object)) {
		feed_drop(input->feed, "a line that is cut off, or no JSON object");
	} else if (!take_object(input, line)) {
		feed_drop(input->feed, "an object without x, y, eyes, yaw, pitch, roll or orientation");
	}
	json_object_put(line);
}

static int run(struct feed *feed, const struct options *options) {
	feed_status(feed, "reading JSON lines, such as {\"x\": 0.5, \"y\": 0.5}, from standard input");
	lines_read(feed, STDIN_FILENO, -1, handle_line, &(struct input){.feed = feed});
	return EXIT_SUCCESS;
}

const struct source stdin_source = {
	.name = "stdin",
	.summary = "JSON lines, from the Tobii 5 Linux driver or a script",
	.run = run,
};
