#include "balance/gpu/gpu.h"
#include "softgl/run/clock.h"
#include <stdlib.h>

enum {
	REOPEN_MS = 1000,
	// A thread that has not ended by then is stuck in its driver.
	JOIN_SECONDS = 15,
};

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
		for (int j = 0; j < REQUESTS_PER_GPU; j++) {
			pthread_mutex_init(&gpu->requests[j].guard.lock, NULL);
		}
	}
	gpu_start_thread(gpus->gpus, 0);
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
	struct timespec limit = seconds_from_now(CLOCK_REALTIME, JOIN_SECONDS);
	for (struct gpu *gpu = gpus->gpus; gpu < gpus->gpus + MAX_GPUS; gpu++) {
		if (gpu->has_thread && pthread_timedjoin_np(gpu->thread, NULL, &limit) != 0) {
			return; // it keeps its memory
		}
		for (int i = 0; i < REQUESTS_PER_GPU; i++) {
			gpu_commands_finish(&gpu->requests[i].commands);
		}
	}
	free(gpus);
}

void gpus_reopen(struct gpus *gpus, const bool *allowed, int64_t now) {
	if (now < gpus->next_reopen) {
		return;
	}
	gpus->next_reopen = now + REOPEN_MS * NS_PER_MS;
	for (struct gpu *gpu = gpus->gpus; gpu < gpus->gpus + MAX_GPUS; gpu++) {
		// One that has found no device yet also leads to those after it.
		if ((allowed[gpu->worker] || !gpu->found) && !gpu->ready) {
			pthread_mutex_lock(&gpu->lock);
			gpu->wanted = true;
			pthread_cond_signal(&gpu->changed);
			pthread_mutex_unlock(&gpu->lock);
		}
	}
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

static struct gpu_request *spare_request(struct gpu *gpu) {
	struct gpu_request *spare = NULL;
	pthread_mutex_lock(&gpu->lock);
	for (int i = REQUESTS_PER_GPU; i-- > 0;) {
		// One whose guard is open still belongs to a frame that has not been finished.
		spare = gpu->requests[i].queued || gpu->requests[i].guard.open ? spare : &gpu->requests[i];
	}
	pthread_mutex_unlock(&gpu->lock);
	return spare;
}

static void record_region(struct gpu_commands *commands, const struct shared_job *job,
	struct sgl_box region, const struct stream_frame *frame) {
	int rows = sgl_ceil_div(sgl_box_height(region), MAX_BANDS);
	for (struct sgl_box tiles = {0}; sgl_box_next_part(&tiles, region, SGL_MAX_SIZE, rows);) {
		struct band band = {.box = sgl_grid_pixels(&job->tiles.grid, tiles),
			.end_row = tiles.y2,
			.cost = tiles_predicted(&job->tiles, tiles)};
		gpu_commands_add_band(commands, band, frame->record_for_gpu, frame->data);
	}
}

static bool submit(struct gpu *gpu, struct shared_job *job, struct sgl_box region,
	const struct stream_frame *frame) {
	struct gpu_request *request = spare_request(gpu);
	if (request == NULL) {
		return false;
	}
	gpu_commands_begin(&request->commands, sgl_target(job->frame), gpu->device.max_size);
	record_region(&request->commands, job, region, frame);
	pthread_mutex_lock(&gpu->lock);
	bool placed = !request->commands.failed && gpu->ready;
	if (placed) {
		request->job = job;
		request->deadline = job->submission.schedule.deadline;
		request->queued = request->guard.open = true;
		pthread_cond_signal(&gpu->changed);
	}
	pthread_mutex_unlock(&gpu->lock);
	return placed;
}

void gpus_start(struct gpus *gpus, struct shared_job *job, const struct stream_frame *frame) {
	const struct sgl_plan *plan = &job->submission.schedule.plan;
	for (const struct sgl_region *region = plan->regions;
		region < plan->regions + plan->region_count && region->worker >= FIRST_GPU; region++) {
		if (!sgl_box_empty(region->tiles) &&
			!submit(&gpus->gpus[region->worker - FIRST_GPU], job, region->tiles, frame)) {
			sgl_pool_fall_back(gpus->pool, &job->submission);
		}
	}
}

void gpus_revoke(struct gpus *gpus, const struct shared_job *job) {
	for (struct gpu *gpu = gpus->gpus; gpu < gpus->gpus + MAX_GPUS; gpu++) {
		for (struct gpu_request *request = gpu->requests;
			request < gpu->requests + REQUESTS_PER_GPU; request++) {
			if (request->job == job && request->guard.open) {
				frame_guard_close(&request->guard);
			}
		}
	}
}
