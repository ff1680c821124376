#include "wlr/sigbus.h"
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

typedef void signal_handler(int number, siginfo_t *info, void *context);

static atomic_flag held = ATOMIC_FLAG_INIT;
static signal_handler *programs_own, *_Atomic guarded;

void sigbus_hold(void) {
	while (atomic_flag_test_and_set_explicit(&held, memory_order_acquire)) {
		sched_yield();
	}
}

void sigbus_release(void) {
	atomic_flag_clear_explicit(&held, memory_order_release);
}

static void handle_locked(int number, siginfo_t *info, void *context) {
	sigbus_hold();
	// GCC would call through the atomic with a plain load.
	signal_handler *handler = atomic_load(&guarded);
	handler(number, info, context);
	sigbus_release();
}

void sigbus_init(void) {
	struct sigaction action;
	sigaction(SIGBUS, NULL, &action);
	programs_own = action.sa_sigaction;
}

void sigbus_guard(void) {
	struct sigaction action;
	sigaction(SIGBUS, NULL, &action);
	if (action.sa_flags & SA_SIGINFO && action.sa_sigaction != programs_own &&
		action.sa_sigaction != handle_locked) {
		guarded = action.sa_sigaction;
		action.sa_sigaction = handle_locked;
		sigaction(SIGBUS, &action, NULL);
	}
}
