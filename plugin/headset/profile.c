// Finds a profile by its name, and checks that its lenses make sense.
#include "headset/profile.h"
#include "headset/lens.h"
#include "headset/library.h"
#include "settings/error.h"
#include <glob.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void list_directory(glob_t *files, const char *base, int length, const char *below) {
	char pattern[2 * PATH_MAX];
	size_t used = 0;
	for (int i = 0; i < length && i < PATH_MAX - 64; i++) {
		if (strchr("*?[\\", base[i])) {
			pattern[used++] = '\\';
		}
		pattern[used++] = base[i];
	}
	snprintf(pattern + used, sizeof(pattern) - used, "/%s/*.*", below);
	glob(pattern, files->gl_pathc ? GLOB_APPEND : 0, NULL, files);
}

// The user's come first.
static void list_profiles(glob_t *files) {
	const char *config_home = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
	if (config_home && *config_home == '/') {
		list_directory(files, config_home, (int)strlen(config_home), "fovea/headsets");
	} else if (home) {
		list_directory(files, home, (int)strlen(home), ".config/fovea/headsets");
	}
	const char *library;
	int length = library_directory(&library);
	if (length >= 0) {
		list_directory(files, library, length, INSTALLED_PROFILES);
		list_directory(files, library, length, "../data/headsets");
	}
}

static bool has_suffix(const char *path, const char *suffix) {
	const char *dot = strrchr(path, '.');
	return dot && strcasecmp(dot, suffix) == 0;
}

static bool is_profile(const char *path) {
	return has_suffix(path, ".ini") || has_suffix(path, ".json");
}

// Rays must fan out from the centre, to the panel's edge or to where the mask begins. The upper
// bounds on their tangents lie within 0.06° of a right angle, and keep them in a float's range.
static bool is_sound(const struct lens *lens) {
	struct frustum sides = lens->frustum;
	struct point centre = lens->colors[SGL_GREEN].centre;
	if (!(fmin(fmin(sides.left, sides.right), fmin(sides.up, sides.down)) > 0.01 &&
			fmax(fmax(sides.left, sides.right), fmax(sides.up, sides.down)) < 1e3 &&
			fmax(centre.x, centre.y) < 1 && lens_shows(lens, centre))) {
		return false;
	}
	for (int channel = 0; channel < CHANNELS; channel++) {
		double last = -INFINITY;
		for (int i = 0; i <= 32; i++) {
			struct point point = {i / 32.0, centre.y};
			double right = lens_ray(lens, channel, point).x;
			if (!(fabs(right) < 1e9) || (right <= last && lens_shows(lens, point))) {
				return false;
			}
			last = right;
		}
	}
	return true;
}

static bool read_file(struct profile *profile, const char *path, struct fovea_error *error) {
	if (!(has_suffix(path, ".json") ? profile_read_json : profile_read_ini)(profile, path, error)) {
		return false;
	}
	for (int side = 0; side < SIDES; side++) {
		struct lens lens = lens_of(profile, side, 1);
		if (!is_sound(&lens)) {
			return fail(error,
				"%s: the %s lens lies outside the panel or folds the picture over; check its "
				"numbers, and that all lengths have one unit",
				path, side == LEFT ? "left" : "right");
		}
	}
	return true;
}

bool profile_find(struct profile *profile, const char *name, struct fovea_error *error) {
	if (strchr(name, '/') || is_profile(name)) {
		return read_file(profile, name, error);
	}
	glob_t files = {0};
	list_profiles(&files);
	fail(error, "there is no headset profile '%.100s'; give a file, or one of: openxr", name);
	const char *found = NULL;
	for (size_t i = 0; i < files.gl_pathc && found == NULL; i++) {
		const char *path = files.gl_pathv[i], *stem = strrchr(path, '/') + 1;
		int length = (int)(strrchr(stem, '.') - stem);
		if (is_profile(path)) {
			explain(error, " %.*s", length, stem);
			found = strncasecmp(stem, name, length) == 0 && name[length] == '\0' ? path : NULL;
		}
	}
	bool read = found && read_file(profile, found, error);
	globfree(&files);
	return read;
}
