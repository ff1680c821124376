// The frames under way, and which tile a worker takes next. Nothing here blocks or reads a clock.
// Tiles may be taken by many threads at once; the rest needs the caller's lock.
#ifndef BALANCE_QUEUE_H
#define BALANCE_QUEUE_H

#include "balance/policy.h"
#include <stdatomic.h>

// One worker's region. It takes tiles from the front, and others steal from the back.
struct lane {
	_Atomic uint64_t ends;
	struct sgl_box tiles;
	char rest_of_cache_line[40];
};

struct job {
	struct plan plan;
	int64_t deadline, period;
	int columns, tile_count;
	int tiles_left; // to be finished
	struct lane lanes[MAX_WORKERS]; // as the plan's regions
	signed char lane_of[MAX_WORKERS]; // -1 for a worker with none

	// When the queue last saw that tiles had been taken, and how many were left then.
	int64_t moved;
	int waiting;
	bool late; // it would make others miss their deadlines
	bool urgent; // it needs more workers than its own
	struct job *next;
};

// Whose tiles a CPU takes. A GPU's come last, since it may have drawn them already.
enum reach {
	OWN_TILES,
	CPU_TILES,
	ANY_TILES,
};

// The plan must be filled in.
void job_begin(struct job *job, const struct sgl_grid *grid, int64_t deadline, int64_t period);
// These return a tile, or -1. job_take() stays above the row of tiles `end_row`.
int job_take(struct job *job, int worker, int end_row);
int job_next(struct job *job, int cpu, enum reach reach);
// The row after the last in which the worker still has a tile; 0 if it has none.
int job_last_row(const struct job *job, int worker);

// `speed` is that of all the workers together.
void queue_add(struct job **queue, struct job *job, double speed, int64_t now);
void queue_remove(struct job **queue, struct job *job, double speed, int64_t now);
// The job for a CPU to turn to, or NULL, and whose tiles it is to take there.
struct job *queue_pick(struct job *queue, int cpu, enum reach *reach);

#endif
