#include "wlr/formats.h"
#include <drm_fourcc.h>
#include <inttypes.h>
#include <wlr/render/drm_format_set.h>
#include <wlr/util/log.h>

#define SAME_NAME(name) [SGL_##name] = DRM_FORMAT_##name

static const uint32_t drm_formats[SGL_FORMAT_COUNT] = {
	SAME_NAME(ARGB8888),
	SAME_NAME(XRGB8888),
	SAME_NAME(ABGR8888),
	SAME_NAME(XBGR8888),
	SAME_NAME(RGBA8888),
	SAME_NAME(RGBX8888),
	SAME_NAME(BGRA8888),
	SAME_NAME(BGRX8888),
	SAME_NAME(RGB888),
	SAME_NAME(BGR888),
	SAME_NAME(RGB565),
	SAME_NAME(BGR565),
	SAME_NAME(ARGB2101010),
	SAME_NAME(XRGB2101010),
	SAME_NAME(ABGR2101010),
	SAME_NAME(XBGR2101010),
};

bool formats_list(struct wlr_drm_format_set *formats, uint64_t modifier) {
	for (int i = 0; i < SGL_FORMAT_COUNT; i++) {
		if (!wlr_drm_format_set_add(formats, drm_formats[i], modifier)) {
			return false;
		}
	}
	return true;
}

// SGL_FORMAT_COUNT if there is none.
static enum sgl_format find(uint32_t drm_format) {
	int i = 0;
	while (i < SGL_FORMAT_COUNT && drm_formats[i] != drm_format) {
		i++;
	}
	return i;
}

bool format_is_known(uint32_t drm_format) {
	return find(drm_format) != SGL_FORMAT_COUNT;
}

bool format_from_drm(uint32_t drm_format, enum sgl_format *format) {
	if (!format_is_known(drm_format)) {
		wlr_log(WLR_ERROR, "Unsupported pixel format 0x%08" PRIX32, drm_format);
		return false;
	}
	*format = find(drm_format);
	return true;
}

uint32_t format_to_drm(enum sgl_format format) {
	return drm_formats[format];
}
