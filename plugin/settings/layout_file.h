// The balancer's layout, in the compound syntax of the Equalizer framework.
#ifndef SETTINGS_LAYOUT_FILE_H
#define SETTINGS_LAYOUT_FILE_H

#include "balance/layout.h"
#include "fovea.h"

// Leaves the serial alone. `path` begins each error.
bool layout_parse(
	struct layout *layout, const char *path, const char *text, struct fovea_error *error);

// A layout is printed as its head, its compounds and its tail.
void layout_print_head(FILE *file, const struct layout *layout);
// `own` is the output's CPU, or -1 if it is not connected.
void layout_print_compound(FILE *file, const struct compound *compound, int own);
void layout_print_tail(FILE *file);

#endif
