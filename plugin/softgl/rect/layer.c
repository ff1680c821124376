#include "softgl/rect/layer.h"
#include "softgl/format.h"

#include <math.h>
#include <stdlib.h>

// NaN gives 0.
static uint16_t quantize(float value, int one) {
	return value > 0 ? (uint16_t)lrintf((value < 1 ? value : 1) * (float)one) : 0;
}

void sgl_layer_set_color(struct sgl_layer *layer, const float rgba[4]) {
	layer->kernel = SGL_KERNEL_FILL;
	layer->color[SGL_RED] = quantize(rgba[0], 0xff00);
	layer->color[SGL_GREEN] = quantize(rgba[1], 0xff00);
	layer->color[SGL_BLUE] = quantize(rgba[2], 0xff00);
	layer->color[SGL_ALPHA] = quantize(rgba[3], 0xff00);
	layer->blend &= layer->color[SGL_ALPHA] != 0xff00;
}

static bool is_one_to_one(const struct sgl_axis *axis, enum sgl_filter filter) {
	bool centred = (axis->origin & (SGL_ONE - 1)) == SGL_ONE / 2;
	return llabs(axis->step) == SGL_ONE && (centred || filter == SGL_NEAREST);
}

static bool stays_inside(const struct sgl_axis *axis, int first, int end) {
	int64_t a = sgl_axis_at(axis, first) >> 32, b = sgl_axis_at(axis, end - 1) >> 32;
	return a >= axis->min && a <= axis->max && b >= axis->min && b <= axis->max;
}

void sgl_layer_set_texture(
	struct sgl_layer *layer, const struct sgl_sampler *sampler, float opacity) {
	layer->sampler = *sampler;
	layer->opacity = quantize(opacity, UINT16_MAX);
	layer->blend &= layer->opacity != UINT16_MAX || sgl_layouts[sampler->image.format].has_alpha;
	layer->u.min = layer->v.min = 0;
	layer->u.max = sampler->image.width - 1;
	layer->v.max = sampler->image.height - 1;

	struct sgl_box box = layer->transposed ? sgl_box_transpose(layer->bounds) : layer->bounds;
	if (is_one_to_one(&layer->u, sampler->filter) && is_one_to_one(&layer->v, sampler->filter) &&
		stays_inside(&layer->u, box.x1, box.x2) && stays_inside(&layer->v, box.y1, box.y2)) {
		layer->kernel = SGL_KERNEL_COPY;
	} else {
		layer->kernel = sampler->filter == SGL_NEAREST ? SGL_KERNEL_NEAREST : SGL_KERNEL_BILINEAR;
	}
}

bool sgl_layer_hides(const struct sgl_layer *layer) {
	return !layer->blend;
}

bool sgl_layer_is_deep_copy(const struct sgl_layer *layer) {
	return layer->kernel == SGL_KERNEL_COPY &&
		sgl_layouts[layer->sampler.image.format].channels[SGL_GREEN].bits > 8 && !layer->blend &&
		layer->opacity == UINT16_MAX;
}
