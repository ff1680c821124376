#include "softgl/api/pixels.h"
#include "softgl/format.h"

struct pixel_format {
	GLenum format, type;
	enum sgl_format known; // SGL_FORMAT_COUNT if only the layout describes it
	struct sgl_layout layout;
};

static const struct pixel_format formats[] = {
	{GL_RGBA, GL_UNSIGNED_BYTE, .known = SGL_ABGR8888},
	{GL_BGRA_EXT, GL_UNSIGNED_BYTE, .known = SGL_ARGB8888},
	{GL_RGB, GL_UNSIGNED_BYTE, .known = SGL_BGR888},
	{GL_RGB, GL_UNSIGNED_SHORT_5_6_5, .known = SGL_RGB565},
	{GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, SGL_FORMAT_COUNT,
		{2, true, {{4, 4}, {8, 4}, {12, 4}, {0, 4}}}},
	{GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1, SGL_FORMAT_COUNT,
		{2, true, {{1, 5}, {6, 5}, {11, 5}, {0, 1}}}},
	{GL_LUMINANCE, GL_UNSIGNED_BYTE, SGL_FORMAT_COUNT, {1, false, {{0, 8}, {0, 8}, {0, 8}}}},
	{GL_LUMINANCE_ALPHA, GL_UNSIGNED_BYTE, SGL_FORMAT_COUNT,
		{2, true, {{0, 8}, {0, 8}, {0, 8}, {8, 8}}}},
	{GL_ALPHA, GL_UNSIGNED_BYTE, SGL_FORMAT_COUNT, {1, true, {[SGL_ALPHA] = {0, 8}}}},
};

const struct pixel_format *gles_pixel_format(struct sgl_gl *gl, GLenum format, GLenum type) {
	bool format_known = false, type_known = false;
	for (size_t i = 0; i < LENGTH(formats); i++) {
		if (formats[i].format == format && formats[i].type == type) {
			return &formats[i];
		}
		format_known |= formats[i].format == format;
		type_known |= formats[i].type == type;
	}
	bad_enum(gl, !format_known, "unknown format");
	bad_enum(gl, !type_known, "unknown type");
	gles_fail(gl, GL_INVALID_OPERATION, "the format and the type do not go together");
	return NULL;
}

static struct sgl_image callers_image(
	const struct pixel_format *format, const void *pixels, int width, int height, int alignment) {
	int bytes =
		format->known < SGL_FORMAT_COUNT ? sgl_layouts[format->known].bytes : format->layout.bytes;
	ptrdiff_t stride = ((ptrdiff_t)width * bytes + alignment - 1) & -alignment;
	return (struct sgl_image){(void *)pixels, stride, width, height, format->known};
}

static void unpack_row(
	uint32_t *to, const uint8_t *from, int count, const struct sgl_layout *layout) {
	for (int x = 0; x < count; x++) {
		to[x] = 0;
	}
	for (int i = 0; i < 4; i++) {
		uint32_t most = (1U << layout->channels[i].bits) - 1, shift = layout->channels[i].shift;
		uint32_t scale = most ? (UINT8_MAX << 16) / most : 0;
		for (int x = 0; x < count; x++) {
			uint32_t word = layout->bytes == 1 ? from[x] : from[2 * x] | from[2 * x + 1] << 8;
			to[x] |= ((word >> shift & most) * scale + 0x8000) >> 16 << 8 * i;
		}
	}
}

void gles_unpack(struct sgl_gl *gl, const struct sgl_image *to, const struct pixel_format *format,
	const void *pixels) {
	struct sgl_image from =
		callers_image(format, pixels, to->width, to->height, gl->values.unpack_alignment);
	if (format->known < SGL_FORMAT_COUNT) {
		sgl_scene_convert(&gl->scene, to, &from);
		return;
	}
	for (int y = 0; y < to->height; y++) {
		unpack_row((uint32_t *)sgl_image_at(to, 0, y), (const uint8_t *)pixels + y * from.stride,
			to->width, &format->layout);
	}
}

struct sgl_image gles_copy(
	struct sgl_gl *gl, const struct sgl_image *to, const struct sgl_image *from, int x, int y) {
	if (x <= -to->width || y <= -to->height || x >= from->width || y >= from->height ||
		to->width == 0 || to->height == 0) {
		return (struct sgl_image){0};
	}
	struct sgl_box box = {sgl_max(x, 0), sgl_max(y, 0),
		sgl_min(x + sgl_min(to->width, INT32_MAX - SGL_MAX_SIZE), from->width),
		sgl_min(y + sgl_min(to->height, INT32_MAX - SGL_MAX_SIZE), from->height)};
	struct sgl_image source = sgl_image_part(from, box), part = source;
	part.data = (uint8_t *)to->data + (box.y1 - y) * to->stride + (box.x1 - x) * 4L;
	part.stride = to->stride;
	part.format = to->format;
	sgl_scene_convert(&gl->scene, &part, &source);
	return part;
}

void glReadPixels(
	GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type, void *pixels) {
	struct sgl_gl *gl = ENTER();
	const struct pixel_format *found = gles_pixel_format(gl, format, type);
	if (found == NULL || bad_value(gl, width < 0 || height < 0, "the size is negative") ||
		bad_operation(gl, found->known != SGL_ABGR8888 && found->known != SGL_ARGB8888,
			"pixels are read as bytes of GL_RGBA or GL_BGRA_EXT")) {
		return;
	}
	const struct sgl_image *from = gles_begin_reading(gl);
	if (from && pixels) {
		struct sgl_image to =
			callers_image(found, pixels, width, height, gl->values.pack_alignment);
		gles_copy(gl, &to, from, x, y);
	}
}
