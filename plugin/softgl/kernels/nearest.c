#include "softgl/kernels/columns.h"

static void gather_strip(const struct sgl_layer *layer, const struct sgl_block *block) {

	struct sgl_scratch *scratch = block->scratch;
	struct sgl_columns *columns = &scratch->columns;
	columns_init(columns, &layer->u, block->box.x1, sgl_box_width(block->box), false, 0);
	int gathered = -1;
	for (int y = block->box.y1; y < block->box.y2; y++) {
		int row = sgl_axis_texel(&layer->v, sgl_axis_at(&layer->v, y));
		if (row != gathered) {
			columns_gather(columns, scratch->lines[1],
				columns_read_row(columns, layer, row, scratch->lines[0]), false);
			gathered = row;
		}
		merge_line(layer, block, y, scratch->lines[1]);
	}
}

void draw_nearest(const struct sgl_layer *layer, const struct sgl_block *block) {
	draw_in_strips(layer, block, gather_strip);
}
