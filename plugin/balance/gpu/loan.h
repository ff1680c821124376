// A frame's memory, lent to a GPU's thread. The thread borrows it only for short copies, and never
// calls its driver meanwhile, so the lender can take it back at any moment without waiting for
// that.
#ifndef BALANCE_GPU_LOAN_H
#define BALANCE_GPU_LOAN_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

struct loan {
	pthread_mutex_t lock;
	atomic_bool open;
};

static inline void loan_return(struct loan *loan) {
	pthread_mutex_unlock(&loan->lock);
}

static inline bool loan_borrow(struct loan *loan) {
	pthread_mutex_lock(&loan->lock);
	if (!loan->open) {
		loan_return(loan);
		return false;
	}
	return true;
}

static inline void loan_revoke(struct loan *loan) {
	loan->open = false;
	pthread_mutex_lock(&loan->lock);
	pthread_mutex_unlock(&loan->lock);
}

#endif
