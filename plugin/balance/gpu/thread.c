// A GPU's thread, which opens its device, takes orders, and closes the device when none come.
#include "softgl/run/thread.h"
#include "balance/gpu/gpu.h"
#include "softgl/run/clock.h"
#include <errno.h>

enum {
	// A texture that no frame has drawn for this long leaves the GPU, and a GPU that has had no
	// work is closed. amdgpu and nouveau power it down after five, and closing would then wake it.
	RESIDENCE_SECONDS = 2
};

static void *serve(void *data);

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

// Returns false if it is time to close the device. Tests' devices stay, and sleep for good once
// nothing is resident, so that an idle desktop has no wake-ups.
static bool idle(struct gpu *gpu) {
	struct timespec limit = seconds_from_now(CLOCK_REALTIME, RESIDENCE_SECONDS);
	bool stays = gpu->gpus->options.gpus == GPUS_SOFTWARE;
	if (stays && gpu->replay.residents.entries.count == 0) {
		pthread_cond_wait(&gpu->changed, &gpu->lock);
	} else if (pthread_cond_timedwait(&gpu->changed, &gpu->lock, &limit) == ETIMEDOUT) {
		if (!stays) {
			return most_urgent(gpu) != NULL;
		}
		pthread_mutex_unlock(&gpu->lock);
		residents_evict(&gpu->replay.residents, INT64_MAX);
		glFlush();
		pthread_mutex_lock(&gpu->lock);
	}
	return true;
}

static void take_orders(struct gpu *gpu) {
	pthread_mutex_lock(&gpu->lock);
	while (!gpu->stopping && *gpu->replay.fault == '\0') {
		struct order *order = most_urgent(gpu);
		if (order == NULL && !idle(gpu)) {
			break;
		}
		if (order == NULL) {
			continue;
		}
		pthread_mutex_unlock(&gpu->lock);
		struct gpu_timing timing = order_fill(order, gpu, gpu->gpus->pool);
		residents_evict(&gpu->replay.residents, now_ns() - RESIDENCE_SECONDS * 1000 * NS_PER_MS);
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

static void work(struct gpu *gpu) {
	const struct balancer_options *options = &gpu->gpus->options;
	gpu->copier = quad_context_create(options->level, NULL);
	gpu->replay = (struct replay){.residents = {.device = &gpu->device, .copier = gpu->copier}};
	if (gpu->copier) {
		if (!gpu->announced) {
			report(gpu, false, "is", (const char *)glGetString(GL_RENDERER));
		}
		gpu->announced = gpu->ready = true;
		take_orders(gpu);
	}
	if (*gpu->replay.fault) {
		report(gpu, true, "is dropped:", gpu->replay.fault);
		hand_back_orders(gpu);
	}
	residents_finish(&gpu->replay.residents);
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

static void *serve(void *data) {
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
