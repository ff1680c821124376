#include "wlr/readback.h"
#include "foveation/region_box.h"
#include "wlr/transfer.h"
#include <stdlib.h>
#include <wlr/util/log.h>

struct readback *readback_create(struct renderer *renderer) {
	struct readback *readback = calloc(1, sizeof(*readback));
	if (readback) {
		readback->renderer = renderer;
		readback->source.id = gpu_new_id();
		pixman_region32_init(&readback->shown.stale);
		pixman_region32_init(&readback->spare.stale);
	}
	return readback;
}

static void drop_copy(struct readback_side *side) {
	if (side->copy) {
		wlr_buffer_drop(&side->copy->base);
		side->copy = NULL;
	}
	pixman_region32_clear(&side->stale);
}

void readback_destroy(struct readback *readback) {
	if (readback == NULL) {
		return;
	}
	if (readback->transfer) {
		transfer_end(readback->transfer);
	}
	drop_copy(&readback->shown);
	drop_copy(&readback->spare);
	free(readback);
}

// Returns whether no transfer is under way.
static bool collect(struct readback *readback, int64_t deadline) {
	if (readback->transfer == NULL || !transfer_wait(readback->transfer, deadline)) {
		return readback->transfer == NULL;
	}
	if (transfer_end(readback->transfer)) {
		struct readback_side shown = readback->spare;
		readback->spare = readback->shown;
		readback->shown = shown;
		gpu_source_change(&readback->source, readback->transferred);
	} else {
		// Unless a later buffer has come.
		readback->failed = !pixman_region32_not_empty(&readback->spare.stale);
		drop_copy(&readback->spare);
	}
	readback->transfer = NULL;
	return true;
}

void readback_add_damage(struct readback *readback, const pixman_region32_t *damage) {
	// This gives the client back the buffer of a transfer that is done.
	collect(readback, 0);
	readback->failed = false;
	if (readback->shown.copy) {
		copy_add_stale(readback->shown.copy, &readback->shown.stale, damage);
	}
	if (readback->spare.copy) {
		copy_add_stale(readback->spare.copy, &readback->spare.stale, damage);
	}
}

static bool is_settled(const struct readback *readback) {
	return readback->failed ||
		(readback->shown.copy && !pixman_region32_not_empty(&readback->shown.stale));
}

static void start_transfer(struct readback *readback, struct wlr_buffer *buffer) {
	struct transfers *transfers = readback->renderer->client_gpu.transfers;
	struct readback_side *spare = &readback->spare;
	const struct sgl_box whole = {0, 0, buffer->width, buffer->height};
	if (spare->copy == NULL) {
		spare->copy = copy_create(readback->renderer,
			&(struct sgl_image){
				.width = whole.x2, .height = whole.y2, .format = transfers_read_format(transfers)});
		pixman_region32_reset(&spare->stale, &(pixman_box32_t){0, 0, whole.x2, whole.y2});
	}
	readback->transfer =
		spare->copy ? transfer_read(transfers, buffer, spare->copy, &spare->stale) : NULL;
	readback->transferred =
		readback->shown.copy ? region_box(pixman_region32_extents(&readback->shown.stale)) : whole;
	if (readback->transfer) {
		pixman_region32_clear(&spare->stale);
	} else {
		wlr_log(WLR_ERROR, "Out of memory for a dmabuf of %d×%d", whole.x2, whole.y2);
		readback->failed = true;
	}
}

bool readback_update(struct readback *readback, struct wlr_buffer *buffer, bool drawn) {
	struct client_gpu *gpu = &readback->renderer->client_gpu;
	// A transfer that was late once is not waited for again.
	if (!collect(readback, 0)) {
		return false;
	}
	if (is_settled(readback)) {
		return true;
	}
	// The thread must not wait for one client's fence, with the others' transfers behind it. And an
	// earlier frame may still read the spare.
	if (!drawn || (readback->spare.copy && readback->spare.copy->base.n_locks > 0)) {
		return false;
	}
	start_transfer(readback, buffer);
	collect(readback, client_gpu_begin_wait(gpu, readback->shown.copy == NULL));
	client_gpu_end_wait(gpu);
	return is_settled(readback);
}
