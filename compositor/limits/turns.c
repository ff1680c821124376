#include "limits/turns.h"

#include <time.h>

enum {
	NS_PER_MS = 1000000,
	GRACE_MS = 100, // of each turn
	MAX_OVERTIME_MS = 1000,
	FORGOTTEN_AFTER_MS = 10000 // without any more
};

static int64_t read_clock(clockid_t clock) {
	struct timespec now;
	clock_gettime(clock, &now);
	return (int64_t)now.tv_sec * 1000 * NS_PER_MS + now.tv_nsec;
}

static void end_turn(void *data) {
	struct turn *turn = data;
	turn->end = NULL;
	turn->client = NULL;
}

static void add_overtime(struct account *account, int64_t overtime_ns, int64_t now_ns) {
	if (now_ns - account->overtime_at_ns > (int64_t)FORGOTTEN_AFTER_MS * NS_PER_MS) {
		account->overtime_ns = 0;
	}
	account->overtime_ns += overtime_ns;
	account->overtime_at_ns = now_ns;
	if (account->overtime_ns > (int64_t)MAX_OVERTIME_MS * NS_PER_MS) {
		account_refuse(account, "%d ms of holding up the desktop", MAX_OVERTIME_MS);
	}
}

// The thread's own clock is not fooled by a busy machine, but takes a system call to read. So it
// is read again only when the coarse clock moves, which most turns never see.
void turn_count(struct turn *turn, struct wl_client *client) {
	int64_t tick_ns = read_clock(CLOCK_MONOTONIC_COARSE);
	if (turn->client != client) {
		*turn = (struct turn){turn->loop,
			turn->end ? turn->end : must(wl_event_loop_add_idle(turn->loop, end_turn, turn)),
			client, 0, tick_ns, read_clock(CLOCK_THREAD_CPUTIME_ID), (int64_t)GRACE_MS * NS_PER_MS};
	}
	if (turn->tick_ns == tick_ns) {
		return;
	}
	int64_t cpu_ns = read_clock(CLOCK_THREAD_CPUTIME_ID);
	turn->grace_ns -= cpu_ns - turn->cpu_ns;
	turn->cpu_ns = cpu_ns;
	turn->tick_ns = tick_ns;
	if (turn->grace_ns < 0) {
		add_overtime(account_of(client), -turn->grace_ns, tick_ns);
		turn->grace_ns = 0;
	}
}

void turn_finish(struct turn *turn) {
	if (turn->end) {
		wl_event_source_remove(turn->end);
	}
}
