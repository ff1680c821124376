#include "correction.h"
#include "source.h"
#include "text_file.h"
#include <cglm/cglm.h>
#include <err.h>
#include <glib.h>
#include <json.h>
#include <unistd.h>

enum {
	FORMAT_VERSION = 1
};
static const char *const row_names[] = {"x", "y"};
static const double largest_factor = 1000, farthest_point = 100;

const struct correction no_correction = {SAMPLE_KINDS, {{1, 0, 0}, {0, 1, 0}}};

static double map(const double row[3], const double point[2]) {
	return row[0] * point[0] + row[1] * point[1] + row[2];
}

void correction_apply(const struct correction *correction, struct sample *sample) {
	if (sample->kind == correction->kind) {
		const double point[] = {sample->x, sample->y};
		sample->x = CLAMP(map(correction->rows[0], point), -farthest_point, farthest_point);
		sample->y = CLAMP(map(correction->rows[1], point), -farthest_point, farthest_point);
	}
}

bool correction_fit(struct correction *correction, const struct sighting *sightings, size_t count) {
	// About their mean, the reported points leave two unknowns for each axis.
	struct sighting mean = {0};
	for (size_t i = 0; i < count; i++) {
		for (int axis = 0; axis < 2; axis++) {
			mean.target[axis] += sightings[i].target[axis] / (double)count;
			mean.reported[axis] += sightings[i].reported[axis] / (double)count;
		}
	}
	mat2 covariance = GLM_MAT2_ZERO_INIT, moments = GLM_MAT2_ZERO_INIT;
	for (size_t i = 0; i < count; i++) {
		vec2 offset = {(float)(sightings[i].reported[0] - mean.reported[0]),
			(float)(sightings[i].reported[1] - mean.reported[1])};
		for (int axis = 0; axis < 2; axis++) {
			glm_vec2_muladds(offset, offset[axis], covariance[axis]);
			glm_vec2_muladds(offset, (float)sightings[i].target[axis], moments[axis]);
		}
	}
	float trace = glm_mat2_trace(covariance);
	if (!(glm_mat2_det(covariance) > 0.002F * trace * trace)) {
		return false;
	}
	glm_mat2_inv(covariance, covariance);
	for (int axis = 0; axis < 2; axis++) {
		vec2 slope;
		glm_mat2_mulv(covariance, moments[axis], slope);
		double *row = correction->rows[axis];
		row[0] = slope[0];
		row[1] = slope[1];
		row[2] = mean.target[axis] - row[0] * mean.reported[0] - row[1] * mean.reported[1];
	}
	return true;
}

double correction_error(
	const struct correction *correction, const struct sighting *sightings, size_t count) {
	double sum = 0;
	for (size_t i = 0; i < count; i++) {
		for (int axis = 0; axis < 2; axis++) {
			sum += pow(
				map(correction->rows[axis], sightings[i].reported) - sightings[i].target[axis], 2);
		}
	}
	return sqrt(sum / (double)count);
}

static char *correction_path(const struct options *options) {
	const char *given = option_text(options, "calibration", NULL);
	if (given) {
		return g_strdup(given);
	}
	g_autofree char *output =
		g_uri_escape_string(option_text(options, "output", ""), NULL, /* allow_utf8 */ TRUE);
	return g_strconcat(g_get_user_config_dir(), "/fovea/calibrations/", options->source->name,
		*output ? "-" : "", output, ".json", NULL);
}

static bool read_row(struct json_object *array, double row[3]) {
	bool good = json_object_is_type(array, json_type_array) && json_object_array_length(array) == 3;
	for (int i = 0; good && i < 3; i++) {
		struct json_object *number = json_object_array_get_idx(array, i);
		row[i] = json_object_get_double(number);
		good = fabs(row[i]) <= largest_factor &&
			(json_object_is_type(number, json_type_double) ||
				json_object_is_type(number, json_type_int));
	}
	return good;
}

// Returns what is wrong, or NULL.
static const char *read_correction(struct json_object *file, struct correction *correction) {
	if (json_object_get_int(json_object_object_get(file, "version")) != FORMAT_VERSION) {
		return "its \"version\" is not 1, the one that this program reads";
	}
	const char *kind = json_object_get_string(json_object_object_get(file, "kind"));
	correction->kind = sample_kind_named(kind ? kind : "");
	if (correction->kind != SAMPLE_GAZE && correction->kind != SAMPLE_GUESS) {
		return "its \"kind\" is neither \"gaze\" nor \"guess\"";
	}
	for (int axis = 0; axis < 2; axis++) {
		if (!read_row(json_object_object_get(file, row_names[axis]), correction->rows[axis])) {
			return "its \"x\" and \"y\" must each be three numbers from -1000 to 1000";
		}
	}
	return NULL;
}

const char *correction_parse(struct correction *correction, const char *text) {
	enum json_tokener_error error;
	struct json_object *file = json_tokener_parse_verbose(text, &error);
	const char *fault = error == json_tokener_success ? read_correction(file, correction)
													  : json_tokener_error_desc(error);
	json_object_put(file);
	return fault;
}

struct correction correction_load(const struct options *options) {
	struct correction correction = no_correction;
	g_autofree char *path = correction_path(options);
	bool given = option_text(options, "calibration", NULL) != NULL;
	if (given ? g_str_equal(path, "none") : access(path, F_OK) != 0) {
		return correction;
	}
	size_t length;
	g_autoptr(GMappedFile) mapping = NULL;
	const char *text = text_file_open(path, 1, &mapping, &length);
	g_autofree char *copy = g_strndup(text, length);
	const char *fault = correction_parse(&correction, copy);
	if (fault) {
		errx(EXIT_FAILURE, "%s is no calibration: %s. Calibrate again, or give --calibration none",
			path, fault);
	}
	warnx("using the calibration in %s", path);
	return correction;
}

bool correction_save(const struct correction *correction, const struct options *options) {
	struct json_object *file = json_object_new_object();
	json_object_object_add(file, "version", json_object_new_int(FORMAT_VERSION));
	json_object_object_add(
		file, "kind", json_object_new_string(sample_kind_names[correction->kind]));
	for (int axis = 0; axis < 2; axis++) {
		struct json_object *row = json_object_new_array();
		for (int i = 0; i < 3; i++) {
			json_object_array_add(row, json_object_new_double(correction->rows[axis][i]));
		}
		json_object_object_add(file, row_names[axis], row);
	}
	g_autofree char *text = g_strconcat(json_object_to_json_string(file), "\n", NULL);
	json_object_put(file);

	g_autofree char *path = correction_path(options);
	g_autofree char *directory = g_path_get_dirname(path);
	g_autoptr(GError) error = NULL;
	g_mkdir_with_parents(directory, 0700);
	if (!g_file_set_contents(path, text, -1, &error)) {
		warnx("cannot save the calibration: %s", error->message);
		return false;
	}
	warnx("saved the calibration in %s", path);
	return true;
}
