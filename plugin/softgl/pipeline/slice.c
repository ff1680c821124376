// Keeps a slice's triangles, and files each under the tiles that it touches.
#include "softgl/pipeline/pipeline.h"
#include <string.h>

enum {
	// Setting a triangle up takes about as long as drawing this many pixels.
	AREA_OF_SET_UP = 64
};

bool sgl_slice_begin(struct sgl_slice *slice, int number, const struct sgl_pipeline *pipeline) {
	sgl_arena_rewind(&slice->arena);
	slice->triangles.count = 0;
	slice->first_id = (uint32_t)number << SGL_ID_BITS | 1;
	slice->columns = pipeline->columns;
	slice->samples = pipeline->surface->samples;
	slice->area = 0;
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

static inline void file_under(struct sgl_slice *slice, int column, int row, uint32_t id) {
	struct sgl_bin *bin = (struct sgl_bin *)slice->bins.data + row * slice->columns + column;
	if (bin->last == NULL || bin->last->count == SGL_BIN_LENGTH) {
		struct sgl_bin_block *block = sgl_slice_take(slice, sizeof(*block));
		if (block == NULL) {
			return;
		}
		block->next = NULL;
		block->count = 0;
		*(bin->last ? &bin->last->next : &bin->first) = block;
		bin->last = block;
	}
	bin->last->ids[bin->last->count++] = id;
}

static void file_large(struct sgl_slice *slice, const struct sgl_corner corners[3],
	struct sgl_box tiles, uint32_t id) {
	struct sgl_edge edges[3] = {0};
	if (corners && sgl_box_width(tiles) > 1 && sgl_box_height(tiles) > 1) {
		sgl_triangle_edges(edges, corners, 0, 0);
		sgl_edges_for_blocks(edges, edges, SGL_TILE, SGL_TILE);
	}
	for (int row = tiles.y1; row < tiles.y2; row++) {
		struct sgl_box span =
			sgl_edges_span(edges, (struct sgl_box){tiles.x1, row, tiles.x2, row + 1});
		for (int column = span.x1; column < span.x2; column++) {
			file_under(slice, column, row, id);
		}
	}
}

void sgl_slice_add(struct sgl_slice *slice, const struct sgl_draw *draw,
	const struct sgl_corner corners[3], struct sgl_box box, bool front) {
	struct sgl_array *triangles = &slice->triangles;
	if (triangles->count == triangles->capacity &&
		(triangles->count >= 1 << (SGL_ID_BITS - 1) ||
			!sgl_array_reserve(triangles, 1, sizeof(struct sgl_triangle)))) {
		slice->out_of_memory = true;
		return;
	}
	uint32_t id = slice->first_id + triangles->count;
	struct sgl_triangle *triangle = (struct sgl_triangle *)triangles->data + triangles->count++;
	if (corners) {
		memcpy(triangle->corners, corners, sizeof(triangle->corners));
	}
	triangle->draw = draw;
	triangle->x1 = box.x1;
	triangle->y1 = box.y1;
	triangle->x2 = box.x2;
	triangle->y2 = box.y2;
	triangle->front = front;
	slice->area += sgl_box_area(box) + AREA_OF_SET_UP;

	struct sgl_box tiles = {(unsigned)box.x1 / SGL_TILE, (unsigned)box.y1 / SGL_TILE,
		(box.x2 - 1U) / SGL_TILE + 1, (box.y2 - 1U) / SGL_TILE + 1};
	if (sgl_box_area(tiles) == 1) {
		file_under(slice, tiles.x1, tiles.y1, id);
	} else {
		file_large(slice, corners, tiles, id);
	}
}
