// The pixels that are foveated on screen, by when they last changed.
#ifndef FOVEATION_DEBT_H
#define FOVEATION_DEBT_H

#include <pixman.h>
#include <stdbool.h>
#include <stdint.h>

// Changes close in time share a batch, which falls due with the last of them.
enum {
	DEBT_BATCHES = 12
};

struct debt {
	pixman_region32_t all;
	struct debt_batch {
		pixman_region32_t region;
		int64_t opened, changed;
	} batches[DEBT_BATCHES]; // from the oldest; what is in none of them is overdue
	int batch_count;
};

void debt_init(struct debt *debt);
void debt_finish(struct debt *debt);

void debt_add(struct debt *debt, const pixman_region32_t *region, int64_t now, int64_t term);
void debt_pay(struct debt *debt, const pixman_region32_t *region);
void debt_clear(struct debt *debt);
// Sets `overdue` to what has been still for `term`.
void debt_overdue(struct debt *debt, int64_t now, int64_t term, pixman_region32_t *overdue);

#endif
