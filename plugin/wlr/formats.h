#ifndef FOVEA_WLR_FORMATS_H
#define FOVEA_WLR_FORMATS_H

#include "softgl/format.h"

struct wlr_drm_format_set;

bool formats_list(struct wlr_drm_format_set *formats, uint64_t modifier);
bool format_is_known(uint32_t drm_format);
// Logs why it fails.
bool format_from_drm(uint32_t drm_format, enum sgl_format *format);
uint32_t format_to_drm(enum sgl_format format);

#endif
