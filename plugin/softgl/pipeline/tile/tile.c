// Draws a tile's bins in order.
#include "softgl/kernels/kernels.h"
#include "softgl/pipeline/tile/blocks.h"

static void begin_tile(struct sgl_tile *tile, int index) {
	const struct sgl_pipeline *pipeline = tile->pipeline;
	const struct sgl_surface *surface = pipeline->surface;
	tile->x = index % pipeline->columns * SGL_TILE;
	tile->y = index / pipeline->columns * SGL_TILE;
	tile->box = (struct sgl_box){0, 0, sgl_min(surface->width - tile->x, SGL_TILE),
		sgl_min(surface->height - tile->y, SGL_TILE)};
	tile->sample_count = surface->samples;
	tile->own_contents.place = SGL_IN_IMAGE;
	for (int plane = 0; plane < SGL_PLANES; plane++) {
		struct sgl_tiled *tiled = surface->planes[plane];
		size_t place =
			(surface->first_layers[plane] + pipeline->view) * pipeline->tile_count + index;
		tile->contents[plane] = tiled ? &tiled->tiles[place] : &tile->own_contents;
		tile->planes[plane] =
			tiled ? tiled->samples + place * SGL_TILE_AREA * surface->samples : tile->colors;
	}
	for (int i = 0; i < SGL_CACHED_INTERPOLATORS; i++) {
		tile->interpolators[i].id = 0;
	}
}

static void draw_block(struct sgl_tile *tile, const struct sgl_bin_block *block) {
	const struct sgl_triangle *triangles[SGL_BIN_LENGTH];
	uint32_t count = block->count;
	__builtin_prefetch(block->next);
	for (uint32_t i = 0; i < count; i++) {
		triangles[i] = sgl_triangle_of(tile->pipeline, block->ids[i]);
		__builtin_prefetch(triangles[i]);
		__builtin_prefetch(&triangles[i]->front);
	}
	for (uint32_t i = 0; i < count; i++) {
		if (triangles[i]->draw->clear) {
			clear_tile(tile, triangles[i]->draw->clear);
		} else {
			rasterize(tile, triangles[i], block->ids[i]);
		}
	}
}

static void draw_tile(struct sgl_tile *tile, int index) {
	const struct sgl_pipeline *pipeline = tile->pipeline;
	bool begun = false;
	for (int i = 0; i < pipeline->slice_count; i++) {
		const struct sgl_bin *bins = pipeline->slices[i].bins.data;
		for (const struct sgl_bin_block *block = bins[index].first; block; block = block->next) {
			if (!begun) {
				begin_tile(tile, index);
				begun = true;
			}
			draw_block(tile, block);
		}
	}
	if (begun) {
		shade_span(tile);
		if (tile->has_owners) {
			shade_owners(tile);
		}
		store_colors(tile);
	}
}

static void draw_tiles(struct sgl_tile *tile, struct sgl_pipeline *pipeline) {
	tile->pipeline = pipeline;
	for (int index; (index = pipeline->next++) < pipeline->tile_count;) {
		draw_tile(tile, index);
	}
	v_stream_fence();
}

const struct sgl_tile_kernels SGL_AT_LEVEL(sgl_tile_kernels) = {
	draw_tiles, convert_image, shrink_image};
