#include "softgl/view.h"
#include "softgl/context.h"
#include <math.h>
#include <stdlib.h>

// A segment has at most three pixels of margin, and is padded to whole groups.
enum {
	SEGMENT_OVERHEAD = 3 + SGL_GROUP
};

// Where the segments lie in the image: side by side, each from the start of a group.
struct layout {
	int count;
	struct sgl_box boxes[SGL_VIEW_SEGMENTS]; // in the view
	int starts[SGL_VIEW_SEGMENTS + 1];
	int groups[(SGL_VIEW_WIDTH + SGL_VIEW_SEGMENTS * SEGMENT_OVERHEAD) / SGL_GROUP];
};

int sgl_segment_end(const struct sgl_cell *cell, int x) {
	int end = cell->box.x2;
	for (size_t i = 0; i < cell->count; i++) {
		struct sgl_box box = cell->pieces[i].box;
		int edge = box.x1 > x ? box.x1 : box.x2;
		end = edge > x ? sgl_min(end, edge) : end;
	}
	return end;
}

bool sgl_view_next_part(
	const struct sgl_view *view, const struct sgl_cell *cell, struct sgl_box *part) {
	int stride = (int)(SGL_VIEW_WIDTH * view->ratio) + SGL_VIEW_SEGMENTS * SEGMENT_OVERHEAD;
	int rows = SGL_VIEW_PIXELS / stride - 3, height = (int)(rows / view->ratio) & ~1;
	if (!sgl_box_next_part(part, cell->box, SGL_MAX_SIZE, height)) {
		return false;
	}
	// Ending on a cache line lets both sides be streamed.
	int limit = (part->x1 + sgl_strip_width(sgl_box_width(*part), SGL_VIEW_WIDTH - 16) + 15) & ~15;
	int end = part->x1;
	for (int i = 0; i < SGL_VIEW_SEGMENTS; i++) {
		end = sgl_segment_end(cell, end);
	}
	part->x2 = sgl_min(end, limit);
	return true;
}

static struct sgl_axis enlarging_axis(const struct sgl_view *view, int first, int end) {
	int64_t step = llround(view->ratio * SGL_ONE);
	return (struct sgl_axis){
		.origin = step * 3 / 2 - first * SGL_ONE, .step = step, .max = end - first - 1};
}

// The view's pixels that are needed to enlarge it over `box`.
static struct sgl_box view_box(const struct sgl_view *view, struct sgl_box box) {
	struct sgl_axis axis = enlarging_axis(view, 0, 0);
	axis.origin -= SGL_ONE / 2;
	return (struct sgl_box){
		(int)(sgl_axis_at(&axis, box.x1) >> 32),
		(int)(sgl_axis_at(&axis, box.y1) >> 32),
		(int)(sgl_axis_at(&axis, box.x2 - 1) >> 32) + 2,
		(int)(sgl_axis_at(&axis, box.y2 - 1) >> 32) + 2,
	};
}

static void lay_out(struct layout *layout, const struct sgl_view *view, const struct sgl_cell *cell,
	struct sgl_view_image *image) {
	layout->count = layout->starts[0] = 0;
	for (struct sgl_box box = cell->box; box.x1 < cell->box.x2; box.x1 = box.x2) {
		int i = layout->count++, column = layout->starts[i];
		box.x2 = sgl_segment_end(cell, box.x1);
		image->segments[i].box = box;
		layout->boxes[i] = view_box(view, box);
		for (int x = layout->boxes[i].x1; x < layout->boxes[i].x2;
			x += SGL_GROUP, column += SGL_GROUP) {
			layout->groups[column / SGL_GROUP] = x;
		}
		layout->starts[i + 1] = column;
	}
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

// The same layer on the view's grid, stretching its edge texels beyond its bounds.
static struct sgl_layer reduce_layer(const struct sgl_view *view, const struct sgl_layer *layer) {
	struct sgl_layer reduced = *layer;
	if (layer->kernel == SGL_KERNEL_FILL) {
		return reduced;
	}
	struct sgl_box box = layer->transposed ? sgl_box_transpose(layer->bounds) : layer->bounds;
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

static bool takes_groups(const struct sgl_layer *layer, int width) {
	return layer->kernel == SGL_KERNEL_REDUCE && !layer->transposed &&
		width <= sgl_strip_limit(&layer->u);
}

// Draws a layer in the segments from `first` up to `end`: at once if it can, since memory is
// fastest in long rows.
static void draw_layer(const struct sgl_cell *cell, const struct sgl_layer *layer,
	const struct layout *layout, struct sgl_rows pixels, int first, int end) {
	bool at_once = takes_groups(layer, layout->boxes[end - 1].x2 - layout->boxes[first].x1);
	for (int i = first; i < end; i = at_once ? end : i + 1) {
		struct sgl_block block = {.box = layout->boxes[i],
			.out = sgl_rows_at(pixels, layout->starts[i], 0),
			.scratch = &cell->worker->scratch};
		if (at_once) {
			block.box.x2 = layout->boxes[end - 1].x2;
			block.groups = layout->groups + layout->starts[first] / SGL_GROUP;
			block.group_count = (layout->starts[end] - layout->starts[first]) / SGL_GROUP;
		}
		if (layer->blend) {
			block.under = block.out;
		}
		cell->worker->gl->kernels->draw(layer, &block);
	}
}

static struct sgl_layer enlarging_layer(
	const struct sgl_view *view, struct sgl_rows pixels, struct sgl_box box) {
	return (struct sgl_layer){
		.kernel = view->ratio == 0.5 ? SGL_KERNEL_DOUBLE : SGL_KERNEL_BILINEAR,
		.sampler.image = {pixels.data, pixels.stride, sgl_box_width(box), sgl_box_height(box),
			SGL_XRGB8888},
		.u = enlarging_axis(view, box.x1, box.x2),
		.v = enlarging_axis(view, box.y1, box.y2),
		.opacity = UINT16_MAX,
	};
}

void sgl_view_draw(
	const struct sgl_view *view, const struct sgl_cell *cell, struct sgl_view_image *image) {
	struct layout layout;
	lay_out(&layout, view, cell, image);
	struct sgl_rows pixels = {
		.data = (uint8_t *)image->pixels, .stride = layout.starts[layout.count] * 4};
	for (size_t i = 0; i < cell->count; i++) {
		int first = 0, end = 0;
		for (int j = 0; j < layout.count; j++) {
			first += image->segments[j].box.x1 < cell->pieces[i].box.x1;
			end += image->segments[j].box.x1 < cell->pieces[i].box.x2;
		}
		if (first < end) {
			struct sgl_layer layer = reduce_layer(view, cell->pieces[i].layer);
			layer.blend &= i > 0;
			draw_layer(cell, &layer, &layout, pixels, first, end);
		}
	}
	image->segment_count = layout.count;
	image->fragments = 0;
	for (int i = 0; i < layout.count; i++) {
		image->segments[i].layer =
			enlarging_layer(view, sgl_rows_at(pixels, layout.starts[i], 0), layout.boxes[i]);
		image->fragments += sgl_box_area(layout.boxes[i]);
	}
}

bool sgl_layer_reducible(const struct sgl_layer *layer) {
	return !layer->full_rate && layer->edges == NULL && layer->kernel != SGL_KERNEL_SHADE &&
		!sgl_layer_is_deep_copy(layer);
}

// A view shades fewer fragments, but its filter reads every texel.
double sgl_view_cost(const struct sgl_view *view, const struct sgl_layer *layer) {
	double reading = sgl_layer_reading_cost(layer);
	return reading * 1.1 + (sgl_layer_cost(layer) - reading) * view->ratio * view->ratio;
}

double sgl_view_enlarging_cost(const struct sgl_view *view) {
	return view->ratio == 0.5 ? 0.7 : 1.2;
}
