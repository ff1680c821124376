// The compositor's general path: a program's own fragment shader, and the sampler that it calls.
#include "softgl/kernels/interpolate.h"
#include "softgl/kernels/sample.h"
#include "softgl/shader.h"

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

struct sgl_vec4 sgl_texture(const struct sgl_sampler *sampler, vf32 u, vf32 v) {
	return sgl_unpack(sample_clamped(&sampler->image, u, v, sampler->filter == SGL_LINEAR));
}

static void interpolate_run(struct sgl_inputs *inputs, const struct sgl_span *span) {
	struct sgl_interpolator from;
	sgl_interpolator_init(
		&from, span->shading->corners, span->x, span->y, span->varying_count, true);
	for (int i = 0; i < span->count; i += LANES) {
		interpolate(inputs, i, &from, v_to_float(v_lane_numbers() + i) + from.x, v_float(from.y));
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
