// Samples an image that has any format and no border.
#include "softgl/kernels/sample.h"

static bool can_gather(const struct sgl_image *image) {
	return sgl_format_is_native(image->format) &&
		(size_t)image->stride <= INT32_MAX / (size_t)image->height;
}

// Takes texels from -1 up to the image's size.
static vu32 fetch(const struct sgl_image *image, vi32 x, vi32 y) {
	x += (x >= image->width) - (x < 0);
	y += (y >= image->height) - (y < 0);
	if (can_gather(image)) {
		return v_gather(image->data, y * (int)image->stride + x * 4);
	}
	int bytes = sgl_layouts[image->format].bytes;
	uint8_t texels[LANES * 4];
	for (int i = 0; i < LANES; i++) {
		memcpy(texels + i * bytes, sgl_image_at(image, x[i], y[i]), bytes);
	}
	uint32_t line[LANES];
	return v_load(
		native_texels(&(struct sgl_image){texels, 0, LANES, 1, image->format}, 0, 0, LANES, line));
}

vu32 sample_clamped(const struct sgl_image *image, vf32 u, vf32 v, bool linear) {
	int centre = linear ? TEXEL / 2 : 0;
	vi32 x = v_truncate(v_clamp(u, 0, image->width) * (float)TEXEL) - centre,
		 column = x >> TEXEL_BITS;
	vi32 y = v_truncate(v_clamp(v, 0, image->height) * (float)TEXEL) - centre,
		 row = y >> TEXEL_BITS;
	if (!linear) {
		return fetch(image, column, row) | sgl_format_alpha_fill(image->format);
	}
	struct squares squares;
	find_squares(&squares, (int)image->stride, x, y);
	vu16 whole = v_splat16(UINT16_MAX);
	vi32 at_edge = column | row | (image->width - 2 - column) | (image->height - 2 - row);
	if (!v_any(at_edge) && can_gather(image)) {
		return texels_of(image, sample_squares(image->data, image->stride, &squares, whole));
	}
	vu32 texels[2][2];
	for (int i = 0; i < 4; i++) {
		texels[i / 2][i % 2] = fetch(image, column + i % 2, row + i / 2);
	}
	return texels_of(image, mix_squares(texels, &squares, whole));
}
