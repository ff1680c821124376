#ifndef TESTS_SUPPORT_WORKERS_H
#define TESTS_SUPPORT_WORKERS_H

#include "balance/balancer.h"

// A balancer whose gpu0 is ready: Mesa's software device, unless the machine has a real one.
// Its layout leaves the stream "gpu" to gpu0 alone, and "cpu" to two CPUs; all serve the others.
struct balancer *balancer_create_with_gpu(enum sgl_level level, int cpus);

#endif
