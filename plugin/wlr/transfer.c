#include "wlr/transfer.h"
#include "foveation/region_box.h"
#include "softgl/run/thread.h"
#include "wlr/gles.h"
#include <inttypes.h>
#include <stdlib.h>
#include <wlr/util/log.h>

enum {
	// Each band of rows costs a wait for the GPU.
	MAX_BANDS = 4
};

enum stage {
	QUEUED,
	RUNNING,
	DONE
};

struct transfer {
	struct transfers *transfers;
	struct wlr_buffer *buffer;
	struct wlr_dmabuf_attributes dmabuf;
	struct copy *copy;
	bool writes;
	pixman_region32_t rows; // to read
	enum stage stage;
	bool succeeded;
	struct wl_list link; // struct transfers.queue, while it is queued
};

struct transfers {
	int drm_fd;
	pthread_t thread;
	struct wlr_drm_format_set *formats; // the thread fills it as it starts
	enum sgl_format read_format;
	struct transfer *abandoned; // it was ended while it ran; may be NULL

	pthread_mutex_t lock;
	pthread_cond_t changed;
	bool started, works, stopping;
	struct wl_list queue;
};

static bool run(struct gles *gles, struct transfer *transfer) {
	struct copy *copy = transfer->copy;
	if (transfer->writes) {
		return gles_write(gles, &copy->image, &transfer->dmabuf);
	}
	int count;
	const pixman_box32_t *bands = region_few_boxes(&transfer->rows, MAX_BANDS, &count);
	for (int i = 0; i < count; i++) {
		if (!gles_read(gles, &transfer->dmabuf, &copy->image, bands[i].y1, bands[i].y2)) {
			return false;
		}
	}
	copy_update(copy, &copy->image, &transfer->rows);
	return true;
}

// A reset of the GPU takes the context with it.
static bool run_despite_resets(struct gles **gles, struct transfer *transfer) {
	bool succeeded = *gles && run(*gles, transfer);
	if (!succeeded && (*gles == NULL || gles_is_lost(*gles))) {
		gles_destroy(*gles);
		*gles = gles_create(transfer->transfers->drm_fd);
		succeeded = *gles && run(*gles, transfer);
	}
	if (!succeeded) {
		wlr_log(WLR_ERROR,
			"The GPU cannot %s a dmabuf of format 0x%08" PRIX32 ", modifier 0x%" PRIX64,
			transfer->writes ? "write" : "read", transfer->dmabuf.format,
			transfer->dmabuf.modifier);
	}
	return succeeded;
}

static void *serve(void *data) {
	struct transfers *transfers = data;
	struct gles *gles = gles_create(transfers->drm_fd);
	pthread_mutex_lock(&transfers->lock);
	transfers->started = true;
	transfers->works = gles &&
		wlr_drm_format_set_union(transfers->formats, transfers->formats, gles_dmabuf_formats(gles));
	transfers->read_format = gles ? gles_read_format(gles) : 0;
	pthread_cond_broadcast(&transfers->changed);
	while (!transfers->stopping) {
		if (wl_list_empty(&transfers->queue)) {
			pthread_cond_wait(&transfers->changed, &transfers->lock);
			continue;
		}
		struct transfer *transfer = wl_container_of(transfers->queue.next, transfer, link);
		wl_list_remove(&transfer->link);
		transfer->stage = RUNNING;
		pthread_mutex_unlock(&transfers->lock);
		bool succeeded = run_despite_resets(&gles, transfer);
		pthread_mutex_lock(&transfers->lock);
		transfer->succeeded = succeeded;
		transfer->stage = DONE;
		pthread_cond_broadcast(&transfers->changed);
	}
	pthread_mutex_unlock(&transfers->lock);
	gles_destroy(gles);
	return NULL;
}

static void transfer_free(struct transfer *transfer) {
	if (transfer) {
		wlr_buffer_unlock(transfer->buffer);
		wlr_buffer_unlock(&transfer->copy->base);
		pixman_region32_fini(&transfer->rows);
		free(transfer);
	}
}

struct transfers *transfers_create(int drm_fd, struct wlr_drm_format_set *formats) {
	struct transfers *transfers = malloc(sizeof(*transfers));
	if (transfers == NULL) {
		return NULL;
	}
	*transfers = (struct transfers){drm_fd, .formats = formats, .lock = PTHREAD_MUTEX_INITIALIZER,
		.changed = PTHREAD_COND_INITIALIZER};
	wl_list_init(&transfers->queue);
	if (!sgl_thread_start(&transfers->thread, "fovea-dmabuf", 0, serve, transfers)) {
		free(transfers);
		return NULL;
	}
	pthread_mutex_lock(&transfers->lock);
	while (!transfers->started) {
		pthread_cond_wait(&transfers->changed, &transfers->lock);
	}
	pthread_mutex_unlock(&transfers->lock);
	if (!transfers->works) {
		transfers_destroy(transfers);
		return NULL;
	}
	return transfers;
}

void transfers_destroy(struct transfers *transfers) {
	if (transfers == NULL) {
		return;
	}
	pthread_mutex_lock(&transfers->lock);
	transfers->stopping = true;
	pthread_cond_broadcast(&transfers->changed);
	pthread_mutex_unlock(&transfers->lock);
	pthread_join(transfers->thread, NULL);
	transfer_free(transfers->abandoned);
	free(transfers);
}

enum sgl_format transfers_read_format(const struct transfers *transfers) {
	return transfers->read_format;
}

static struct transfer *transfer_create(
	struct transfers *transfers, struct wlr_buffer *buffer, struct copy *copy) {
	if (transfers->abandoned && transfer_wait(transfers->abandoned, 0)) {
		transfer_free(transfers->abandoned);
		transfers->abandoned = NULL;
	}
	struct transfer *transfer = calloc(1, sizeof(*transfer));
	if (transfer) {
		transfer->transfers = transfers;
		transfer->buffer = wlr_buffer_lock(buffer);
		wlr_buffer_get_dmabuf(buffer, &transfer->dmabuf);
		transfer->copy = copy;
		wlr_buffer_lock(&copy->base);
		pixman_region32_init(&transfer->rows);
	}
	return transfer;
}

static void enqueue(struct transfer *transfer) {
	struct transfers *transfers = transfer->transfers;
	pthread_mutex_lock(&transfers->lock);
	wl_list_insert(transfers->queue.prev, &transfer->link);
	pthread_cond_broadcast(&transfers->changed);
	pthread_mutex_unlock(&transfers->lock);
}

struct transfer *transfer_read(struct transfers *transfers, struct wlr_buffer *from,
	struct copy *to, const pixman_region32_t *region) {
	struct transfer *transfer = transfer_create(transfers, from, to);
	if (transfer == NULL) {
		return NULL;
	}
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(region, &count);
	for (int i = 0; i < count; i++) {
		if (!region_add_box(
				&transfer->rows, (struct sgl_box){0, boxes[i].y1, from->width, boxes[i].y2})) {
			transfer_free(transfer);
			return NULL;
		}
	}
	enqueue(transfer);
	return transfer;
}

struct transfer *transfer_write(
	struct transfers *transfers, struct copy *from, struct wlr_buffer *to) {
	struct transfer *transfer = transfer_create(transfers, to, from);
	if (transfer) {
		transfer->writes = true;
		enqueue(transfer);
	}
	return transfer;
}

bool transfer_wait(struct transfer *transfer, int64_t deadline) {
	struct transfers *transfers = transfer->transfers;
	const struct timespec limit = {deadline / (1000 * NS_PER_MS), deadline % (1000 * NS_PER_MS)};
	pthread_mutex_lock(&transfers->lock);
	while (transfer->stage != DONE &&
		pthread_cond_clockwait(&transfers->changed, &transfers->lock, CLOCK_MONOTONIC, &limit) ==
			0) {
	}
	bool done = transfer->stage == DONE;
	pthread_mutex_unlock(&transfers->lock);
	return done;
}

bool transfer_end(struct transfer *transfer) {
	struct transfers *transfers = transfer->transfers;
	pthread_mutex_lock(&transfers->lock);
	enum stage stage = transfer->stage;
	if (stage == QUEUED) {
		wl_list_remove(&transfer->link);
	}
	pthread_mutex_unlock(&transfers->lock);
	if (stage == RUNNING) {
		// One runs at a time, so an earlier one is done.
		transfer_free(transfers->abandoned);
		transfers->abandoned = transfer;
		return false;
	}
	bool succeeded = transfer->succeeded;
	transfer_free(transfer);
	return succeeded;
}
