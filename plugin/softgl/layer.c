#include "softgl/layer.h"
#include "softgl/kernel.h"
#include <math.h>
#include <stdlib.h>

// NaN gives 0.
static uint16_t quantize(float value, int one) {
	return value > 0 ? (uint16_t)((value < 1 ? value : 1) * one + 0.5F) : 0;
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

// The bounds along u and v.
static struct sgl_box texture_bounds(const struct sgl_layer *layer) {
	struct sgl_box box = layer->bounds;
	return layer->transposed ? (struct sgl_box){box.y1, box.x1, box.y2, box.x2} : box;
}

void sgl_layer_set_texture(
	struct sgl_layer *layer, const struct sgl_sampler *sampler, float opacity) {
	layer->sampler = *sampler;
	layer->opacity = quantize(opacity, UINT16_MAX);
	layer->blend &= layer->opacity != UINT16_MAX || sgl_layouts[sampler->image.format].has_alpha;
	layer->u.min = layer->v.min = 0;
	layer->u.max = sampler->image.width - 1;
	layer->v.max = sampler->image.height - 1;

	struct sgl_box box = texture_bounds(layer);
	if (is_one_to_one(&layer->u, sampler->filter) && is_one_to_one(&layer->v, sampler->filter) &&
		stays_inside(&layer->u, box.x1, box.x2) && stays_inside(&layer->v, box.y1, box.y2)) {
		layer->kernel = SGL_KERNEL_COPY;
	} else {
		layer->kernel = sampler->filter == SGL_NEAREST ? SGL_KERNEL_NEAREST : SGL_KERNEL_BILINEAR;
	}
}

bool sgl_layer_hides(const struct sgl_layer *layer) {
	return !layer->blend && layer->edges == NULL;
}

bool sgl_layer_is_deep_copy(const struct sgl_layer *layer) {
	return layer->kernel == SGL_KERNEL_COPY &&
		sgl_layouts[layer->sampler.image.format].channels[SGL_GREEN].bits > 8 && !layer->blend &&
		layer->opacity == UINT16_MAX;
}

bool sgl_layer_reducible(const struct sgl_layer *layer) {
	return !layer->full_rate && layer->edges == NULL && layer->kernel != SGL_KERNEL_SHADE;
}

static struct sgl_axis reduce_axis(const struct sgl_axis *axis, int first, int end, double ratio) {
	// Only the texels that the primitive shows: a cropped texture must not bleed.
	int a = sgl_axis_texel(axis, sgl_axis_at(axis, first));
	int b = sgl_axis_texel(axis, sgl_axis_at(axis, end - 1));
	int64_t step = llround((double)axis->step / ratio);
	return (struct sgl_axis){
		.origin = axis->origin - axis->step * 3 / 2 + step / 2,
		.step = step,
		.min = sgl_min(a, b),
		.max = sgl_max(a, b),
	};
}

struct sgl_layer sgl_layer_reduce(const struct sgl_layer *layer, const struct sgl_view *view) {
	struct sgl_layer reduced = *layer;
	if (layer->kernel == SGL_KERNEL_FILL) {
		return reduced;
	}
	struct sgl_box box = texture_bounds(layer);
	reduced.u = reduce_axis(&layer->u, box.x1, box.x2, view->ratio);
	reduced.v = reduce_axis(&layer->v, box.y1, box.y2, view->ratio);
	reduced.taps = view->taps;
	// A single pixel's texels must fit a line.
	if (view->taps == 1 || llabs(reduced.u.step) > SGL_LINE * SGL_ONE) {
		reduced.kernel = SGL_KERNEL_NEAREST;
	} else if (layer->sampler.filter == SGL_LINEAR && llabs(reduced.u.step) <= SGL_ONE &&
		llabs(reduced.v.step) <= SGL_ONE) {
		reduced.kernel = SGL_KERNEL_BILINEAR;
	} else {
		reduced.kernel = SGL_KERNEL_REDUCE;
	}
	return reduced;
}

static struct sgl_axis enlarging_axis(const struct sgl_view *view, int first, int end) {
	int64_t step = llround(view->ratio * SGL_ONE);
	return (struct sgl_axis){
		.origin = step * 3 / 2 - first * SGL_ONE, .step = step, .max = end - first - 1};
}

struct sgl_box sgl_view_box(const struct sgl_view *view, struct sgl_box box) {
	struct sgl_axis axis = enlarging_axis(view, 0, 0);
	axis.origin -= SGL_ONE / 2;
	return (struct sgl_box){
		(int)(sgl_axis_at(&axis, box.x1) >> 32),
		(int)(sgl_axis_at(&axis, box.y1) >> 32),
		(int)(sgl_axis_at(&axis, box.x2 - 1) >> 32) + 2,
		(int)(sgl_axis_at(&axis, box.y2 - 1) >> 32) + 2,
	};
}

struct sgl_layer sgl_view_layer(
	const struct sgl_view *view, const struct sgl_image *image, struct sgl_box box) {
	return (struct sgl_layer){
		.kernel = SGL_KERNEL_BILINEAR,
		.sampler = {.image = *image},
		.u = enlarging_axis(view, box.x1, box.x2),
		.v = enlarging_axis(view, box.y1, box.y2),
		.opacity = UINT16_MAX,
	};
}

double sgl_layer_cost(const struct sgl_layer *layer, const struct sgl_view *view) {
	static const double shading[SGL_KERNEL_COUNT] = {
		[SGL_KERNEL_FILL] = 0.3,
		[SGL_KERNEL_COPY] = 0.5,
		[SGL_KERNEL_NEAREST] = 0.8,
		[SGL_KERNEL_BILINEAR] = 1.5,
		[SGL_KERNEL_SHADE] = 10,
	};
	double per_fragment = shading[layer->kernel] + (layer->transposed ? 1 : 0);
	double reading = 0;
	if (layer->kernel != SGL_KERNEL_FILL && layer->kernel != SGL_KERNEL_SHADE) {
		double texels = fabs((double)layer->u.step * layer->v.step) / SGL_ONE / SGL_ONE;
		reading = (texels < 16 ? texels : 16) *
			(sgl_format_is_native(layer->sampler.image.format) ? 0.5 : 1);
	}
	// A reduced view shades fewer fragments, but its filter reads every texel.
	return view ? reading * 1.1 + per_fragment * view->ratio * view->ratio : reading + per_fragment;
}
