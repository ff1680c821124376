#include "softgl/run/thread.h"
#include <sched.h>
#include <signal.h>
#include <stdio.h>

enum {
	SPINS = 400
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
