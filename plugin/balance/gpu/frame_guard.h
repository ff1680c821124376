// Guards a GPU thread's use of a frame's memory. The thread enters only for short copies, and never
// calls its driver inside, so the caller can close the guard at any moment without waiting for the
// GPU.
#ifndef BALANCE_GPU_FRAME_GUARD_H
#define BALANCE_GPU_FRAME_GUARD_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

struct frame_guard {
	pthread_mutex_t lock;
	atomic_bool open;
};

static inline void frame_guard_leave(struct frame_guard *guard) {
	pthread_mutex_unlock(&guard->lock);
}

static inline bool frame_guard_enter(struct frame_guard *guard) {
	pthread_mutex_lock(&guard->lock);
	if (!guard->open) {
		frame_guard_leave(guard);
		return false;
	}
	return true;
}

static inline void frame_guard_close(struct frame_guard *guard) {
	guard->open = false;
	pthread_mutex_lock(&guard->lock);
	pthread_mutex_unlock(&guard->lock);
}

#endif
