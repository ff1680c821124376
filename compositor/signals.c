#include "signals.h"

#include <pthread.h>
#include <signal.h>

static pthread_t main_thread;

static void block_signal(int number) {
	sigset_t set;
	sigemptyset(&set);
	sigaddset(&set, number);
	pthread_sigmask(SIG_BLOCK, &set, NULL);
}

void signals_prepare(void) {
	main_thread = pthread_self();
	block_signal(SIGCHLD);
	block_signal(SIGHUP);
	signal(SIGCHLD, SIG_DFL); // if inherited as ignored, children would leave no status
	signal(SIGPIPE, SIG_IGN);
}

static void pass_to_main_thread(int number) {
	pthread_kill(main_thread, number);
}

// Keeps a signal for the event loop, even if it goes to a thread that does not block it.
static void hold_signal(int number) {
	block_signal(number);
	sigaction(number,
		&(struct sigaction){.sa_handler = pass_to_main_thread, .sa_flags = SA_RESTART}, NULL);
}

void signals_hold(void) {
	hold_signal(SIGINT);
	hold_signal(SIGTERM);
}
