// The CPU workers' threads, and the queue that they and the GPU workers serve.
#ifndef BALANCE_CREW_H
#define BALANCE_CREW_H

#include "balance/queue.h"
#include <semaphore.h>

// A job, and what threads need to draw it.
struct task {
	struct job job;
	struct sgl_context *gl;
	struct tile_costs tiles;
	int wake_fd; // an eventfd to signal when it is drawn, or -1

	int visitors; // threads that are drawing it
	atomic_bool drawn, out_of_memory;
	sem_t ended;
	int64_t end, crew_busy; // the time then, and crew_busy()
	int64_t busy; // the CPUs' time on it
	int64_t fragments[MAX_WORKERS];
};

struct crew;

// It is smaller if the system refuses more threads. Draws on threads 0 to size - 1, and on the
// caller's as thread `size`.
struct crew *crew_create(int size);
void crew_destroy(struct crew *crew);
int crew_size(const struct crew *crew);
// The CPUs' time on all tasks so far.
int64_t crew_busy(const struct crew *crew);

// Draws all of a binned frame on the caller's thread, and returns its fragments.
int64_t crew_draw_here(struct crew *crew, struct sgl_context *gl, const struct sgl_grid *grid);

// Wakes up to `cpu_limit` CPUs, and returns how many. Unless `stand_in` is -1, the caller will
// take that CPU's place in crew_finish(). `speed` is that of all the workers.
int crew_start(struct crew *crew, struct task *task, int cpu_limit, int stand_in, double speed);
// Helps, in the name of `stand_in` unless that is -1, and waits.
void crew_finish(struct crew *crew, struct task *task, int stand_in);

// For a GPU, around the tiles that it delivers. Entering fails if the task is drawn.
bool crew_enter(struct crew *crew, struct task *task);
void crew_leave(struct crew *crew, struct task *task, int worker, int tiles, int64_t fragments);
// Sees to it that CPUs draw the tiles that a GPU will not.
void crew_rescue(struct crew *crew, struct task *task);

#endif
