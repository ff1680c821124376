// A window that fills one screen and shows a dot to look at.
#ifndef FOVEA_TRACK_TARGET_H
#define FOVEA_TRACK_TARGET_H

#include "desktop.h"
#include <stdbool.h>

struct target *target_create(struct desktop *desktop, const struct screen *screen);
void target_destroy(struct target *target);

// `spot` is in fractions of the screen.
void target_show(struct target *target, const double spot[2], unsigned number, unsigned count);
// By clock_now(); INT64_MAX until the compositor has drawn the dot.
int64_t target_shown_at(const struct target *target);
// Whether the user has pressed a key, or closed the window.
bool target_dismissed(const struct target *target);

#endif
