#include "foveation/debt.h"
#include <string.h>

void debt_init(struct debt *debt) {
	debt->batch_count = 0;
	pixman_region32_init(&debt->all);
}

void debt_finish(struct debt *debt) {
	debt_clear(debt);
	pixman_region32_fini(&debt->all);
}

static void drop_oldest(struct debt *debt) {
	pixman_region32_fini(&debt->batches[0].region);
	debt->batch_count--;
	memmove(debt->batches, debt->batches + 1, debt->batch_count * sizeof(*debt->batches));
}

void debt_add(struct debt *debt, const pixman_region32_t *region, int64_t now, int64_t term) {
	int count = debt->batch_count;
	if (count == 0 || now - debt->batches[count - 1].opened > term / (DEBT_BATCHES - 2)) {
		if (count == DEBT_BATCHES) {
			drop_oldest(debt);
		}
		struct debt_batch *fresh = &debt->batches[debt->batch_count++];
		pixman_region32_init(&fresh->region);
		fresh->opened = now;
	}
	struct debt_batch *batch = &debt->batches[debt->batch_count - 1];
	batch->changed = now;
	pixman_region32_union(&batch->region, &batch->region, region);
	pixman_region32_union(&debt->all, &debt->all, region);
}

void debt_pay(struct debt *debt, const pixman_region32_t *region) {
	pixman_region32_subtract(&debt->all, &debt->all, region);
}

void debt_clear(struct debt *debt) {
	while (debt->batch_count > 0) {
		drop_oldest(debt);
	}
	pixman_region32_clear(&debt->all);
}

void debt_overdue(struct debt *debt, int64_t now, int64_t term, pixman_region32_t *overdue) {
	while (debt->batch_count > 0 && now - debt->batches[0].changed >= term) {
		drop_oldest(debt);
	}
	pixman_region32_copy(overdue, &debt->all);
	for (int i = debt->batch_count - 1; i >= 0; i--) {
		pixman_region32_subtract(overdue, overdue, &debt->batches[i].region);
	}
}
