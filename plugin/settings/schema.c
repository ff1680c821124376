#include "settings/schema.h"
#include "settings/entries.h"
#include "settings/error.h"

const struct key *schema_find(
	const struct key *keys, const struct fovea_setting *setting, struct fovea_error *error) {
	fail(error, "%s: unknown key '%.100s' in [%.100s]; expected", setting->origin, setting->key,
		setting->section);
	const char *separator = " one of";
	for (const struct key *key = keys; key->section; key++) {
		if (!section_is(setting->section, key->section)) {
			continue;
		}
		if (names_equal(key->name, setting->key)) {
			return key;
		}
		explain(error, "%s %s", separator, key->name);
		separator = ",";
	}
	return NULL;
}

bool schema_parse(const struct key *key, const struct fovea_setting *setting, char *value,
	void *field, struct fovea_error *error) {
	const struct value_kind *kind = key->type.kind;
	value_strip(value, kind->syntax);
	if (kind->parse(&key->type, value, field)) {
		return true;
	}
	fail(error, "%s: %.100s.%s cannot be '%.100s'; expected ", setting->origin, setting->section,
		key->name, value);
	kind->describe(&key->type, error);
	return false;
}
