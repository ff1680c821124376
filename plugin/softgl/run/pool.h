// Lasting threads that sleep until there is work.
#ifndef SOFTGL_POOL_H
#define SOFTGL_POOL_H

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>

typedef void sgl_job(void *data, int thread);

struct sgl_pool;

// `size` counts the caller's thread. The pool is smaller if the system refuses more threads.
struct sgl_pool *sgl_pool_create(int size);
void sgl_pool_destroy(struct sgl_pool *pool);
int sgl_pool_size(const struct sgl_pool *pool);

// Runs `job` on the caller's thread, as number 0, and on up to `threads` - 1 others. One that
// wakes after the caller's call has returned skips it, so a job must take work from a shared queue.
void sgl_pool_run(struct sgl_pool *pool, int threads, sgl_job *job, void *data);

// For threads outside a pool. One started here takes no signal but the faults.
bool sgl_thread_start(
	pthread_t *thread, const char *name, int number, void *(*run)(void *), void *data);
void sgl_wait(sem_t *semaphore);
// For the end of a tile, which takes about as long as falling asleep and being woken would.
void sgl_wait_briefly(sem_t *semaphore);

#endif
