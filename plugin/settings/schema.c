#include "settings/schema.h"
#include "settings/error.h"
#include "softgl/softgl.h"
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH(array) (sizeof(array) / sizeof(*(array)))
#define FIELD(name) offsetof(struct settings, name)

const struct settings default_settings = {
	.foveation = {.ratio = 0.5,
		.inset = 0.5,
		.blend = 0.08,
		.taps_log2 = 1,
		.stencil = 1,
		.settle_ms = 250,
		.distance_cm = 60},
	.headset = HEADSET_DEFAULTS,
	.fixed.dmabuf = 1,
};

enum kind {
	REAL,
	INTEGER,
	CHOICE,
	PATH
};

struct key {
	const char *section, *name;
	size_t offset;
	enum kind kind;
	double min, max;
	// The field holds the index. Each choice lists its spellings, the usual one first.
	const char *const *choices;
};

static const char *const modes[] = {"auto", "on true yes", "off false no", NULL};
static const char *const booleans[] = {"false no off 0", "true yes on 1", NULL};
static const char *const samples[] = {"1", "4", "16", NULL};
static const char *const shapes[] = {"curved", "flat", NULL};
static const char *const gpus[] = {"auto", "off false no", "software", NULL};
static const char *const sources[] = {"auto", "pointer", "center centre", NULL};

static const struct key keys[] = {
	{"balance", "gpus", FIELD(fixed.gpus), CHOICE, .choices = gpus},
	{"balance", "layout", FIELD(layout_path), .kind = PATH},
	{"foveation", "mode", FIELD(foveation.mode), CHOICE, .choices = modes},
	{"foveation", "ratio", FIELD(foveation.ratio), REAL, .min = 0.1, .max = 1},
	{"foveation", "inset", FIELD(foveation.inset), REAL, .min = 0, .max = 4},
	{"foveation", "inset-degrees", FIELD(foveation.inset_degrees), REAL, .min = 0, .max = 120},
	{"foveation", "blend", FIELD(foveation.blend), REAL, .min = 0, .max = 1},
	{"foveation", "samples", FIELD(foveation.taps_log2), CHOICE, .choices = samples},
	{"foveation", "stencil", FIELD(foveation.stencil), CHOICE, .choices = booleans},
	{"foveation", "highlight", FIELD(foveation.highlight), CHOICE, .choices = booleans},
	{"foveation", "settle-ms", FIELD(foveation.settle_ms), INTEGER, .min = 0, .max = 3600000},
	{"gaze", "source", FIELD(gaze_source), CHOICE, .choices = sources},
	{"gaze", "distance-cm", FIELD(foveation.distance_cm), REAL, .min = 10, .max = 2000},
	{"gaze", "screen-inches", FIELD(foveation.screen_inches), REAL, .min = 0, .max = 500},
	{"headset", "shape", FIELD(headset.flat), CHOICE, .choices = shapes},
	{"headset", "distance", FIELD(headset.distance), REAL, .min = HEADSET_MIN_DISTANCE,
		.max = HEADSET_MAX_DISTANCE},
	{"headset", "screen-width", FIELD(headset.screen_width), REAL, .min = 0, .max = 100},
	{"headset", "zoom", FIELD(headset.zoom), REAL, .min = HEADSET_MIN_ZOOM,
		.max = HEADSET_MAX_ZOOM},
	{"headset", "eye-distance", FIELD(headset.eye_distance), REAL, .min = 40, .max = 90},
	{"headset", "follow", FIELD(headset.follow), CHOICE, .choices = booleans},
	{"headset", "drift", FIELD(headset.drift), REAL, .min = 0, .max = 5},
	{"headset", "predict", FIELD(headset.predict), CHOICE, .choices = booleans},
	{"headset", "latency-ms", FIELD(headset.latency_ms), REAL, .min = 0, .max = 50},
	{"headset", "multiview", FIELD(headset.multiview), CHOICE, .choices = booleans},
	{"headset", "mask", FIELD(headset.mask), CHOICE, .choices = booleans},
	{"headset", "color-correction", FIELD(headset.color_correction), CHOICE, .choices = booleans},
	{"privacy", "report-gaze", FIELD(fixed.report_gaze), CHOICE, .choices = booleans},
	{"render", "dmabuf", FIELD(fixed.dmabuf), CHOICE, .choices = booleans},
	{"render", "threads", FIELD(fixed.threads), INTEGER, .min = 0, .max = SGL_MAX_THREADS},
};

// One file serves both, so under another compositor these are passed over, not refused.
static const char desktop_sections[] =
	"autostart bindings cursor desktop input keyboard output screens theme";

static bool lists_word(const char *words, const char *word, size_t length) {
	while (*words) {
		size_t listed = strcspn(words, " ");
		if (listed == length && strncasecmp(words, word, length) == 0) {
			return true;
		}
		words += listed + (words[listed] == ' ');
	}
	return false;
}

enum section_owner schema_section_owner(
	const struct fovea_setting *setting, struct fovea_error *error) {
	if (lists_word(desktop_sections, setting->section, strcspn(setting->section, ":"))) {
		return SECTION_DESKTOP;
	}
	for (size_t i = 0; i < LENGTH(keys); i++) {
		if (strcmp(keys[i].section, setting->section) == 0) {
			return SECTION_PLUGIN;
		}
	}
	if (*setting->section) {
		fail(error, "%s: unknown section [%.100s]", setting->origin, setting->section);
	} else {
		fail(error, "%s: '%.100s' is in no [SECTION]", setting->origin, setting->key);
	}
	explain(error, "; allowed:");
	for (size_t i = 0; i < LENGTH(keys); i++) {
		if (i == 0 || strcmp(keys[i].section, keys[i - 1].section) != 0) {
			explain(error, " %s", keys[i].section);
		}
	}
	explain(error, " %s", desktop_sections);
	return SECTION_UNKNOWN;
}

static const struct key *find_key(const struct fovea_setting *setting, struct fovea_error *error) {
	fail(error, "%s: unknown key '%.100s' in [%s]; allowed:", setting->origin, setting->key,
		setting->section);
	for (const struct key *key = keys; key < keys + LENGTH(keys); key++) {
		if (strcmp(key->section, setting->section) != 0) {
			continue;
		}
		if (strcasecmp(key->name, setting->key) == 0) {
			return key;
		}
		explain(error, " %s", key->name);
	}
	return NULL;
}

// A value is one word, which may be in quotes, and which a comment may follow.
static size_t word_length(const char *value) {
	size_t length = strcspn(value, " \t#;\"'");
	return strchr("#;", value[length + strspn(value + length, " \t\"'")]) ? length : 0;
}

static bool parse_choice(
	const struct key *key, const char *value, int *choice, struct fovea_error *error) {
	explain(error, "one of");
	for (int i = 0; key->choices[i]; i++) {
		if (lists_word(key->choices[i], value, word_length(value))) {
			*choice = i;
			return true;
		}
		explain(error, "%s %.*s", i > 0 ? "," : "", (int)strcspn(key->choices[i], " "),
			key->choices[i]);
	}
	return false;
}

// Numbers have a decimal point whatever the compositor's locale. glibc's "C" locale is static.
static locale_t enter_c_locale(void) {
	return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous) {
	freelocale(uselocale(previous));
}

double schema_read_number(const char *text, char **end) {
	locale_t previous = enter_c_locale();
	double number = strtod(text, end);
	leave_c_locale(previous);
	return number;
}

static bool parse_number(
	const struct key *key, const char *value, void *field, struct fovea_error *error) {
	char *end;
	double number = schema_read_number(value, &end);
	if (end == value || end != value + word_length(value) ||
		!(number >= key->min && number <= key->max) ||
		(key->kind == INTEGER && number != floor(number))) {
		return explain(error, "a %snumber from %.10g to %.10g",
			key->kind == INTEGER ? "whole " : "", key->min, key->max);
	}
	if (key->kind == INTEGER) {
		*(int *)field = (int)number;
	} else {
		*(double *)field = number;
	}
	return true;
}

bool schema_set(
	struct settings *settings, const struct fovea_setting *setting, struct fovea_error *error) {
	const struct key *key = find_key(setting, error);
	if (key == NULL) {
		return false;
	}
	fail(error, "%s: %s.%s cannot be '%.100s'; it must be ", setting->origin, key->section,
		key->name, setting->value);
	void *field = (char *)settings + key->offset;
	const char *word = setting->value + strspn(setting->value, "\"'");
	if (key->kind == PATH) {
		// It may hold spaces, and ends at its closing quotation mark if it has one.
		size_t length =
			word > setting->value ? strcspn(word, (char[]){*setting->value, 0}) : strlen(word);
		snprintf(field, MAX_VALUE_LENGTH + 1, "%.*s", (int)length, word);
		return true;
	}
	return key->kind == CHOICE ? parse_choice(key, word, field, error)
							   : parse_number(key, word, field, error);
}

bool schema_get(const struct settings *settings, const struct fovea_setting *setting, char *value,
	size_t size, struct fovea_error *error) {
	const struct key *key = find_key(setting, error);
	if (key == NULL) {
		return false;
	}
	const void *field = (const char *)settings + key->offset;
	if (key->kind == PATH) {
		snprintf(value, size, "%s", (const char *)field);
	} else if (key->kind == CHOICE) {
		const char *spellings = key->choices[*(const int *)field];
		snprintf(value, size, "%.*s", (int)strcspn(spellings, " "), spellings);
	} else {
		locale_t previous = enter_c_locale();
		snprintf(
			value, size, "%.10g", key->kind == REAL ? *(const double *)field : *(const int *)field);
		leave_c_locale(previous);
	}
	return true;
}
