// The balancer's layout, in the compound syntax of the Equalizer framework.
#ifndef SETTINGS_LAYOUT_FILE_H
#define SETTINGS_LAYOUT_FILE_H

#include "balance/layout.h"
#include "settings/warnings.h"

extern const char *const split_mode_names[]; // by enum split_mode

// Leaves the serial alone. `path` begins each error. `warnings` may be NULL.
bool layout_parse(struct layout *layout, const char *path, const char *text,
	struct warnings *warnings, struct fovea_error *error);
// Gives the compound of segment N to the Nth of `outputs`, unless another names that output.
void layout_name_segments(struct layout *layout, const char *const *outputs, int count);

// A layout is printed as its head, its compounds and its tail.
void layout_print_head(FILE *file, const struct layout *layout);
// `own` is the output's CPU, or -1 if it is not connected.
void layout_print_compound(FILE *file, const struct compound *compound, int own);
void layout_print_tail(FILE *file);

#endif
