// Draws the pieces of a box from the bottom up. They are stacked in the worker's canvas, but a
// plain texture at the bottom is read in place, and the top one goes straight to the destination.
#include "softgl/rect/frame.h"
#include <string.h>

struct composition {
	const struct sgl_cell *cell;
	struct sgl_box box; // the part of the cell at hand, which fits the canvas
	struct sgl_rows canvas;
	struct sgl_rows below; // where the picture so far is; NULL data for nothing
	struct sgl_rows destination;
	bool stream;
};

static struct sgl_block block_of(const struct composition *composition, struct sgl_rows out) {
	return (struct sgl_block){
		.box = composition->box,
		.out = out,
		.stream = composition->stream && out.data == composition->destination.data,
		.scratch = &composition->cell->worker->scratch,
	};
}

static void move_to(struct composition *composition, struct sgl_rows rows) {
	if (composition->below.data != rows.data) {
		struct sgl_block block = block_of(composition, rows);
		composition->cell->worker->frame->kernels->merge(&block, composition->below, UINT16_MAX);
		composition->below = rows;
	}
}

static void draw(
	struct sgl_worker *worker, const struct sgl_layer *layer, const struct sgl_block *block) {
	if (layer->kernel == SGL_KERNEL_BOX_SHADER) {
		sgl_draw_box_shader(worker, layer, block);
	} else {
		worker->frame->kernels->draw(layer, block);
	}
}

static void paint_partial(
	struct composition *composition, const struct sgl_layer *layer, struct sgl_box box) {
	move_to(composition, composition->canvas);
	struct sgl_block block = block_of(composition, composition->canvas);
	block.under.data = layer->blend ? block.out.data : NULL;
	block.under.stride = block.out.stride;
	struct sgl_block part = sgl_block_part(&block, box);
	draw(composition->cell->worker, layer, &part);
}

static void paint_whole(struct composition *composition, const struct sgl_layer *layer, bool top) {
	if (sgl_layer_reads_in_place(layer)) {
		composition->below = sgl_layer_rows(layer, composition->box);
		return;
	}
	struct sgl_block block =
		block_of(composition, top ? composition->destination : composition->canvas);
	if (layer->blend) {
		block.under = composition->below;
	}
	draw(composition->cell->worker, layer, &block);
	composition->below = block.out;
}

static void compose(struct composition *composition, size_t first) {
	size_t end = composition->cell->count;
	for (size_t i = first; i < end; i++) {
		const struct sgl_piece *piece = &composition->cell->pieces[i];
		struct sgl_box box = sgl_box_intersect(piece->box, composition->box);
		if (sgl_box_contains(box, composition->box)) {
			paint_whole(composition, piece->layer, i + 1 == end);
		} else if (!sgl_box_empty(box)) {
			paint_partial(composition, piece->layer, box);
		}
	}
	move_to(composition, composition->destination);
}

// Steps the composition to the next part of its cell that fits the canvas.
static bool next_part(struct composition *composition, bool needs_canvas) {
	const struct sgl_cell *cell = composition->cell;
	if (!needs_canvas) {
		return sgl_box_next_part(&composition->box, cell->box, SGL_MAX_SIZE, SGL_MAX_SIZE);
	}
	int width = sgl_strip_width(sgl_box_width(cell->box), SGL_STRIP),
		stride = sgl_whole_lines(width);
	composition->canvas = (struct sgl_rows){(uint8_t *)cell->worker->canvas, stride * 4, 0};
	return sgl_box_next_part(&composition->box, cell->box, width, SGL_CANVAS / stride);
}

static struct sgl_rows rows_of(const struct sgl_image *image, int x, int y) {
	return (struct sgl_rows){
		sgl_image_at(image, x, y), image->stride, sgl_format_alpha_fill(image->format)};
}

static bool needs_canvas(const struct sgl_cell *cell) {
	const struct sgl_piece *top = &cell->pieces[cell->count - 1];
	if (!sgl_box_contains(top->box, cell->box)) {
		return true;
	}
	const struct sgl_layer *lowest = cell->pieces[0].layer;
	return cell->count > 2 || (cell->count == 2 && !sgl_layer_reads_in_place(lowest));
}

static struct sgl_image image_of(struct sgl_rows rows, struct sgl_box box, enum sgl_format format) {
	return (struct sgl_image){
		rows.data, rows.stride, sgl_box_width(box), sgl_box_height(box), format};
}

static void convert_to_target(const struct sgl_frame *frame, struct sgl_box box,
	struct sgl_rows rows, enum sgl_format format) {
	struct sgl_image to = sgl_image_part(&frame->target, box), from = image_of(rows, box, format);
	frame->kernels->convert(&to, &from, frame->tiles.stream);
}

static void load_canvas(struct composition *composition) {
	const struct sgl_frame *frame = composition->cell->worker->frame;
	struct sgl_image to = image_of(composition->canvas, composition->box, SGL_ARGB8888);
	struct sgl_image from = sgl_image_part(&frame->target, composition->box);
	frame->kernels->convert(&to, &from, false);
	composition->below = composition->canvas;
}

static void compose_for_conversion(struct composition *composition) {
	const struct sgl_cell *cell = composition->cell;
	const struct sgl_layer *lowest = cell->pieces[0].layer;
	composition->destination = composition->canvas;
	composition->below = (struct sgl_rows){0};
	if (cell->count == 1 && sgl_layer_is_deep_copy(lowest)) {
		struct sgl_layer words = *lowest;
		words.sampler.image.format = SGL_ARGB8888;
		paint_whole(composition, &words, true);
		move_to(composition, composition->canvas);
		convert_to_target(cell->worker->frame, composition->box, composition->canvas,
			lowest->sampler.image.format);
		return;
	}
	// The lowest layer may prove opaque, and then the target need not be read.
	paint_whole(composition, lowest, false);
	bool hidden = !lowest->blend ||
		cell->worker->frame->kernels->all_opaque(
			composition->canvas, sgl_box_width(composition->box), sgl_box_height(composition->box));
	if (!hidden) {
		load_canvas(composition);
	}
	compose(composition, hidden);
	convert_to_target(cell->worker->frame, composition->box, composition->canvas, SGL_ARGB8888);
}

// A narrow cell is not streamed, and its rows are over too soon for the kernels' prefetches.
static void prefetch_target(const struct sgl_image *target, struct sgl_box box) {
	for (int y = box.y1; y < box.y2; y++) {
		for (int x = box.x1 / SGL_GROUP * SGL_GROUP; x < box.x2; x += SGL_GROUP) {
			__builtin_prefetch(sgl_image_at(target, x, y), 1, 2);
		}
	}
}

void sgl_cell_draw(const struct sgl_cell *cell) {
	const struct sgl_frame *frame = cell->worker->frame;
	bool native = sgl_format_is_native(frame->target.format);
	const struct sgl_layer *lowest = cell->pieces[0].layer;
	if (cell->count == 1 && sgl_layer_is_plain(lowest) &&
		!(native && sgl_layer_reads_in_place(lowest))) {
		convert_to_target(
			frame, cell->box, sgl_layer_rows(lowest, cell->box), lowest->sampler.image.format);
		return;
	}
	struct composition composition = {.cell = cell, .stream = native && frame->tiles.stream};
	if (composition.stream && sgl_box_width(cell->box) < SGL_MIN_STREAMED_WIDTH) {
		prefetch_target(&frame->target, cell->box);
	}
	for (bool canvas = !native || needs_canvas(cell); next_part(&composition, canvas);) {
		if (native) {
			composition.destination =
				rows_of(&frame->target, composition.box.x1, composition.box.y1);
			composition.below = composition.destination;
			compose(&composition, 0);
		} else {
			compose_for_conversion(&composition);
		}
	}
}

bool sgl_fits_canvas(struct sgl_box box) {
	return sgl_box_width(box) <= SGL_STRIP &&
		sgl_whole_lines(sgl_box_width(box)) * sgl_box_height(box) <= SGL_CANVAS;
}

bool sgl_cell_draw_if_opaque(const struct sgl_cell *cell) {
	const struct sgl_frame *frame = cell->worker->frame;
	struct composition composition = {.cell = cell};
	next_part(&composition, true);
	composition.below = composition.destination = composition.canvas;
	memset(cell->worker->canvas, 0, composition.canvas.stride * sgl_box_height(cell->box));
	compose(&composition, 0);
	bool opaque = frame->kernels->all_opaque(
		composition.canvas, sgl_box_width(cell->box), sgl_box_height(cell->box));
	if (opaque) {
		convert_to_target(frame, cell->box, composition.canvas, SGL_ARGB8888);
	}
	return opaque;
}

void sgl_cell_draw_image(const struct sgl_cell *cell, const struct sgl_image *image) {
	// The image is in the cache, so it serves as its own canvas.
	struct composition composition = {.cell = cell, .box = cell->box};
	composition.canvas = composition.destination = rows_of(image, 0, 0);
	compose(&composition, 0);
}
