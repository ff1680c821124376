// Damages every pixel that a scaled surface's commit changes. wlr_scene leaves some out: it cuts
// the source box to whole texels, and assumes that the surface's box needed no rounding.
#ifndef FOVEA_WLR_SURFACE_DAMAGE_H
#define FOVEA_WLR_SURFACE_DAMAGE_H

#include <math.h>
#include <wlr/types/wlr_scene.h>

// Follows the surfaces that are on the output now, for as long as their nodes last.
void surface_damage_watch(struct wlr_scene_output *scene_output);

// Whether the source, drawn at this size, needs no filter.
static inline bool texels_are_pixels(const struct wlr_fbox *source, int width, int height) {
	return source->width == width && source->height == height && floor(source->x) == source->x &&
		floor(source->y) == source->y;
}

#endif
