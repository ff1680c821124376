#include "foveation/foveated_region.h"
#include <string.h>

void foveated_region_init(struct foveated_region *foveated) {
	foveated->batch_count = 0;
	pixman_region32_init(&foveated->all);
}

void foveated_region_finish(struct foveated_region *foveated) {
	foveated_region_clear(foveated);
	pixman_region32_fini(&foveated->all);
}

static void drop_oldest(struct foveated_region *foveated) {
	pixman_region32_fini(&foveated->batches[0].region);
	foveated->batch_count--;
	memmove(foveated->batches, foveated->batches + 1,
		foveated->batch_count * sizeof(*foveated->batches));
}

void foveated_region_add(struct foveated_region *foveated, const pixman_region32_t *region,
	int64_t now, int64_t settle_time) {
	int count = foveated->batch_count;
	if (count == 0 ||
		now - foveated->batches[count - 1].opened > settle_time / (FOVEATED_BATCHES - 2)) {
		if (count == FOVEATED_BATCHES) {
			drop_oldest(foveated);
		}
		struct foveated_batch *fresh = &foveated->batches[foveated->batch_count++];
		pixman_region32_init(&fresh->region);
		fresh->opened = now;
	}
	struct foveated_batch *batch = &foveated->batches[foveated->batch_count - 1];
	batch->changed = now;
	pixman_region32_union(&batch->region, &batch->region, region);
	pixman_region32_union(&foveated->all, &foveated->all, region);
}

void foveated_region_refine(struct foveated_region *foveated, const pixman_region32_t *region) {
	pixman_region32_subtract(&foveated->all, &foveated->all, region);
}

void foveated_region_clear(struct foveated_region *foveated) {
	while (foveated->batch_count > 0) {
		drop_oldest(foveated);
	}
	pixman_region32_clear(&foveated->all);
}

void foveated_region_settled(struct foveated_region *foveated, int64_t now, int64_t settle_time,
	pixman_region32_t *settled) {
	while (foveated->batch_count > 0 && now - foveated->batches[0].changed >= settle_time) {
		drop_oldest(foveated);
	}
	pixman_region32_copy(settled, &foveated->all);
	for (int i = foveated->batch_count - 1; i >= 0; i--) {
		pixman_region32_subtract(settled, settled, &foveated->batches[i].region);
	}
}
