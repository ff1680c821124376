// Starting threads and waiting for them, in a library whose program has signals of its own.
#ifndef SOFTGL_RUN_THREAD_H
#define SOFTGL_RUN_THREAD_H

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>

// The thread takes no signal but the faults.
bool sgl_thread_start(
	pthread_t *thread, const char *name, int number, void *(*run)(void *), void *data);
void sgl_wait(sem_t *semaphore);
// For the end of a tile, which takes about as long as falling asleep and being woken would.
void sgl_wait_briefly(sem_t *semaphore);

#endif
