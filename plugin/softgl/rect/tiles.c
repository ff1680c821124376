// Bins a frame's pieces into tiles and shares those among the workers.
#include "softgl/rect/cost.h"
#include "softgl/rect/frame.h"
#include "softgl/run/pool.h"
#include <assert.h>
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
static void size_tiles(
	struct sgl_grid *grid, const struct sgl_frame *frame, struct sgl_tiling tiling) {
	if (frame->recording.transposed_area * 2 > frame->recording.area) {
		grid->width = grid->height = SGL_TURN_SIDE;
		return;
	}
	int width = sgl_box_width(grid->area), height = sgl_box_height(grid->area);
	int wanted = sgl_max(tiling.threads > 1 ? tiling.threads * TILES_PER_THREAD : 1, tiling.tiles);
	// Every tile of a reduced image costs a row of margin.
	grid->height = TILE_HEIGHT;
	while (!frame->foveator.enabled && grid->height > MIN_TILE_HEIGHT &&
		height < wanted * grid->height) {
		grid->height /= 2;
	}
	int columns = sgl_ceil_div(wanted, 2 * sgl_ceil_div(height, grid->height));
	grid->width = sgl_max(sgl_whole_lines(sgl_ceil_div(width, columns)), 256);
}

static struct sgl_grid choose_grid(const struct sgl_frame *frame, struct sgl_tiling tiling) {
	int across = tiling.boundary[0] ? tiling.boundary[0] : 16;
	int down = tiling.boundary[1] ? tiling.boundary[1] : 2;
	struct sgl_grid grid = {.area = frame->recording.extents};
	grid.area.x1 -= grid.area.x1 % across;
	grid.area.y1 -= grid.area.y1 % down;
	size_tiles(&grid, frame, tiling);
	int width = sgl_box_width(grid.area);
	if (tiling.columns > 1) {
		grid.width = sgl_min(grid.width, sgl_whole_lines(sgl_ceil_div(width, tiling.columns)));
	}
	grid.width = sgl_ceil_div(grid.width, across) * across;
	grid.height = sgl_ceil_div(grid.height, down) * down;
	grid.columns = sgl_ceil_div(width, grid.width);
	grid.rows = sgl_ceil_div(sgl_box_height(grid.area), grid.height);
	return grid;
}

// A plain copy has no arithmetic to hide streaming behind, and is faster through the cache if its
// source and a swapchain of three fit there.
static bool should_stream(const struct sgl_frame *frame) {
	const struct sgl_recording *recording = &frame->recording;
	int64_t bytes = recording->area * sgl_layouts[frame->target.format].bytes;
	bool cached_copy =
		recording->plain_area * 100 >= recording->area * 99 && bytes * 4 <= frame->cache_size;
	return recording->area >= MIN_STREAMED_AREA && !cached_copy;
}

static struct sgl_box tiles_touched(const struct sgl_grid *grid, struct sgl_box box) {
	return (struct sgl_box){(box.x1 - grid->area.x1) / grid->width,
		(box.y1 - grid->area.y1) / grid->height, (box.x2 - 1 - grid->area.x1) / grid->width + 1,
		(box.y2 - 1 - grid->area.y1) / grid->height + 1};
}

// Moves on the cursor of each tile that a piece touches, filing the piece there if `bins` is set.
static void visit_tiles(const struct sgl_grid *grid, const struct sgl_array *pieces,
	size_t *cursors, struct sgl_piece *bins) {
	const struct sgl_piece *piece = pieces->data;
	for (size_t i = 0; i < pieces->count; i++, piece++) {
		struct sgl_box touched = tiles_touched(grid, piece->box);
		for (int row = touched.y1; row < touched.y2; row++) {
			for (int column = touched.x1; column < touched.x2; column++) {
				size_t slot = cursors[row * grid->columns + column]++;
				if (bins) {
					bins[slot] = *piece;
				}
			}
		}
	}
}

static bool bin_pieces(struct sgl_tiles *tiles, const struct sgl_array *pieces) {
	int tile_count = tiles->grid.columns * tiles->grid.rows;
	size_t *ends = sgl_array_reserve(&tiles->ends, tile_count, sizeof(*ends));
	if (ends == NULL) {
		return false;
	}
	memset(ends, 0, tile_count * sizeof(*ends));
	visit_tiles(&tiles->grid, pieces, ends, NULL);
	size_t total = 0;
	for (int i = 0; i < tile_count; i++) {
		size_t count = ends[i];
		ends[i] = total;
		total += count;
	}
	struct sgl_piece *bins = sgl_array_reserve(&tiles->bins, total, sizeof(*bins));
	if (bins == NULL) {
		return false;
	}
	visit_tiles(&tiles->grid, pieces, ends, bins);
	return true;
}

int sgl_threads_worth(const struct sgl_frame *frame, int limit) {
	double wanted = frame->recording.work / WORK_PER_THREAD;
	return wanted < limit ? sgl_max((int)wanted, 1) : limit;
}

const struct sgl_grid *sgl_bin(struct sgl_frame *frame, struct sgl_tiling tiling) {
	if (frame->recording.pieces.count == 0) {
		return NULL;
	}
	frame->tiles.grid = choose_grid(frame, tiling);
	frame->tiles.stream = should_stream(frame);
	if (!bin_pieces(&frame->tiles, &frame->recording.pieces)) {
		frame->out_of_memory = true;
		return NULL;
	}
	return &frame->tiles.grid;
}

void sgl_estimate_tiles(const struct sgl_frame *frame, float *work) {
	const struct sgl_grid *grid = &frame->tiles.grid;
	memset(work, 0, sizeof(*work) * grid->columns * grid->rows);
	const struct sgl_piece *piece = frame->recording.pieces.data;
	for (size_t i = 0; i < frame->recording.pieces.count; i++, piece++) {
		float cost = (float)sgl_layer_cost(piece->layer, frame->level);
		struct sgl_box touched = tiles_touched(grid, piece->box);
		for (int y = touched.y1; y < touched.y2; y++) {
			for (int x = touched.x1; x < touched.x2; x++) {
				struct sgl_box tile = sgl_grid_pixels(grid, (struct sgl_box){x, y, x + 1, y + 1});
				work[y * grid->columns + x] +=
					cost * (float)sgl_box_area(sgl_box_intersect(tile, piece->box));
			}
		}
	}
}

static int64_t draw_tile(void *data, struct sgl_thread *thread, int tile) {
	static_assert(sizeof(struct sgl_worker) <= SGL_SCRATCH_SIZE, "the scratch memory is too small");
	struct sgl_frame *frame = data;
	struct sgl_worker *worker = thread->rect;
	worker->frame = frame;
	worker->thread = thread;
	worker->fragments = 0;
	const size_t *ends = frame->tiles.ends.data;
	size_t start = tile > 0 ? ends[tile - 1] : 0;
	sgl_draw_tile(worker,
		sgl_box_intersect(sgl_grid_tile(&frame->tiles.grid, tile), frame->recording.extents),
		(const struct sgl_piece *)frame->tiles.bins.data + start, ends[tile] - start);
	return worker->fragments;
}

struct sgl_job sgl_binned_job(struct sgl_frame *frame, int threads) {
	return (struct sgl_job){
		draw_tile, frame, frame->tiles.grid.columns * frame->tiles.grid.rows, threads};
}

bool sgl_forget(struct sgl_frame *frame) {
	struct sgl_recording *recording = &frame->recording;
	sgl_arena_rewind(&recording->layers);
	recording->pieces.count = 0;
	*recording = (struct sgl_recording){.layers = recording->layers, .pieces = recording->pieces};
	return !atomic_exchange(&frame->out_of_memory, false);
}

int64_t sgl_frame_draw(struct sgl_frame *frame) {
	int threads = sgl_threads_worth(frame, sgl_pool_size(frame->pool));
	int64_t fragments = 0;
	if (sgl_bin(frame, (struct sgl_tiling){.threads = threads})) {
		struct sgl_job job = sgl_binned_job(frame, threads);
		fragments = sgl_pool_run(frame->pool, &job);
	}
	return sgl_forget(frame) ? fragments : -1;
}
