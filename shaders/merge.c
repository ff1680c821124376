// The inset, fading out with distance from the gaze, to be blended over the periphery.
#include "shaders/shaders.h"
#include "softgl/color.h"
#include "softgl/shader.h"

void SGL_AT_LEVEL(merge_fragments)(const struct sgl_span *span, uint32_t *colors) {
	const float *uniforms = span->shading->uniforms;
	const uint8_t *inset = sgl_image_at(&span->shading->samplers[0].image,
		span->x - (int)uniforms[MERGE_ORIGIN], span->y - (int)uniforms[MERGE_ORIGIN + 1]);
	float dy = (float)span->y + 0.5F - uniforms[MERGE_GAZE + 1];
	// Without a band, the fade is too steep to see.
	float steepness = uniforms[MERGE_BAND] > 0 ? 1 / uniforms[MERGE_BAND] : 1e6F;
	for (int x = 0; x < span->count; x += LANES) {
		vf32 dx = v_to_float(v_lane_numbers() + (span->x + x)) + 0.5F - uniforms[MERGE_GAZE];
		vf32 fade = v_clamp((v_sqrt(dx * dx + dy * dy) - uniforms[MERGE_RADIUS]) * steepness, 0, 1);
		vf32 weight = 1 - fade * fade * (3 - 2 * fade);

		vu32 pixels = v_load_part(inset + x * 4, sgl_min(span->count - x, LANES)) | SGL_OPAQUE;
		if (uniforms[MERGE_HIGHLIGHT] != 0) {
			pixels = v_average(pixels, v_splat(0xffff0000));
		}
		vu16 scale = v_spread_high((vu32)v_truncate(weight * UINT16_MAX) << 16);
		v_store(colors + x, color_to_pixels(color_scale(color_from_pixels(pixels), scale)));
	}
}
