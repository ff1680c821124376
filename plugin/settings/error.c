#include "settings/error.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool fail(struct fovea_error *error, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(error->message, sizeof(error->message), format, arguments);
	va_end(arguments);
	return false;
}

bool explain(struct fovea_error *error, const char *format, ...) {
	size_t length = strlen(error->message);
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(error->message + length, sizeof(error->message) - length, format, arguments);
	va_end(arguments);
	return false;
}
