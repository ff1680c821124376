// A GPU's thread, which opens its device, executes requests, and closes the device when none come.
#include "softgl/run/thread.h"
#include "balance/gpu/gpu.h"
#include "softgl/run/clock.h"
#include <errno.h>

enum {
	// A texture that no frame has drawn for this long leaves the GPU, and a GPU that has had no
	// work is closed. amdgpu and nouveau power it down after five, and closing would then wake it.
	IDLE_SECONDS = 2
};

static void *run_thread(void *data);

static void report(const struct gpu *gpu, bool is_error, const char *verb, const char *detail) {
	char message[512];
	snprintf(message, sizeof(message), "%s %s %s", worker_name(gpu->worker).text, verb, detail);
	if (gpu->gpus->options.log) {
		gpu->gpus->options.log(is_error, message);
	}
}

void gpu_start_thread(struct gpu *gpu, int egl_position) {
	gpu->egl_position = egl_position;
	gpu->has_thread =
		sgl_thread_start(&gpu->thread, "fovea:gpu", gpu->worker - FIRST_GPU, run_thread, gpu);
}

static struct gpu_request *most_urgent(struct gpu *gpu) {
	struct gpu_request *first = NULL;
	for (struct gpu_request *request = gpu->requests; request < gpu->requests + REQUESTS_PER_GPU;
		request++) {
		if (request->queued && (first == NULL || request->deadline < first->deadline)) {
			first = request;
		}
	}
	return first;
}

// Returns false if it is time to close the device. Tests' devices stay, and sleep for good once
// nothing is cached, so that an idle desktop has no wake-ups.
static bool idle(struct gpu *gpu) {
	struct timespec limit = seconds_from_now(CLOCK_REALTIME, IDLE_SECONDS);
	bool stays = gpu->gpus->options.gpus == GPUS_SOFTWARE;
	if (stays && gpu->replay.cache.entries.count == 0) {
		pthread_cond_wait(&gpu->changed, &gpu->lock);
	} else if (pthread_cond_timedwait(&gpu->changed, &gpu->lock, &limit) == ETIMEDOUT) {
		if (!stays) {
			return most_urgent(gpu) != NULL;
		}
		pthread_mutex_unlock(&gpu->lock);
		texture_cache_evict(&gpu->replay.cache, INT64_MAX);
		glFlush();
		pthread_mutex_lock(&gpu->lock);
	}
	return true;
}

static void execute_requests(struct gpu *gpu) {
	pthread_mutex_lock(&gpu->lock);
	while (!gpu->stopping && *gpu->replay.fault == '\0') {
		struct gpu_request *request = most_urgent(gpu);
		if (request == NULL && !idle(gpu)) {
			break;
		}
		if (request == NULL) {
			continue;
		}
		pthread_mutex_unlock(&gpu->lock);
		struct gpu_timing timing = gpu_request_execute(request, gpu, gpu->gpus->pool);
		texture_cache_evict(&gpu->replay.cache, now_ns() - IDLE_SECONDS * 1000 * NS_PER_MS);
		pthread_mutex_lock(&gpu->lock);
		gpu->timing.cost += timing.cost;
		gpu->timing.time += timing.time;
		request->queued = *gpu->replay.fault != '\0';
	}
	gpu->ready = false;
	pthread_mutex_unlock(&gpu->lock);
}

// No request is queued any more, since the GPU is not ready.
static void fall_back_to_cpus(struct gpu *gpu) {
	for (struct gpu_request *request = gpu->requests; request < gpu->requests + REQUESTS_PER_GPU;
		request++) {
		if (request->queued && frame_guard_enter(&request->guard)) {
			sgl_pool_fall_back(gpu->gpus->pool, &request->job->submission);
			frame_guard_leave(&request->guard);
		}
	}
}

static void work(struct gpu *gpu) {
	const struct balancer_options *options = &gpu->gpus->options;
	gpu->copier = quad_context_create(options->level, NULL);
	gpu->replay = (struct replay){.cache = {.device = &gpu->device, .copier = gpu->copier}};
	if (gpu->copier) {
		if (!gpu->announced) {
			report(gpu, false, "is", (const char *)glGetString(GL_RENDERER));
		}
		gpu->announced = gpu->ready = true;
		execute_requests(gpu);
	}
	if (*gpu->replay.fault) {
		report(gpu, true, "is dropped:", gpu->replay.fault);
		fall_back_to_cpus(gpu);
	}
	texture_cache_finish(&gpu->replay.cache);
	quad_context_destroy(gpu->copier);
}

// Each thread that finds a device starts the next. One that sleeps keeps its number.
static enum device_status open_device(struct gpu *gpu) {
	bool software = gpu->gpus->options.gpus == GPUS_SOFTWARE;
	enum device_status status = device_open(&gpu->device, gpu->egl_position, software);
	while (status == DEVICE_UNFIT && !gpu->found) {
		status = device_open(&gpu->device, ++gpu->egl_position, software);
	}
	if (!gpu->found && (status == DEVICE_OPEN || status == DEVICE_ASLEEP)) {
		gpu->found = true;
		if (gpu->worker + 1 < MAX_WORKERS) {
			gpu_start_thread(gpu + 1, gpu->egl_position + 1);
		}
	}
	return status;
}

// Returns false if the thread is to end.
static bool await_demand(struct gpu *gpu) {
	pthread_mutex_lock(&gpu->lock);
	for (gpu->wanted = false; !gpu->wanted && !gpu->stopping;) {
		pthread_cond_wait(&gpu->changed, &gpu->lock);
	}
	bool stopping = gpu->stopping;
	pthread_mutex_unlock(&gpu->lock);
	return !stopping;
}

static void *run_thread(void *data) {
	struct gpu *gpu = data;
	enum device_status status;
	do {
		status = open_device(gpu);
		if (status == DEVICE_OPEN) {
			work(gpu);
			device_close(&gpu->device);
		}
	} while (status != DEVICE_UNFIT && status != DEVICE_NONE && *gpu->replay.fault == '\0' &&
		await_demand(gpu));
	return NULL;
}
