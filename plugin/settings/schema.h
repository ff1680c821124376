// A table of keys, by which the plugin and the desktop each check and read their sections.
#ifndef SETTINGS_SCHEMA_H
#define SETTINGS_SCHEMA_H

#include "settings/values.h"

// A table of these ends with a NULL section.
struct key {
	const char *section, *name;
	size_t offset; // of the field, in the struct that the table describes
	struct value_type type;
	const char *fallback; // the default's text; NULL where a struct holds the defaults
};

#define IS(name) {.kind = &value_##name}
#define RANGE(name, low, high) {.kind = &value_##name, .min = (low), .max = (high)}
#define ONE_OF(list) {.kind = &value_choice, .choices = (list)}

// NULL, with the section's keys in `error`, if the table lacks the setting's.
const struct key *schema_find(
	const struct key *keys, const struct fovea_setting *setting, struct fovea_error *error);
// `value` is the setting's, or a copy. It is stripped in place, and `field` may point into it.
bool schema_parse(const struct key *key, const struct fovea_setting *setting, char *value,
	void *field, struct fovea_error *error);

#endif
