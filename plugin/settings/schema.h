// The plugin's own settings: their keys, ranges and defaults.
#ifndef SETTINGS_SCHEMA_H
#define SETTINGS_SCHEMA_H

#include "fovea.h"
#include "foveation/foveation.h"
#include "settings/entries.h"
#include "settings/headset.h"

enum gaze_source {
	GAZE_AUTO,
	GAZE_POINTER,
	GAZE_CENTER
};

struct settings {
	struct foveation_settings foveation;
	struct headset_settings headset;
	int gaze_source; // enum gaze_source
	char layout_path[MAX_VALUE_LENGTH + 1]; // empty for none
	// Fixed at start-up.
	struct {
		int report_gaze;
		int threads; // 0 for one on each usable core
		int gpus; // enum gpu_choice
		int dmabuf;
	} fixed;
};

extern const struct settings default_settings;

enum section_owner {
	SECTION_UNKNOWN,
	SECTION_PLUGIN,
	SECTION_DESKTOP
};

// Sets `error` for an unknown section.
enum section_owner schema_section_owner(
	const struct fovea_setting *setting, struct fovea_error *error);
bool schema_set(
	struct settings *settings, const struct fovea_setting *setting, struct fovea_error *error);
bool schema_get(const struct settings *settings, const struct fovea_setting *setting, char *value,
	size_t size, struct fovea_error *error);

// strtod(), with a decimal point whatever the locale.
double schema_read_number(const char *text, char **end);

#endif
