// The inset, fading into the periphery with distance from the gaze.
#include "shaders/shaders.h"
#include "softgl/color.h"
#include "softgl/shader.h"

static const uint8_t *row_of(const struct sgl_span *span, int unit, enum merge_uniform origin) {
	const float *corner = span->shading->uniforms + origin;
	return sgl_image_at(
		&span->shading->samplers[unit].image, span->x - (int)corner[0], span->y - (int)corner[1]);
}

void SGL_AT_LEVEL(merge_fragments)(const struct sgl_span *span, uint32_t *colors) {
	const float *uniforms = span->shading->uniforms;
	const uint8_t *inset = row_of(span, 0, MERGE_INSET_ORIGIN),
				  *periphery = row_of(span, 1, MERGE_PERIPHERY_ORIGIN);
	float dy = (float)span->y + 0.5F - uniforms[MERGE_GAZE + 1];
	// Without a band, the fade is too steep to see.
	float steepness = uniforms[MERGE_BAND] > 0 ? 1 / uniforms[MERGE_BAND] : 1e6F;
	for (int x = 0; x < span->count; x += LANES) {
		vf32 dx = v_to_float(v_lane_numbers() + (span->x + x)) + 0.5F - uniforms[MERGE_GAZE];
		vf32 fade = v_clamp((v_sqrt(dx * dx + dy * dy) - uniforms[MERGE_RADIUS]) * steepness, 0, 1);
		vf32 weight = 1 - fade * fade * (3 - 2 * fade);

		int count = sgl_min(span->count - x, LANES);
		vu32 sharp = v_load_part(inset + x * 4, count),
			 blurred = v_load_part(periphery + x * 4, count);
		if (uniforms[MERGE_HIGHLIGHT] != 0) {
			sharp = v_average(sharp, v_splat(0xffff0000));
		}
		vu16 share = v_spread_high(v_round(weight * UINT16_MAX) << 16);
		struct color color =
			color_mix(color_from_pixels(sharp), share, color_from_pixels(blurred), ~share);
		v_store(colors + x, color_to_pixels(color) | SGL_OPAQUE);
	}
}
