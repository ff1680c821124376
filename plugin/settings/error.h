#ifndef SETTINGS_ERROR_H
#define SETTINGS_ERROR_H

#include "fovea.h"

// Both return false, so that a failure takes one line.
__attribute__((format(printf, 2, 3))) bool fail(struct fovea_error *error, const char *format, ...);
// Adds to the message.
__attribute__((format(printf, 2, 3))) bool explain(
	struct fovea_error *error, const char *format, ...);

#endif
