// Draws a tile's bins in order.
#include "softgl/foveation/disc.h"
#include "softgl/kernels/kernels.h"
#include "softgl/tri/tile/blocks.h"

enum {
	LIST_LENGTH = 512,
	STRIDE = 8
};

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
	memset(tile->cached_ids, 0, sizeof(tile->cached_ids));
	tile->farthest = 1;
	tile->state = NULL;
}

static void draw_triangle(struct sgl_tile *tile, const struct sgl_triangle *triangle, uint32_t id) {
	const struct sgl_draw *draw = triangle->draw;
	if (draw->clear) {
		clear_tile(tile, draw->clear);
		tile->state = NULL;
		return;
	}
	if (draw->state != tile->state) {
		tile->state = draw->state;
		tile->walk = begin_state(tile, draw->state);
	}
	tile->walk(tile, triangle, id);
}

// Each triangle is asked for two strides ahead, and what it points to one stride ahead.
static void draw_list(struct sgl_tile *tile, const uint32_t *ids, int count) {
	const struct sgl_triangle *triangles[LIST_LENGTH];
	for (int i = -2 * STRIDE; i < count; i++) {
		int far = i + 2 * STRIDE, near = i + STRIDE;
		if (far < count) {
			triangles[far] = sgl_triangle_of(tile->pipeline, ids[far]);
			sgl_prefetch(triangles[far], sizeof(struct sgl_triangle));
		}
		if (near >= 0 && near < count) {
			sgl_prefetch(triangles[near]->draw, offsetof(struct sgl_draw, first_vertex));
			for (int j = 0; j < 3; j++) {
				sgl_prefetch(triangles[near]->corners[j].varyings, 24);
			}
		}
		if (i >= 0) {
			__builtin_prefetch(triangles[i]->draw->uniforms);
			draw_triangle(tile, triangles[i], ids[i]);
		}
	}
}

static const struct sgl_bin *bin_of(const struct sgl_pipeline *pipeline, int slice, int index) {
	return (const struct sgl_bin *)pipeline->slices[slice].bins.data + index;
}

// Returns whether the tile has anything to draw.
static bool prefetch_bins(const struct sgl_pipeline *pipeline, int index) {
	bool any = false;
	for (int i = 0; i < pipeline->slice_count; i++) {
		const struct sgl_bin *bin = bin_of(pipeline, i, index);
		if (bin->first) {
			sgl_prefetch(bin->first, sizeof(*bin->first));
			sgl_prefetch(bin->last, sizeof(*bin->last));
			any = true;
		}
	}
	return any;
}

static void draw_tile(struct sgl_tile *tile, int index) {
	const struct sgl_pipeline *pipeline = tile->pipeline;
	uint32_t ids[LIST_LENGTH];
	int count = 0;
	begin_tile(tile, index);
	for (int i = 0; i < pipeline->slice_count; i++) {
		const struct sgl_bin *bin = bin_of(pipeline, i, index);
		for (const struct sgl_bin_block *block = bin->first; block; block = block->next) {
			if (count + SGL_BIN_LENGTH > LIST_LENGTH) {
				draw_list(tile, ids, count);
				count = 0;
			}
			memcpy(ids + count, block->ids, sizeof(block->ids));
			count += SGL_BIN_LENGTH - (block->next ? 0 : bin->room);
		}
	}
	draw_list(tile, ids, count);
	shade_span(tile);
	if (tile->has_owners) {
		shade_owners(tile);
	}
	store_colors(tile);
}

// A bit for each block of a row from `first` up to `end`.
static uint32_t block_bits(int first, int end) {
	return first < end ? (uint32_t)((1ULL << end) - (1ULL << first)) : 0;
}

// Notes the blocks that foveation does without. Returns whether any others are left.
static bool apply_stencil(struct sgl_tile *tile, const struct sgl_box_request *wanted, int index) {
	int x = index % tile->pipeline->columns * SGL_TILE,
		y = index / tile->pipeline->columns * SGL_TILE;
	bool any = false;
	for (int row = 0; row < ROWS; row++, y += BLOCK_HEIGHT) {
		struct sgl_box rows = {x, y, x + SGL_TILE, y + BLOCK_HEIGHT};
		struct sgl_box box = sgl_box_intersect(rows, wanted->box);
		box = wanted->inside.radius > 0 ? sgl_disc_touched(&wanted->inside, box) : box;
		struct sgl_box hole = sgl_disc_inside(&wanted->outside, rows);
		uint32_t bits = sgl_box_empty(box)
			? 0
			: block_bits((box.x1 - x) / BLOCK_WIDTH, sgl_ceil_div(box.x2 - x, BLOCK_WIDTH));
		if (!sgl_box_empty(hole)) {
			bits &=
				~block_bits(sgl_ceil_div(hole.x1 - x, BLOCK_WIDTH), (hole.x2 - x) / BLOCK_WIDTH);
		}
		tile->unwanted[row] = ~bits;
		any |= bits != 0;
	}
	return any;
}

static int64_t run_tile(void *data, struct sgl_thread *thread, int index) {
	_Static_assert(sizeof(struct sgl_tile) <= SGL_SCRATCH_SIZE, "the scratch memory is too small");
	struct sgl_tile *tile = thread->tri;
	tile->pipeline = data;
	const struct sgl_box_request *wanted = tile->pipeline->surface->wanted;
	if ((wanted && !apply_stencil(tile, wanted, index)) || !prefetch_bins(tile->pipeline, index)) {
		return 0;
	}
	draw_tile(tile, index);
	return sgl_box_area(tile->box);
}

const struct sgl_tile_kernels SGL_AT_LEVEL(sgl_tile_kernels) = {run_tile, convert_image};
