#include "settings/entries.h"
#include "settings/error.h"
#include "settings/values.h"
#include <stdlib.h>
#include <string.h>

void entries_finish(struct entries *entries) {
	for (size_t i = 0; i < entries->count; i++) {
		// One allocation holds all four strings.
		free((char *)entries->items[i].section);
	}
	free(entries->items);
	*entries = (struct entries){0};
}

// Text pasted from a web page brings no-break spaces, which are two bytes long.
static bool is_blank(const char *text, size_t length) {
	return length == 1 ? *text == ' ' || *text == '\t' : memcmp(text, "\xc2\xa0", 2) == 0;
}

// Copies `length` bytes less the blanks at both ends, and returns the end of the copy.
static char *copy_trimmed(char *to, const char *text, size_t length) {
	for (size_t size = 1; size <= 2 && size <= length; size++) {
		bool leading = is_blank(text, size);
		if (leading || is_blank(text + length - size, size)) {
			text += leading ? size : 0;
			length -= size;
			size = 0;
		}
	}
	memmove(to, text, length);
	to[length] = '\0';
	return to + length;
}

// Writes ":NAME", or nothing for the name that stands for all.
static char *copy_name(char *to, const char *text) {
	char *name = to + 1, *end = copy_trimmed(name, text, strlen(text));
	if (end - name >= 2 && (*name == '"' || *name == '\'') && end[-1] == *name) {
		end = copy_trimmed(name, name + 1, end - name - 2);
	}
	*to = strcmp(name, "*") == 0 ? '\0' : ':';
	return *to ? end : to;
}

static char *copy_section(char *to, const char *section) {
	size_t length = strcspn(section, ":");
	char *end = copy_trimmed(to, section, length);
	for (; to < end; to++) {
		*to = ascii_lower(*to);
	}
	return section[length] == ':' ? copy_name(end, section + length + 1) : end;
}

bool entries_add(struct entries *entries, struct fovea_setting setting, struct fovea_error *error) {
	size_t key_length = strlen(setting.key), value_length = strlen(setting.value);
	if (entries->count == MAX_ENTRIES) {
		return fail(error, "%s: more than %d settings", setting.origin, MAX_ENTRIES);
	}
	if (value_length > MAX_VALUE_LENGTH) {
		return fail(error, "%s: the value is over %d bytes long", setting.origin, MAX_VALUE_LENGTH);
	}
	struct fovea_setting *items = reallocarray(entries->items, entries->count + 1, sizeof(*items));
	if (items == NULL) {
		return fail(error, "out of memory");
	}
	entries->items = items;
	char *section =
		malloc(strlen(setting.section) + key_length + value_length + strlen(setting.origin) + 4);
	if (section == NULL) {
		return fail(error, "out of memory");
	}
	char *key = copy_section(section, setting.section) + 1;
	char *value = copy_trimmed(key, setting.key, key_length) + 1;
	char *origin = copy_trimmed(value, setting.value, value_length) + 1;
	copy_trimmed(origin, setting.origin, strlen(setting.origin));
	items[entries->count++] = (struct fovea_setting){section, key, value, origin};
	return true;
}

bool entries_add_all(struct entries *entries, const struct entries *more,
	const struct fovea_setting *except, struct fovea_error *error) {
	for (size_t i = 0; i < more->count; i++) {
		if (!(except && same_key(&more->items[i], except)) &&
			!entries_add(entries, more->items[i], error)) {
			return false;
		}
	}
	return true;
}

bool entries_add_assignment(struct entries *entries, const char *text, bool needs_value,
	const char *origin, struct fovea_error *error) {
	char *section = strdup(text), *value = section;
	if (section == NULL) {
		return fail(error, "out of memory");
	}
	char *dot = strrchr(strsep(&value, "="), '.');
	bool added = false;
	if (dot == NULL || (value != NULL) != needs_value) {
		fail(error, "%s: expected SECTION.KEY%s, not '%.200s'", origin, needs_value ? "=VALUE" : "",
			text);
	} else {
		*dot = '\0';
		added = entries_add(
			entries, (struct fovea_setting){section, dot + 1, value ? value : "", origin}, error);
	}
	free(section);
	return added;
}

bool section_is(const char *section, const char *kind) {
	size_t length = strlen(kind);
	return strncmp(section, kind, length) == 0 && strchr(":", section[length]);
}

const char *section_name(const char *section) {
	const char *colon = strchr(section, ':');
	return colon ? colon + 1 : NULL;
}

bool section_names(const char *section, const char *name) {
	const char *own = section_name(section);
	if (own == NULL || name == NULL) {
		return false;
	}
	name += strspn(name, " ");
	size_t length = strlen(own);
	return strncasecmp(own, name, length) == 0 && name[length + strspn(name + length, " ")] == '\0';
}

bool same_key(const struct fovea_setting *a, const struct fovea_setting *b) {
	// Super+_ is not Super+-.
	bool is_binding = strcmp(a->section, "bindings") == 0;
	return (is_binding ? strcasecmp(a->key, b->key) == 0 : names_equal(a->key, b->key)) &&
		strcasecmp(a->section, b->section) == 0;
}
