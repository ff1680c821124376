// Reads a table of samples: fovea-track's own, or another program's as the options describe it.
#ifndef FOVEA_TRACK_RECORDING_H
#define FOVEA_TRACK_RECORDING_H

#include "feed.h"
#include <glib.h>

// Of struct sample, not empty, in order, with times from 0. Exits with a message on a fault.
GArray *recording_load(const char *path, const struct options *options, struct feed *feed);

#endif
