// The jobs under way, and which tile a worker takes next. Nothing here blocks or reads a clock.
// Tiles may be taken by many threads at once; the rest needs the caller's lock.
#ifndef SOFTGL_RUN_QUEUE_H
#define SOFTGL_RUN_QUEUE_H

#include "softgl/run/plan.h"
#include <stdatomic.h>

// One worker's region. It takes tiles from the front, and others steal from the back.
struct sgl_deque {
	_Atomic uint64_t ends;
	struct sgl_box tiles;
	char rest_of_cache_line[40];
};

// Who is to draw a job's tiles, and by when. Times are in nanoseconds.
struct sgl_schedule {
	struct sgl_plan plan;
	int64_t deadline, period;
	int columns, tile_count;
	int tiles_left; // to be finished
	struct sgl_deque deques[SGL_MAX_WORKERS]; // as the plan's regions
	signed char deque_of[SGL_MAX_WORKERS]; // -1 for a worker with none

	// When the queue last saw that tiles had been taken, and how many were left then.
	int64_t progressed;
	int waiting;
	bool late; // it would make others miss their deadlines
	bool urgent; // it needs more workers than its own
	struct sgl_schedule *next;
};

// Whose tiles a CPU takes. A GPU's come last, since it may have drawn them already.
enum sgl_scope {
	SGL_OWN_TILES,
	SGL_CPU_TILES,
	SGL_ANY_TILES,
};

// The plan must be filled in. Tiles are numbered along the rows.
void sgl_schedule_begin(
	struct sgl_schedule *job, int columns, int rows, int64_t deadline, int64_t period);
// These return a tile, or -1. sgl_schedule_take() stays above the row of tiles `end_row`.
int sgl_schedule_take(struct sgl_schedule *job, int worker, int end_row);
int sgl_schedule_next(struct sgl_schedule *job, int cpu, enum sgl_scope scope);
// The row after the last in which the worker still has a tile; 0 if it has none.
int sgl_schedule_last_row(const struct sgl_schedule *job, int worker);

// `speed` is that of all the workers together.
void sgl_queue_add(
	struct sgl_schedule **queue, struct sgl_schedule *job, double speed, int64_t now);
void sgl_queue_remove(
	struct sgl_schedule **queue, struct sgl_schedule *job, double speed, int64_t now);
// The job for a CPU to turn to, or NULL, and whose tiles it is to take there.
struct sgl_schedule *sgl_queue_pick(struct sgl_schedule *queue, int cpu, enum sgl_scope *scope);

#endif
