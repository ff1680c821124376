#include "settings/entries.h"
#include "settings/error.h"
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
	to = mempcpy(to, text, length);
	*to = '\0';
	return to;
}

static char *copy_section(char *to, const char *section) {
	size_t length = strcspn(section, ":");
	char *end = copy_trimmed(to, section, length);
	// Not tolower(): the compositor's locale may have other ideas.
	for (; to < end; to++) {
		*to = *to >= 'A' && *to <= 'Z' ? *to - 'A' + 'a' : *to;
	}
	if (section[length] == ':') {
		*end = ':';
		end = copy_trimmed(end + 1, section + length + 1, strlen(section + length + 1));
	}
	return end;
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

bool entries_add_all(
	struct entries *entries, const struct entries *more, struct fovea_error *error) {
	for (size_t i = 0; i < more->count; i++) {
		if (!entries_add(entries, more->items[i], error)) {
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
