#ifndef FOVEA_TRACK_TEXT_FILE_H
#define FOVEA_TRACK_TEXT_FILE_H

#include <glib.h>

// The text after any byte order mark, which lasts as long as `mapping` and has no terminator.
// Exits with a message on any failure.
const char *text_file_open(const char *path, size_t max_mib, GMappedFile **mapping, size_t *length);

// Replaces control characters, so that text from outside cannot steer the terminal.
char *printable(char *text);

#endif
