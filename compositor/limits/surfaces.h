// Checks and counts what a surface is about to show.
#ifndef COMPOSITOR_LIMITS_SURFACES_H
#define COMPOSITOR_LIMITS_SURFACES_H

#include <wlr/types/wlr_compositor.h>

struct scene;
struct turn;

void surface_limits_watch(struct scene *scene, struct turn *turn, struct wlr_surface *surface);
// Adding to a region takes as long as it has rectangles, so damage in too many becomes one box.
void damage_simplify(pixman_region32_t *damage);

#endif
