#ifndef FOVEA_WLR_HEADSET_SCREENS_H
#define FOVEA_WLR_HEADSET_SCREENS_H

#include <stdbool.h>

struct wlr_output;

// Whether it is a virtual screen in a headset. That foveates by itself, and needs sharp pixels.
bool output_is_virtual_screen(struct wlr_output *output);

#endif
