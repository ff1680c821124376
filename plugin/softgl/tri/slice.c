// Keeps a slice's triangles, and files each under the tiles that it touches.
#include "softgl/tri/pipeline.h"
#include <string.h>

bool sgl_slice_begin(struct sgl_slice *slice, int number, const struct sgl_pipeline *pipeline) {
	sgl_arena_rewind(&slice->arena);
	slice->triangles.count = 0;
	slice->first_id = (uint32_t)number << SGL_ID_BITS | 1;
	slice->columns = pipeline->columns;
	slice->samples = pipeline->surface->samples;
	slice->area = 0;
	slice->stream = pipeline->threads > 1;
	struct sgl_bin *bins = sgl_array_reserve(&slice->bins, pipeline->tile_count, sizeof(*bins));
	if (bins) {
		memset(bins, 0, pipeline->tile_count * sizeof(*bins));
	}
	slice->out_of_memory = bins == NULL;
	return bins != NULL;
}

void sgl_slice_finish(struct sgl_slice *slice) {
	sgl_array_finish(&slice->triangles);
	sgl_array_finish(&slice->bins);
	sgl_arena_finish(&slice->arena);
}

void *sgl_slice_take(struct sgl_slice *slice, size_t size) {
	void *memory = sgl_arena_take(&slice->arena, size);
	slice->out_of_memory |= memory == NULL;
	return memory;
}

bool sgl_slice_grow(struct sgl_slice *slice) {
	slice->out_of_memory |= slice->triangles.count >= 1 << (SGL_ID_BITS - 1) ||
		!sgl_array_reserve(&slice->triangles, 1, sizeof(struct sgl_triangle));
	return !slice->out_of_memory;
}

bool sgl_slice_extend(struct sgl_slice *slice, struct sgl_bin *bin) {
	struct sgl_bin_block *block = sgl_slice_take(slice, sizeof(*block));
	if (block) {
		block->next = NULL;
		*(bin->last ? &bin->last->next : &bin->first) = block;
		bin->last = block;
		bin->room = SGL_BIN_LENGTH;
	}
	return block != NULL;
}

void sgl_slice_spread(struct sgl_slice *slice, const struct sgl_triangle *triangle, uint32_t id) {
	struct sgl_box box = sgl_triangle_box(triangle);
	struct sgl_box tiles = {box.x1 / SGL_TILE, box.y1 / SGL_TILE, (box.x2 - 1) / SGL_TILE + 1,
		(box.y2 - 1) / SGL_TILE + 1};
	bool may_miss = sgl_box_width(tiles) > 1 && sgl_box_height(tiles) > 1 && !triangle->draw->clear;
	struct sgl_edge edges[3];
	if (may_miss) {
		sgl_triangle_edges(edges, triangle->corners, 0, 0);
		sgl_edges_for_blocks(edges, edges, SGL_TILE, SGL_TILE);
	}
	for (int row = tiles.y1; row < tiles.y2; row++) {
		struct sgl_box span = {tiles.x1, row, tiles.x2, row + 1};
		span = may_miss ? sgl_edges_span(edges, span) : span;
		for (int column = span.x1; column < span.x2; column++) {
			sgl_slice_file(slice, column, row, id);
		}
	}
}
