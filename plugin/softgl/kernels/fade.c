// Fades the inset into the periphery with distance from the gaze. shaders/merge.glsl matches it.
#include "softgl/color.h"
#include "softgl/kernels/kernels.h"

void fade_inset(const struct sgl_foveation *foveation, struct sgl_box box, struct sgl_rows inset,
	struct sgl_rows periphery) {
	const struct sgl_disc disc = foveation->inset;
	bool highlight = foveation->highlight;
	// Without a band, the fade is too steep to see.
	float steepness = disc.band > 0 ? 1 / disc.band : 1e6F;
	for (int y = 0; y < sgl_box_height(box); y++) {
		float dy = (float)(box.y1 + y) + 0.5F - disc.y;
		for (int x = 0; x < sgl_box_width(box); x += LANES) {
			vf32 dx = v_to_float(v_lane_numbers() + (box.x1 + x)) + 0.5F - disc.x;
			vf32 fade = v_clamp((v_sqrt(dx * dx + dy * dy) - disc.radius) * steepness, 0, 1);
			vf32 weight = 1 - fade * fade * (3 - 2 * fade);

			int count = sgl_min(sgl_box_width(box) - x, LANES);
			uint8_t *pixels = inset.data + y * inset.stride + x * 4;
			vu32 sharp = v_load_part(pixels, count),
				 blurred = v_load_part(periphery.data + y * periphery.stride + x * 4, count);
			if (highlight) {
				sharp = v_average(sharp, v_splat(0xffff0000));
			}
			vu16 share = v_spread_high(v_round(weight * UINT16_MAX) << 16);
			struct color color =
				color_mix(color_from_pixels(sharp), share, color_from_pixels(blurred), ~share);
			v_store_part(pixels, color_to_pixels(color) | SGL_OPAQUE, count);
		}
	}
}
