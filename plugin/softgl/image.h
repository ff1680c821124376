// Pixels in the caller's memory.
#ifndef SOFTGL_IMAGE_H
#define SOFTGL_IMAGE_H

#include <stddef.h>

// Named as in drm_fourcc.h: from the highest bits of a little-endian word to the lowest.
enum sgl_format {
	SGL_ARGB8888,
	SGL_XRGB8888,
	SGL_ABGR8888,
	SGL_XBGR8888,
	SGL_RGBA8888,
	SGL_RGBX8888,
	SGL_BGRA8888,
	SGL_BGRX8888,
	SGL_RGB888,
	SGL_BGR888,
	SGL_RGB565,
	SGL_BGR565,
	SGL_ARGB2101010,
	SGL_XRGB2101010,
	SGL_ABGR2101010,
	SGL_XBGR2101010,
	SGL_FORMAT_COUNT,
};

enum {
	SGL_MAX_SIZE = 32768 // of the side of a target or of a borrowed image
};

// At any alignment.
struct sgl_image {
	void *data;
	ptrdiff_t stride; // in bytes
	int width, height;
	enum sgl_format format;
};

// The channels of an ARGB8888 pixel, from its lowest byte up.
enum {
	SGL_BLUE,
	SGL_GREEN,
	SGL_RED,
	SGL_ALPHA
};

#endif
