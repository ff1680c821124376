#include "balance/gpu/gpu.h"
#include "softgl/run/clock.h"
#include "softgl/run/thread.h"
#include <errno.h>
#include <stdlib.h>

enum {
	// A texture that no frame has drawn for this long leaves the GPU.
	RESIDENCE_SECONDS = 2,
	// A thread that has not ended by then is stuck in its driver.
	PARTING_SECONDS = 15,
};

struct gpus {
	struct sgl_pool *pool;
	struct balancer_options options;
	struct gpu gpus[MAX_GPUS];
};

static void *serve(void *data);

static void report(const struct gpu *gpu, bool is_error, const char *verb, const char *detail) {
	char message[512];
	snprintf(message, sizeof(message), "%s %s %s", worker_name(gpu->worker).text, verb, detail);
	if (gpu->gpus->options.log) {
		gpu->gpus->options.log(is_error, message);
	}
}

static void start_thread(struct gpu *gpu, int egl_position) {
	gpu->egl_position = egl_position;
	gpu->has_thread =
		sgl_thread_start(&gpu->thread, "fovea:gpu", gpu->worker - FIRST_GPU, serve, gpu);
}

static struct order *most_urgent(struct gpu *gpu) {
	struct order *first = NULL;
	for (struct order *order = gpu->orders; order < gpu->orders + ORDERS_PER_GPU; order++) {
		if (order->taken && (first == NULL || order->deadline < first->deadline)) {
			first = order;
		}
	}
	return first;
}

// Sleeps for good once nothing is resident, so that an idle desktop has no wake-ups.
static void idle(struct gpu *gpu) {
	struct timespec limit = seconds_from_now(CLOCK_REALTIME, RESIDENCE_SECONDS);
	if (gpu->replay.residents.entries.count == 0) {
		pthread_cond_wait(&gpu->changed, &gpu->lock);
	} else if (pthread_cond_timedwait(&gpu->changed, &gpu->lock, &limit) == ETIMEDOUT) {
		pthread_mutex_unlock(&gpu->lock);
		residents_evict(&gpu->replay.residents, INT64_MAX);
		glFlush();
		pthread_mutex_lock(&gpu->lock);
	}
}

static void take_orders(struct gpu *gpu) {
	pthread_mutex_lock(&gpu->lock);
	while (!gpu->stopping && *gpu->replay.fault == '\0') {
		struct order *order = most_urgent(gpu);
		if (order == NULL) {
			idle(gpu);
			continue;
		}
		pthread_mutex_unlock(&gpu->lock);
		struct gpu_timing timing = order_fill(order, gpu, gpu->gpus->pool);
		residents_evict(&gpu->replay.residents, now_ns() - RESIDENCE_SECONDS * INT64_C(1000000000));
		pthread_mutex_lock(&gpu->lock);
		gpu->timing.cost += timing.cost;
		gpu->timing.time += timing.time;
		order->taken = *gpu->replay.fault != '\0';
	}
	gpu->ready = false;
	pthread_mutex_unlock(&gpu->lock);
}

// No order is queued any more, since the GPU is not ready.
static void hand_back_orders(struct gpu *gpu) {
	for (struct order *order = gpu->orders; order < gpu->orders + ORDERS_PER_GPU; order++) {
		if (order->taken && loan_borrow(&order->loan)) {
			sgl_pool_fall_back(gpu->gpus->pool, &order->job->submission);
			loan_return(&order->loan);
		}
	}
}

// Each thread that finds a device starts the next.
static void *serve(void *data) {
	struct gpu *gpu = data;
	const struct balancer_options *options = &gpu->gpus->options;
	if (!device_open(&gpu->device, &gpu->egl_position, options->gpus == GPUS_SOFTWARE)) {
		return NULL;
	}
	if (gpu->worker + 1 < MAX_WORKERS) {
		start_thread(gpu + 1, gpu->egl_position);
	}
	gpu->copier = (struct copier){sgl_create(options->level, 1), shaders_for_level(options->level)};
	if (gpu->copier.gl) {
		gpu->replay.residents = (struct residents){.device = &gpu->device, .copier = &gpu->copier};
		report(gpu, false, "is", (const char *)glGetString(GL_RENDERER));
		gpu->ready = true;
		take_orders(gpu);
	}
	if (*gpu->replay.fault) {
		report(gpu, true, "is dropped:", gpu->replay.fault);
		hand_back_orders(gpu);
	}
	residents_finish(&gpu->replay.residents);
	sgl_destroy(gpu->copier.gl);
	device_close(&gpu->device);
	return NULL;
}

struct gpus *gpus_create(const struct balancer_options *options, struct sgl_pool *pool) {
	struct gpus *gpus = calloc(1, sizeof(*gpus));
	if (gpus == NULL) {
		return NULL;
	}
	gpus->pool = pool;
	gpus->options = *options;
	for (int i = 0; i < MAX_GPUS; i++) {
		struct gpu *gpu = &gpus->gpus[i];
		gpu->gpus = gpus;
		gpu->worker = FIRST_GPU + i;
		pthread_mutex_init(&gpu->lock, NULL);
		pthread_cond_init(&gpu->changed, NULL);
		for (int j = 0; j < ORDERS_PER_GPU; j++) {
			pthread_mutex_init(&gpu->orders[j].loan.lock, NULL);
		}
	}
	start_thread(gpus->gpus, 0);
	return gpus;
}

void gpus_destroy(struct gpus *gpus) {
	if (gpus == NULL) {
		return;
	}
	for (struct gpu *gpu = gpus->gpus; gpu < gpus->gpus + MAX_GPUS; gpu++) {
		pthread_mutex_lock(&gpu->lock);
		gpu->stopping = true;
		pthread_cond_signal(&gpu->changed);
		pthread_mutex_unlock(&gpu->lock);
	}
	struct timespec limit = seconds_from_now(CLOCK_REALTIME, PARTING_SECONDS);
	for (struct gpu *gpu = gpus->gpus; gpu < gpus->gpus + MAX_GPUS; gpu++) {
		if (gpu->has_thread && pthread_timedjoin_np(gpu->thread, NULL, &limit) != 0) {
			return; // it keeps its memory
		}
		for (int i = 0; i < ORDERS_PER_GPU; i++) {
			gpu_list_finish(&gpu->orders[i].list);
		}
	}
	free(gpus);
}

bool gpus_has(const struct gpus *gpus, int worker) {
	return gpus->gpus[worker - FIRST_GPU].ready;
}

struct gpu_timing gpus_take_timing(struct gpus *gpus, int worker) {
	struct gpu *gpu = &gpus->gpus[worker - FIRST_GPU];
	struct gpu_timing timing = {0};
	if (gpu->ready) {
		pthread_mutex_lock(&gpu->lock);
		timing = gpu->timing;
		gpu->timing = (struct gpu_timing){0};
		pthread_mutex_unlock(&gpu->lock);
	}
	return timing;
}

static struct order *spare_order(struct gpu *gpu) {
	struct order *spare = NULL;
	pthread_mutex_lock(&gpu->lock);
	for (int i = ORDERS_PER_GPU; i-- > 0;) {
		// One whose loan is open still belongs to a frame that has not been finished.
		spare = gpu->orders[i].taken || gpu->orders[i].loan.open ? spare : &gpu->orders[i];
	}
	pthread_mutex_unlock(&gpu->lock);
	return spare;
}

static void record_region(struct gpu_list *list, const struct shared_job *job,
	struct sgl_box region, const struct segment_frame *frame) {
	int rows = sgl_ceil_div(sgl_box_height(region), MAX_BANDS);
	for (struct sgl_box tiles = {0}; sgl_box_next_part(&tiles, region, SGL_MAX_SIZE, rows);) {
		struct band band = {.box = sgl_grid_pixels(&job->tiles.grid, tiles),
			.end_row = tiles.y2,
			.cost = tiles_predicted(&job->tiles, tiles)};
		gpu_list_add_band(list, band, frame->record_for_gpu, frame->data);
	}
}

static bool place_order(struct gpu *gpu, struct shared_job *job, struct sgl_box region,
	const struct segment_frame *frame) {
	struct order *order = spare_order(gpu);
	if (order == NULL) {
		return false;
	}
	gpu_list_begin(&order->list, sgl_target(job->gl), gpu->device.max_size);
	record_region(&order->list, job, region, frame);
	pthread_mutex_lock(&gpu->lock);
	bool placed = !order->list.failed && gpu->ready;
	if (placed) {
		order->job = job;
		order->deadline = job->submission.schedule.deadline;
		order->taken = order->loan.open = true;
		pthread_cond_signal(&gpu->changed);
	}
	pthread_mutex_unlock(&gpu->lock);
	return placed;
}

void gpus_start(struct gpus *gpus, struct shared_job *job, const struct segment_frame *frame) {
	const struct sgl_plan *plan = &job->submission.schedule.plan;
	for (const struct sgl_region *region = plan->regions;
		region < plan->regions + plan->region_count && region->worker >= FIRST_GPU; region++) {
		if (!sgl_box_empty(region->tiles) &&
			!place_order(&gpus->gpus[region->worker - FIRST_GPU], job, region->tiles, frame)) {
			sgl_pool_fall_back(gpus->pool, &job->submission);
		}
	}
}

void gpus_revoke(struct gpus *gpus, const struct shared_job *job) {
	for (struct gpu *gpu = gpus->gpus; gpu < gpus->gpus + MAX_GPUS; gpu++) {
		for (struct order *order = gpu->orders; order < gpu->orders + ORDERS_PER_GPU; order++) {
			if (order->job == job && order->loan.open) {
				loan_revoke(&order->loan);
			}
		}
	}
}
