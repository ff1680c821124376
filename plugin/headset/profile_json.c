// Reads the calibration that a Vive or an Index keeps of its own lenses.
#include "headset/profile.h"
#include "settings/entries.h"
#include "settings/error.h"
#include <cglm/util.h>
#include <json.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct reader {
	struct json_object *root;
	const char *path;
	struct fovea_error *error;
	bool failed;
};

// The number at a JSON pointer. It may be absent unless `fallback` is NaN.
__attribute__((format(printf, 3, 4))) static double number_at(
	struct reader *reader, double fallback, const char *format, ...) {
	char pointer[128];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(pointer, sizeof(pointer), format, arguments);
	va_end(arguments);
	struct json_object *value;
	double number = fallback;
	if (json_pointer_get(reader->root, pointer, &value) == 0) {
		bool is_number = json_object_is_type(value, json_type_double) ||
			json_object_is_type(value, json_type_int);
		number = is_number ? json_object_get_double(value) : NAN;
	}
	if (!isfinite(number) && !reader->failed) {
		reader->failed = true;
		fail(reader->error, "%s: expected a number at %s, as in a Vive's or an Index's calibration",
			reader->path, pointer);
	}
	return number;
}

#define EYE "/tracking_to_eye_transform/%d/"

static void read_eye(struct reader *reader, struct vive_eye *eye, int side) {
	static const char *const names[] = {
		[SGL_RED] = "distortion_red", [SGL_GREEN] = "distortion", [SGL_BLUE] = "distortion_blue"};
	for (int channel = 0; channel < CHANNELS; channel++) {
		double *color = eye->colors[channel];
		color[0] = number_at(reader, NAN, EYE "%s/center_x", side, names[channel]);
		color[1] = number_at(reader, NAN, EYE "%s/center_y", side, names[channel]);
		for (int i = 0; i < 4; i++) {
			color[2 + i] =
				number_at(reader, i < 3 ? NAN : 0, EYE "%s/coeffs/%d", side, names[channel], i);
		}
	}
	for (int axis = 0; axis < 2; axis++) {
		eye->intrinsics[axis] = number_at(reader, NAN, EYE "intrinsics/%d/%d", side, axis, axis);
		eye->intrinsics[2 + axis] = number_at(reader, NAN, EYE "intrinsics/%d/2", side, axis);
	}
	eye->grow = number_at(reader, NAN, EYE "grow_for_undistort", side);
	eye->cutoff = number_at(reader, 1.5, EYE "undistort_r2_cutoff", side);
}

static bool read_calibration(struct reader *reader, struct profile *profile) {
	*profile = (struct profile){.model = LENS_VIVE};
	for (int side = 0; side < SIDES; side++) {
		read_eye(reader, &profile->eyes[side], side);
		// An Index's lenses are turned outwards.
		double sine = number_at(reader, 0, EYE "eye_to_head/0/2", side);
		profile->cant += asin(fmin(fabs(sine), 0.5)) * 180 / GLM_PI / SIDES;
	}
	profile->aspect = number_at(reader, NAN, "/device/physical_aspect_x_over_y");
	return !reader->failed;
}

bool profile_read_json(struct profile *profile, const char *path, struct fovea_error *error) {
	char *text = entries_read_text(path, error);
	if (text == NULL) {
		return false;
	}
	const char mark[] = "\xef\xbb\xbf";
	enum json_tokener_error fault;
	struct reader reader = {.path = path, .error = error};
	reader.root = json_tokener_parse_verbose(
		text + (strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0), &fault);
	free(text);
	bool read = fault == json_tokener_success
		? read_calibration(&reader, profile)
		: fail(error, "%s: this is no JSON: %s", path, json_tokener_error_desc(fault));
	json_object_put(reader.root);
	return read;
}
