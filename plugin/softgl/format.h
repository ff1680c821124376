// Where the channels lie in each pixel format.
#ifndef SOFTGL_FORMAT_H
#define SOFTGL_FORMAT_H

#include "softgl/box.h"
#include "softgl/image.h"
#include "softgl/level.h"

#define SGL_OPAQUE 0xff000000U

struct sgl_layout {
	int bytes;
	bool has_alpha; // if not, the alpha channel is padding, or has no bits
	struct {
		uint8_t shift, bits;
	} channels[4];
};

extern const struct sgl_layout sgl_layouts[SGL_FORMAT_COUNT];

// Whether kernels read and write the format as it is.
static inline bool sgl_format_is_native(enum sgl_format format) {
	return format == SGL_ARGB8888 || format == SGL_XRGB8888;
}

// What to OR into a native pixel to give it its alpha.
static inline uint32_t sgl_format_alpha_fill(enum sgl_format format) {
	return format == SGL_XRGB8888 ? SGL_OPAQUE : 0;
}

static inline uint8_t *sgl_image_at(const struct sgl_image *image, int x, int y) {
	return (uint8_t *)image->data + y * image->stride + x * sgl_layouts[image->format].bytes;
}

static inline struct sgl_image sgl_image_part(const struct sgl_image *image, struct sgl_box box) {
	return (struct sgl_image){sgl_image_at(image, box.x1, box.y1), image->stride,
		sgl_box_width(box), sgl_box_height(box), image->format};
}

// The part of row `y` between the columns that is opaque, if only its two ends are not. Otherwise,
// and in formats that do not keep alpha in the top byte, the box is empty.
struct sgl_box sgl_opaque_run(
	enum sgl_level level, const struct sgl_image *image, int x1, int x2, int y);

#endif
