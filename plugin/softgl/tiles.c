// Bins a frame's pieces into tiles and shares those among the workers.
#include "softgl/context.h"
#include "softgl/pool.h"
#include <string.h>

enum {
	// Waking a thread takes about as long as copying this many pixels.
	WORK_PER_THREAD = 96 * 1024,
	// Enough for the threads to finish at about the same time.
	TILES_PER_THREAD = 16,
	// Smaller frames are likely to find their target in the cache.
	MIN_STREAMED_AREA = 512 * 1024,
	TILE_HEIGHT = 64,
	MIN_TILE_HEIGHT = 16,
};

// Memory is fastest in long rows, so tiles are as wide as sharing the work allows. Where most
// rows of the target are columns of a texture, they are square.
static void choose_tiles(struct sgl_tiles *tiles, const struct sgl_frame *frame, int threads) {
	tiles->area = frame->extents;
	tiles->area.x1 &= ~15;
	tiles->area.y1 &= ~1;
	int width = sgl_box_width(tiles->area), height = sgl_box_height(tiles->area);
	if (frame->transposed_area * 2 > frame->area) {
		tiles->width = tiles->height = SGL_TURN_SIDE;
	} else {
		int wanted = threads > 1 ? threads * TILES_PER_THREAD : 1;
		// Every tile of a reduced view costs a row of margin.
		tiles->height = TILE_HEIGHT;
		while (frame->cell_shader == NULL && tiles->height > MIN_TILE_HEIGHT &&
			height < wanted * tiles->height) {
			tiles->height /= 2;
		}
		int columns = sgl_ceil_div(wanted, 2 * sgl_ceil_div(height, tiles->height));
		tiles->width = sgl_max(sgl_whole_lines(sgl_ceil_div(width, columns)), 256);
	}
	tiles->columns = sgl_ceil_div(width, tiles->width);
	tiles->count = tiles->columns * sgl_ceil_div(height, tiles->height);
}

// A plain copy has no arithmetic to hide streaming behind, and is faster through the cache if its
// source and a swapchain of three fit there.
static bool should_stream(const struct sgl_context *gl) {
	const struct sgl_frame *frame = &gl->frame;
	bool cached_copy =
		frame->plain_area * 100 >= frame->area * 99 && frame->area * 4 * 4 <= gl->cache_size;
	return frame->area >= MIN_STREAMED_AREA && !cached_copy;
}

// Moves on the cursor of each tile that a piece touches, filing the piece there if `bins` is set.
static void visit_tiles(const struct sgl_tiles *tiles, const struct sgl_array *pieces,
	size_t *cursors, struct sgl_piece *bins) {
	const struct sgl_piece *piece = pieces->data;
	for (size_t i = 0; i < pieces->count; i++, piece++) {
		int left = (piece->box.x1 - tiles->area.x1) / tiles->width;
		int right = (piece->box.x2 - 1 - tiles->area.x1) / tiles->width;
		int bottom = (piece->box.y2 - 1 - tiles->area.y1) / tiles->height;
		for (int row = (piece->box.y1 - tiles->area.y1) / tiles->height; row <= bottom; row++) {
			for (int column = left; column <= right; column++) {
				size_t slot = cursors[row * tiles->columns + column]++;
				if (bins) {
					bins[slot] = *piece;
				}
			}
		}
	}
}

static bool bin_pieces(struct sgl_tiles *tiles, const struct sgl_array *pieces) {
	size_t *ends = sgl_array_reserve(&tiles->ends, tiles->count, sizeof(*ends));
	if (ends == NULL) {
		return false;
	}
	memset(ends, 0, tiles->count * sizeof(*ends));
	visit_tiles(tiles, pieces, ends, NULL);
	size_t total = 0;
	for (int i = 0; i < tiles->count; i++) {
		size_t count = ends[i];
		ends[i] = total;
		total += count;
	}
	struct sgl_piece *bins = sgl_array_reserve(&tiles->bins, total, sizeof(*bins));
	if (bins == NULL) {
		return false;
	}
	visit_tiles(tiles, pieces, ends, bins);
	return true;
}

static void draw_tiles(void *data, int thread) {
	struct sgl_context *gl = data;
	struct sgl_tiles *tiles = &gl->tiles;
	const size_t *ends = tiles->ends.data;
	const struct sgl_piece *bins = tiles->bins.data;
	for (int i = tiles->next++; i < tiles->count; i = tiles->next++) {
		int x = tiles->area.x1 + i % tiles->columns * tiles->width;
		int y = tiles->area.y1 + i / tiles->columns * tiles->height;
		struct sgl_box box = {x, y, x + tiles->width, y + tiles->height};
		size_t start = i > 0 ? ends[i - 1] : 0;
		sgl_draw_tile(&gl->workers[thread], sgl_box_intersect(box, gl->frame.extents), bins + start,
			ends[i] - start);
	}
	if (tiles->stream) {
		gl->kernels->fence();
	}
}

static int draw_frame(struct sgl_context *gl) {
	double wanted = gl->frame.work / WORK_PER_THREAD;
	int threads = wanted < gl->worker_count ? sgl_max((int)wanted, 1) : gl->worker_count;
	choose_tiles(&gl->tiles, &gl->frame, threads);
	gl->tiles.stream = should_stream(gl);
	if (!bin_pieces(&gl->tiles, &gl->frame.pieces)) {
		gl->out_of_memory = true;
		return 0;
	}
	threads = sgl_min(threads, gl->tiles.count);
	atomic_store_explicit(&gl->tiles.next, 0, memory_order_relaxed);
	sgl_pool_run(gl->pool, threads, draw_tiles, gl);
	return threads - 1;
}

void sgl_flush(struct sgl_context *gl) {
	struct sgl_frame *frame = &gl->frame;
	gl->report.threads_woken = frame->pieces.count > 0 ? draw_frame(gl) : 0;
	gl->report.work = frame->work;
	for (int i = 0; i < gl->worker_count; i++) {
		gl->report.fragments[i] = gl->workers[i].fragments;
		gl->workers[i].fragments = 0;
	}
	sgl_arena_rewind(&frame->layers);
	frame->pieces.count = 0;
	*frame = (struct sgl_frame){.layers = frame->layers, .pieces = frame->pieces};
}
