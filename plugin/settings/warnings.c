#include "settings/warnings.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void warnings_clear(struct warnings *warnings) {
	*warnings->text = '\0';
	warnings->full = false;
}

void warnings_add(struct warnings *warnings, const char *format, ...) {
	static const char more[] = "There are more in the compositor's log.";
	if (warnings == NULL) {
		return;
	}
	struct fovea_error warning;
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(warning.message, sizeof(warning.message), format, arguments);
	va_end(arguments);
	if (warnings->log) {
		warnings->log(warning.message);
	}
	if (!warnings->full) {
		size_t length = strlen(warnings->text), room = sizeof(warnings->text) - length;
		warnings->full = strlen(warning.message) + sizeof(more) + 2 > room;
		snprintf(warnings->text + length, room, "%s%s", length > 0 ? "\n" : "",
			warnings->full ? more : warning.message);
	}
}
