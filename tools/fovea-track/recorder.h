// Writes samples as the CSV that `replay` reads without options.
#ifndef FOVEA_TRACK_RECORDER_H
#define FOVEA_TRACK_RECORDER_H

#include "sample.h"

// Exits with a message on failure. It never replaces a file. "-" is standard output.
struct recorder *recorder_create(const char *path);
// False, after a message, on failure.
bool recorder_write(struct recorder *recorder, const struct sample *sample);
void recorder_destroy(struct recorder *recorder);

#endif
