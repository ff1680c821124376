// Settings as text, before anything checks them.
#ifndef SETTINGS_ENTRIES_H
#define SETTINGS_ENTRIES_H

#include "fovea.h"

enum {
	MAX_ENTRIES = 4096,
	MAX_VALUE_LENGTH = 3500,
	MAX_FILE_SIZE = 1024 * 1024
};

struct warnings;

// Starts zeroed, and owns its strings.
struct entries {
	struct fovea_setting *items;
	size_t count;
};

void entries_finish(struct entries *entries);

// Copies the strings, trimmed, and with the section in lower case up to its colon. The name after
// the colon loses its quotation marks, and the name * is left out.
bool entries_add(struct entries *entries, struct fovea_setting setting, struct fovea_error *error);
// Leaves out those with the key of `except`, which may be NULL.
bool entries_add_all(struct entries *entries, const struct entries *more,
	const struct fovea_setting *except, struct fovea_error *error);
// Takes "SECTION.KEY=VALUE", or "SECTION.KEY" unless `needs_value`.
bool entries_add_assignment(struct entries *entries, const char *text, bool needs_value,
	const char *origin, struct fovea_error *error);
// `warnings` may be NULL.
bool entries_add_file(struct entries *entries, const char *path, struct warnings *warnings,
	struct fovea_error *error);
// A file of up to MAX_FILE_SIZE, to be freed; or NULL.
char *entries_read_text(const char *path, struct fovea_error *error);

// Whether the section is "KIND" or "KIND:NAME".
bool section_is(const char *section, const char *kind);
// What follows its colon, or NULL.
const char *section_name(const char *section);
// Whether it names that device or output, whose own name may have spaces at its ends.
bool section_names(const char *section, const char *name);
// Whether the two set one key of one section.
bool same_key(const struct fovea_setting *a, const struct fovea_setting *b);

#endif
