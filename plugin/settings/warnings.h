// Lines that were accepted but have no effect, or not the one that they seem to have.
#ifndef SETTINGS_WARNINGS_H
#define SETTINGS_WARNINGS_H

#include "settings/entries.h"

struct warnings {
	void (*log)(const char *message); // gets each one; may be NULL
	char text[MAX_VALUE_LENGTH + 1]; // one a line, as many as fit
	bool full;
};

void warnings_clear(struct warnings *warnings);
// `warnings` may be NULL.
__attribute__((format(printf, 2, 3))) void warnings_add(
	struct warnings *warnings, const char *format, ...);

#endif
