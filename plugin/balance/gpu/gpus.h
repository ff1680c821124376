// The GPU workers: a thread and a context for each EGL device.
//
// A GPU draws its region into its own memory, and then takes the tiles one by one to copy them to
// the target. Until it has taken a tile, a CPU may steal it; so no frame waits for a slow GPU.
#ifndef BALANCE_GPU_GPUS_H
#define BALANCE_GPU_GPUS_H

#include "balance/balancer.h"
#include "balance/job.h"

// What a CPU would have taken for the bands drawn, and what the GPU took, transfers included.
struct gpu_timing {
	double cost;
	int64_t time;
};

// The devices are found and opened in the background. One that sleeps is not woken, and one that
// gets no work is closed, so that it can sleep.
struct gpus *gpus_create(const struct balancer_options *options, struct sgl_pool *pool);
void gpus_destroy(struct gpus *gpus);

// Has those that are closed look again, unless that was asked a moment ago. `allowed` is by worker.
void gpus_reopen(struct gpus *gpus, const bool *allowed, int64_t now);

bool gpus_has(const struct gpus *gpus, int worker);
// Since the last call.
struct gpu_timing gpus_take_timing(struct gpus *gpus, int worker);

// Records and queues the regions of a job that the pool has begun.
void gpus_start(struct gpus *gpus, struct shared_job *job, const struct stream_frame *frame);
// After this, no GPU touches the job or its memory.
void gpus_revoke(struct gpus *gpus, const struct shared_job *job);

#endif
