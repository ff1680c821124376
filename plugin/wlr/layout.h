#ifndef FOVEA_WLR_LAYOUT_H
#define FOVEA_WLR_LAYOUT_H

#include "wlr/renderer.h"

// A file in memory that holds the balancer's layout, for the caller to close. NULL if none is to be
// had.
FILE *layout_in_force(struct renderer *renderer);
// Finds the outputs that the layout gives by number. Call it when they or the settings change.
void layout_follow_outputs(struct renderer *renderer);

#endif
