// The pixels that are foveated on screen, by when they last changed.
#ifndef FOVEATION_FOVEATED_REGION_H
#define FOVEATION_FOVEATED_REGION_H

#include <pixman.h>
#include <stdbool.h>
#include <stdint.h>

// Changes close in time share a batch, which settles with the last of them.
enum {
	FOVEATED_BATCHES = 12
};

struct foveated_region {
	pixman_region32_t all;
	struct foveated_batch {
		pixman_region32_t region;
		int64_t opened, changed;
	} batches[FOVEATED_BATCHES]; // from the oldest; what is in none of them has settled
	int batch_count;
};

void foveated_region_init(struct foveated_region *foveated);
void foveated_region_finish(struct foveated_region *foveated);

void foveated_region_add(struct foveated_region *foveated, const pixman_region32_t *region,
	int64_t now, int64_t settle_time);
// Takes out pixels that are being redrawn sharp.
void foveated_region_refine(struct foveated_region *foveated, const pixman_region32_t *region);
void foveated_region_clear(struct foveated_region *foveated);
// Sets `settled` to what has been still for `settle_time`.
void foveated_region_settled(
	struct foveated_region *foveated, int64_t now, int64_t settle_time, pixman_region32_t *settled);

#endif
