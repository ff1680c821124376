// What the painter takes its pixels from.
#include "softgl/format.h"
#include "softgl/rect/frame.h"
#include <math.h>

static bool next_layer_part(
	const struct sgl_painter *painter, struct sgl_box *part, struct sgl_box box) {
	const struct sgl_cell cell = sgl_painter_cell(painter, box);
	return sgl_reduced_next_part(painter->foveation->ratio, &cell, part);
}

static struct sgl_patch compose_sharp(
	struct sgl_painter *painter, struct sgl_box box, struct sgl_disc inside) {
	const struct sgl_cell cell = sgl_painter_cell(painter, box);
	painter->fragments += sgl_box_area(box);
	return sgl_draw_patch(&cell, painter->memory->inset);
}

static void compose_reduced(struct sgl_painter *painter, struct sgl_box box, struct sgl_disc hole) {
	const struct sgl_cell cell = sgl_painter_cell(painter, box);
	painter->fragments += sgl_reduced_draw(painter->foveation, &cell, &painter->memory->periphery);
}

const struct sgl_painter_source sgl_layer_source = {
	true, next_layer_part, compose_sharp, compose_reduced};

static bool next_box(const struct sgl_painter *painter, struct sgl_box *part, struct sgl_box box) {
	return sgl_box_next_part(part, box, SGL_MAX_BOX_WIDTH, SGL_MAX_BOX_HEIGHT);
}

static void set_periphery(
	struct sgl_painter *painter, struct sgl_box box, const struct sgl_layer *layer) {
	struct sgl_reduced_image *periphery = &painter->memory->periphery;
	periphery->spans[0] = *layer;
	periphery->pieces[0] = (struct sgl_piece){box, periphery->spans};
	periphery->piece_count = 1;
}

static void take_reduced(struct sgl_painter *painter, struct sgl_box box, struct sgl_disc hole) {
	set_periphery(painter, box, painter->cell->pieces->layer->periphery);
}

const struct sgl_painter_source sgl_image_source = {false, next_box, compose_sharp, take_reduced};

// Gives the request its image, in `pixels`, and runs the shader.
static int64_t run_shader(
	const struct sgl_layer *layer, struct sgl_box_request *request, uint32_t *pixels) {
	struct sgl_box box = request->box;
	int x = box.x1 & (SGL_BOX_BLOCK - 1), y = box.y1 & (SGL_BOX_BLOCK - 1);
	// An odd number of cache lines spreads a block's rows over the cache's sets.
	int stride = (sgl_ceil_div(x + sgl_box_width(box), SGL_BOX_BLOCK) | 1) * SGL_BOX_BLOCK;
	request->image = (struct sgl_image){
		pixels + y * stride + x, stride * 4, sgl_box_width(box), sgl_box_height(box), SGL_XRGB8888};
	return layer->box_shader(layer->box_shader_data, request);
}

static struct sgl_patch shade_sharp(
	struct sgl_painter *painter, struct sgl_box box, struct sgl_disc inside) {
	struct sgl_box_request request = {box, .inside = inside};
	painter->fragments +=
		run_shader(painter->cell->pieces->layer, &request, painter->memory->inset);
	struct sgl_patch patch = {
		{box.x1 - box.x1 % SGL_BOX_BLOCK, box.y1, sgl_whole_lines(box.x2), box.y2}, request.image};
	patch.image.data = (uint32_t *)patch.image.data - box.x1 % SGL_BOX_BLOCK;
	return patch;
}

static void shade_reduced(struct sgl_painter *painter, struct sgl_box box, struct sgl_disc hole) {
	double ratio = painter->foveation->ratio;
	// Enlarging reads up to a pixel away along each axis.
	struct sgl_box_request request = {sgl_reduced_box(ratio, box), ratio,
		.outside = {(hole.x + 1) * (float)ratio, (hole.y + 1) * (float)ratio,
			.radius = fmaxf(hole.radius * (float)ratio - 1.5F, 0)}};
	painter->fragments +=
		run_shader(painter->cell->pieces->layer, &request, painter->memory->reduced);
	struct sgl_layer layer = sgl_enlarging_layer(ratio, request.image.data, box);
	layer.sampler.image.stride = request.image.stride;
	set_periphery(painter, box, &layer);
}

const struct sgl_painter_source sgl_box_shader_source = {
	false, next_box, shade_sharp, shade_reduced};

void sgl_draw_box_shader(
	struct sgl_worker *worker, const struct sgl_layer *layer, const struct sgl_block *block) {
	for (struct sgl_box_request request = {0}; next_box(NULL, &request.box, block->box);) {
		// The cell counts its whole area, of which the shader may leave some out.
		worker->fragments +=
			run_shader(layer, &request, worker->painter.sharp) - sgl_box_area(request.box);
		struct sgl_block part = sgl_block_part(block, request.box);
		worker->frame->kernels->merge(&part,
			(struct sgl_rows){
				request.image.data, request.image.stride, sgl_format_alpha_fill(SGL_XRGB8888)},
			UINT16_MAX);
	}
}
