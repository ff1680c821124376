// The thread pool. Its threads sleep until there are jobs, and draw several jobs at once, by their
// deadlines. Start and finish jobs from one thread, "the caller's".
#ifndef SOFTGL_RUN_POOL_H
#define SOFTGL_RUN_POOL_H

#include "softgl/run/queue.h"
#include <semaphore.h>

struct sgl_pool;

// Has `size` CPU workers, or with 0 one for each usable core; fewer if the system refuses threads.
// The last is the caller's own thread, unless jobs are to run in the `background`.
struct sgl_pool *sgl_pool_create(int size, bool background);
void sgl_pool_destroy(struct sgl_pool *pool);
int sgl_pool_size(const struct sgl_pool *pool);
// The caller's thread is counted, and has the last number.
int sgl_pool_thread_count(const struct sgl_pool *pool);
// The CPUs' time on all measured jobs so far.
int64_t sgl_pool_busy(const struct sgl_pool *pool);

// Shares the tiles evenly, ahead of any other job, then helps and waits. Returns the fragments.
int64_t sgl_pool_run(struct sgl_pool *pool, const struct sgl_job *job);

// A job with a schedule of the caller's making, from sgl_pool_start() until sgl_pool_finish().
struct sgl_submission {
	struct sgl_schedule schedule;
	struct sgl_job job;
	float *measured; // receives the nanoseconds of each tile that a CPU draws; may be NULL
	int wake_fd; // an eventfd to signal when it is drawn, or -1

	// Set by the pool.
	int active_workers;
	atomic_bool drawn;
	sem_t ended;
	int64_t end, pool_busy; // the time then, and sgl_pool_busy()
	int64_t busy; // the CPUs' time on it
	int64_t fragments[SGL_MAX_WORKERS];
};

// Wakes up to job.threads CPUs, and returns how many. Unless `caller_cpu` is -1, the caller will
// take that CPU's place in sgl_pool_finish(). `speed` is that of all the workers, in CPUs.
int sgl_pool_start(
	struct sgl_pool *pool, struct sgl_submission *submission, int caller_cpu, double speed);
// Helps as `caller_cpu`, unless that is -1, and waits.
void sgl_pool_finish(struct sgl_pool *pool, struct sgl_submission *submission, int caller_cpu);

// For a GPU's thread, around the tiles that it takes. Entering fails if the job is drawn.
bool sgl_pool_enter(struct sgl_pool *pool, struct sgl_submission *submission);
void sgl_pool_leave(struct sgl_pool *pool, struct sgl_submission *submission, int worker, int tiles,
	int64_t fragments);
// Sees to it that CPUs draw the tiles that a GPU will not.
void sgl_pool_fall_back(struct sgl_pool *pool, struct sgl_submission *submission);

#endif
