// A job is what the thread pool runs: one frame's tiles, or the parts of a pass before them.
#ifndef SOFTGL_RUN_JOB_H
#define SOFTGL_RUN_JOB_H

#include "softgl/array.h"
#include <stdint.h>

enum {
	SGL_MAX_THREADS = 64,
	SGL_SCRATCH_SIZE = 4 << 20,
};

// The memory that one thread draws with, for every context on its pool.
struct sgl_thread {
	alignas(64) int number;
	void *rect, *tri; // SGL_SCRATCH_SIZE bytes for each kind of tile; they start zeroed
	struct sgl_array pieces; // struct sgl_piece: a stack of the lists of nested boxes
};

// Called once for each tile, on any thread and in any order. It may use streaming stores, which the
// pool fences. Returns the number of fragments shaded.
typedef int64_t sgl_tile_function(void *data, struct sgl_thread *thread, int tile);

struct sgl_job {
	sgl_tile_function *draw;
	void *data;
	int tile_count;
	int threads; // how many are worth using, the caller's included
};

#endif
