#include "softgl/run/pool.h"
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum {
	SPINS = 400
};

struct helper {
	struct sgl_pool *pool;
	int number;
	pthread_t thread;
	sem_t wake;
	// Set by the caller; whoever clears it first decides whether the helper takes part.
	atomic_bool invited;
};

struct sgl_pool {
	sgl_job *job; // NULL ends the helpers
	void *data;
	sem_t done;
	int helper_count;
	struct helper helpers[];
};

void sgl_wait(sem_t *semaphore) {
	while (sem_wait(semaphore) != 0) {
		// A signal handler interrupted the wait.
	}
}

void sgl_wait_briefly(sem_t *semaphore) {
	for (int i = 0; i < SPINS; i++) {
		if (sem_trywait(semaphore) == 0) {
			return;
		}
		sched_yield();
	}
	sgl_wait(semaphore);
}

static void *serve(void *data) {
	struct helper *helper = data;
	struct sgl_pool *pool = helper->pool;
	for (;;) {
		sgl_wait(&helper->wake);
		if (!atomic_exchange(&helper->invited, false)) {
			continue;
		}
		if (pool->job == NULL) {
			return NULL;
		}
		pool->job(pool->data, helper->number);
		sem_post(&pool->done);
	}
}

bool sgl_thread_start(
	pthread_t *thread, const char *name, int number, void *(*run)(void *), void *data) {
	// The program's signals are for its own threads, but a blocked fault would kill it: SIGBUS,
	// for one, is how wlroots survives a client that shrinks its buffer.
	static const int faults[] = {SIGBUS, SIGSEGV, SIGILL, SIGFPE, SIGTRAP};
	sigset_t blocked, previous;
	sigfillset(&blocked);
	for (size_t i = 0; i < sizeof(faults) / sizeof(*faults); i++) {
		sigdelset(&blocked, faults[i]);
	}
	pthread_sigmask(SIG_SETMASK, &blocked, &previous);
	bool started = pthread_create(thread, NULL, run, data) == 0;
	pthread_sigmask(SIG_SETMASK, &previous, NULL);
	if (started) {
		char numbered[16];
		snprintf(numbered, sizeof(numbered), "%.12s%d", name, (unsigned char)number);
		pthread_setname_np(*thread, numbered);
	}
	return started;
}

static bool start_helper(struct sgl_pool *pool, struct helper *helper) {
	helper->pool = pool;
	helper->number = pool->helper_count + 1;
	sem_init(&helper->wake, 0, 0);
	if (!sgl_thread_start(&helper->thread, "softgl:", helper->number, serve, helper)) {
		sem_destroy(&helper->wake);
		return false;
	}
	return true;
}

struct sgl_pool *sgl_pool_create(int size) {
	struct sgl_pool *pool = calloc(1, sizeof(*pool) + (size - 1) * sizeof(struct helper));
	if (pool == NULL) {
		return NULL;
	}
	sem_init(&pool->done, 0, 0);
	while (
		pool->helper_count < size - 1 && start_helper(pool, &pool->helpers[pool->helper_count])) {
		pool->helper_count++;
	}
	return pool;
}

static void invite(struct sgl_pool *pool, int count, sgl_job *job, void *data) {
	pool->job = job;
	pool->data = data;
	for (int i = 0; i < count; i++) {
		pool->helpers[i].invited = true;
		sem_post(&pool->helpers[i].wake);
	}
}

void sgl_pool_destroy(struct sgl_pool *pool) {
	invite(pool, pool->helper_count, NULL, NULL);
	for (int i = 0; i < pool->helper_count; i++) {
		pthread_join(pool->helpers[i].thread, NULL);
		sem_destroy(&pool->helpers[i].wake);
	}
	sem_destroy(&pool->done);
	free(pool);
}

int sgl_pool_size(const struct sgl_pool *pool) {
	return pool->helper_count + 1;
}

void sgl_pool_run(struct sgl_pool *pool, int threads, sgl_job *job, void *data) {
	invite(pool, threads - 1, job, data);
	job(data, 0);
	for (int i = 0; i < threads - 1; i++) {
		if (!atomic_exchange(&pool->helpers[i].invited, false)) {
			sgl_wait_briefly(&pool->done);
		}
	}
}
