// The compositor's general path: a program's own fragment shader, and the sampler that it calls.
#include "softgl/kernels/interpolate.h"
#include "softgl/kernels/sample.h"
#include "softgl/shader.h"

vu32 fetch_converted(const struct sgl_image *image, vi32 x, vi32 y) {
	int bytes = sgl_layouts[image->format].bytes;
	uint8_t texels[LANES * 4];
	for (int i = 0; i < LANES; i++) {
		memcpy(texels + i * bytes, sgl_image_at(image, x[i], y[i]), bytes);
	}
	uint32_t line[LANES];
	return v_load(
		native_texels(&(struct sgl_image){texels, 0, LANES, 1, image->format}, 0, 0, LANES, line));
}

struct sgl_vec4 sgl_texture(const struct sgl_sampler *sampler, vf32 u, vf32 v) {
	const struct sgl_image *image = &sampler->image;
	struct position at = {.x = v_truncate(v_clamp(u, 0, image->width) * (float)TEXEL),
		.y = v_truncate(v_clamp(v, 0, image->height) * (float)TEXEL)};
	vu16 whole = v_splat16(UINT16_MAX);
	return color_to_floats(sampler->filter == SGL_NEAREST ? sample_nearest(image, at, whole)
														  : sample_linear(image, at, whole));
}

static void interpolate_run(struct sgl_inputs *inputs, const struct sgl_span *span) {
	struct sgl_interpolator from = sgl_interpolator_at(span->shading->corners, span->x, span->y);
	for (int i = 0; i < span->count; i += LANES) {
		interpolate(inputs, i, ALL_LANES, &from, span->varying_count,
			v_to_float(v_lane_numbers() + i) + from.x, v_float(from.y));
	}
}

void draw_shade(const struct sgl_layer *layer, const struct sgl_block *block) {
	const struct sgl_shading *shading = layer->shading;
	uint32_t *colors = block->scratch->lines[0];
	struct sgl_span span = {
		.shading = shading,
		.uniforms = shading->uniforms,
		.inputs = &block->scratch->inputs,
		.varying_count = shading->varying_count,
	};
	int width = shading->corners ? SGL_MAX_SPAN : SGL_STRIP;
	for (struct sgl_box box = {0}; sgl_box_next_part(&box, block->box, width, 1);) {
		span.x = box.x1;
		span.y = box.y1;
		span.count = sgl_box_width(box);
		if (shading->corners) {
			interpolate_run(&block->scratch->inputs, &span);
		}
		shading->fragment(&span, colors);
		struct sgl_block row = sgl_block_part(block, box);
		merge_rows(&row, (struct sgl_rows){.data = (uint8_t *)colors}, UINT16_MAX);
	}
}
