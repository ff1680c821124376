// Shares numbered jobs among threads. Each has a run of its own, and so finds last frame's data in
// its own cache; a thread that is done takes from the far end of another's.
#ifndef SOFTGL_TRI_QUEUE_H
#define SOFTGL_TRI_QUEUE_H

#include "softgl/softgl.h"
#include <stdatomic.h>

struct sgl_queue {
	int threads;
	struct {
		alignas(64) atomic_int left, end;
		int next; // its own thread's alone
	} runs[SGL_MAX_THREADS];
};

static inline void sgl_queue_fill(struct sgl_queue *queue, int jobs, int threads) {
	queue->threads = threads;
	for (int i = 0; i < threads; i++) {
		int first = jobs * i / threads, end = jobs * (i + 1) / threads;
		queue->runs[i].next = first;
		atomic_store_explicit(&queue->runs[i].left, end - first, memory_order_relaxed);
		atomic_store_explicit(&queue->runs[i].end, end, memory_order_relaxed);
	}
}

// Returns -1 when there is none.
static inline int sgl_queue_take(struct sgl_queue *queue, int thread) {
	for (int i = 0; i < queue->threads; i++) {
		int owner = (thread + i) % queue->threads;
		if (queue->runs[owner].left > 0 && atomic_fetch_sub(&queue->runs[owner].left, 1) > 0) {
			return i == 0 ? queue->runs[owner].next++ : --queue->runs[owner].end;
		}
	}
	return -1;
}

#endif
