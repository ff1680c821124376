// Gives every output its share of the workers.
#ifndef BALANCE_VIEW_EQUALIZER_H
#define BALANCE_VIEW_EQUALIZER_H

#include "balance/workers.h"

struct share {
	double demand; // in CPU cores; 0 while the output is idle
	int own; // its CPU
	bool usable[MAX_WORKERS];
	float usage[MAX_WORKERS]; // the result: the fraction of each worker's time
	struct share *next;

	// While equalizing.
	double granted, target; // in CPU cores
	bool was_used[MAX_WORKERS];
};

// `speeds` are in CPU cores, transfers included, and 0 for a worker that is not there.
void view_equalize(struct share *shares, const float speeds[MAX_WORKERS]);

#endif
