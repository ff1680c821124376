// One GPU worker, between the caller's thread and its own.
#ifndef BALANCE_GPU_GPU_H
#define BALANCE_GPU_GPU_H

#include "balance/gpu/gpus.h"
#include "balance/gpu/replay.h"

// For two outputs, each with a frame that the CPUs have already finished.
enum {
	REQUESTS_PER_GPU = 4
};

// A region to draw.
struct gpu_request {
	bool queued; // from when it is queued until the thread is done with it; under the GPU's lock
	int64_t deadline;
	struct gpu_commands commands;
	struct frame_guard guard;
	struct shared_job *job; // the thread may use it only inside the guard
};

struct gpu {
	struct gpus *gpus;
	int worker;
	pthread_t thread;
	bool has_thread;
	atomic_bool found; // it has a device, open or not
	atomic_bool ready;

	pthread_mutex_t lock;
	pthread_cond_t changed;
	bool stopping;
	bool wanted; // since it was closed
	struct gpu_request requests[REQUESTS_PER_GPU];
	struct gpu_timing timing;

	// The thread's.
	int egl_position;
	bool announced; // in the log
	struct device device;
	struct sgl_gl *copier;
	struct replay replay;
};

struct gpus {
	struct sgl_pool *pool;
	struct balancer_options options;
	int64_t next_reopen;
	struct gpu gpus[MAX_GPUS];
};

// It looks for a device from that position in EGL's list on.
void gpu_start_thread(struct gpu *gpu, int egl_position);

// Draws and delivers what is left of the request. A failure sets the replay's fault.
struct gpu_timing gpu_request_execute(
	struct gpu_request *request, struct gpu *gpu, struct sgl_pool *pool);

#endif
