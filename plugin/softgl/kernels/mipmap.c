#include "softgl/kernels/sample.h"
#include "softgl/mipmap_builder.h"

enum {
	BYTES = LANES * 4
};

SGL_INLINE vu16 mean_of_four(const uint8_t *upper, const uint8_t *lower) {
	vu32 ones = v_splat(0x01010101);
	return (v_dot8(v_load(upper), ones) + v_dot8(v_load(lower), ones) + 2) >> 2;
}

static void halve_plane(uint8_t *texels, const uint8_t *upper, const uint8_t *lower, int count) {
	for (int x = 0; x < count; x += BYTES) {
		v_store(texels + x,
			v_narrow16(mean_of_four(upper + 2 * x, lower + 2 * x),
				mean_of_four(upper + 2 * x + BYTES, lower + 2 * x + BYTES)));
	}
}

// Bilinear sampling is the mean of 2×2 texels where the sides are even, and also serves odd ones.
static void shrink_row(
	const struct sgl_image *to, const struct sgl_image *from, int x1, int x2, int y) {
	float across = (float)from->width / (float)to->width,
		  down = (float)from->height / (float)to->height;
	for (int x = x1; x < x2; x += LANES) {
		vu32 texels = sample_clamped(from, (v_to_float(v_lane_numbers() + x) + 0.5F) * across,
			v_float(((float)y + 0.5F) * down), true);
		v_store_part(sgl_image_at(to, x, y), texels, sgl_min(x2 - x, LANES));
	}
}

void SGL_AT_LEVEL(sgl_build_mipmaps)(
	const struct sgl_image *levels, int count, bool planar, struct sgl_box box) {
	for (const struct sgl_image *from = levels, *to = from + 1; to < levels + count; from = to++) {
		box = (struct sgl_box){box.x1 / 2, box.y1 / 2, sgl_min((box.x2 + 1) / 2, to->width),
			sgl_min((box.y2 + 1) / 2, to->height)};
		for (int y = box.y1; y < box.y2; y++) {
			if (planar) {
				const uint8_t *upper = (uint8_t *)from->data + 2 * (y * from->stride + box.x1);
				halve_plane((uint8_t *)to->data + y * to->stride + box.x1, upper,
					upper + from->stride, sgl_box_width(box));
			} else {
				shrink_row(to, from, box.x1, box.x2, y);
			}
		}
	}
}
