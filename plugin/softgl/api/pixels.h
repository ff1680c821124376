// Pixels in the caller's memory, in GL's formats.
#ifndef SOFTGL_API_PIXELS_H
#define SOFTGL_API_PIXELS_H

#include "softgl/api/gles.h"

struct pixel_format;

// NULL after an error.
const struct pixel_format *gles_pixel_format(struct sgl_gl *gl, GLenum format, GLenum type);
// Fills a native image, which is not empty.
void gles_unpack(struct sgl_gl *gl, const struct sgl_image *to, const struct pixel_format *format,
	const void *pixels);
// Copies from (x, y) of `from` on. What lies outside it is left alone. Returns the part of `to`
// that has been written.
struct sgl_image gles_copy(
	struct sgl_gl *gl, const struct sgl_image *to, const struct sgl_image *from, int x, int y);

#endif
