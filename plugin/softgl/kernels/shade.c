// The general path: a program's own fragment shader, and the sampler that it calls.
#include "softgl/kernels/kernels.h"
#include "softgl/shader.h"

static struct sgl_vec4 fetch(const struct sgl_image *image, vf32 u, vf32 v) {
	const struct sgl_layout *layout = &sgl_layouts[image->format];
	vi32 x = v_truncate(v_clamp(u, 0, image->width - 1));
	vi32 y = v_truncate(v_clamp(v, 0, image->height - 1));
	vu32 texels;
	for (int i = 0; i < LANES; i++) {
		uint32_t texel = 0;
		memcpy(&texel, sgl_image_at(image, x[i], y[i]), layout->bytes);
		texels[i] = texel;
	}
	struct sgl_vec4 color = {.channels[SGL_ALPHA] = (vf32){0} + 1};
	for (int i = 0; i < (layout->has_alpha ? 4 : 3); i++) {
		uint32_t max = (1U << layout->channels[i].bits) - 1;
		color.channels[i] = v_to_float(texels >> layout->channels[i].shift & max) / (float)max;
	}
	return color;
}

static struct sgl_vec4 mix(struct sgl_vec4 a, struct sgl_vec4 b, vf32 weight) {
	for (int i = 0; i < 4; i++) {
		a.channels[i] += (b.channels[i] - a.channels[i]) * weight;
	}
	return a;
}

struct sgl_vec4 sgl_texture(const struct sgl_sampler *sampler, vf32 u, vf32 v) {
	const struct sgl_image *image = &sampler->image;
	if (sampler->filter == SGL_NEAREST) {
		return fetch(image, u, v);
	}
	u = v_clamp(u - 0.5F, 0, image->width - 1);
	v = v_clamp(v - 0.5F, 0, image->height - 1);
	vf32 left = v_to_float(v_truncate(u)), top = v_to_float(v_truncate(v));
	return mix(mix(fetch(image, left, top), fetch(image, left + 1, top), u - left),
		mix(fetch(image, left, top + 1), fetch(image, left + 1, top + 1), u - left), v - top);
}

void draw_shade(const struct sgl_layer *layer, const struct sgl_block *block) {
	uint32_t *colors = block->scratch->lines[0];
	for (struct sgl_box box = {0}; sgl_box_next_part(&box, block->box, SGL_STRIP, 1);) {
		struct sgl_span span = {box.x1, box.y1, sgl_box_width(box), layer->shading};
		layer->shading->fragment(&span, colors);
		struct sgl_block row = sgl_block_part(block, box);
		merge_rows(&row, (struct sgl_rows){.data = (uint8_t *)colors}, UINT16_MAX);
	}
}
