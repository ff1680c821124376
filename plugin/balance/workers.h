// Workers are numbered: first the CPUs, then the GPUs.
#ifndef BALANCE_WORKERS_H
#define BALANCE_WORKERS_H

#include "softgl/run/plan.h"
#include <stdio.h>

enum {
	MAX_CPUS = SGL_MAX_THREADS,
	FIRST_GPU = SGL_FIRST_GPU,
	MAX_WORKERS = SGL_MAX_WORKERS,
	MAX_GPUS = MAX_WORKERS - FIRST_GPU,
};

enum gpu_choice {
	GPUS_AUTO, // the hardware ones, once there is work for them
	GPUS_OFF,
	GPUS_SOFTWARE, // software ones too, from the start
};

struct worker_name {
	char text[8];
};

static inline struct worker_name worker_name(int worker) {
	struct worker_name name;
	snprintf(name.text, sizeof(name.text), "%cpu%d", worker < FIRST_GPU ? 'c' : 'g',
		(unsigned char)(worker % FIRST_GPU));
	return name;
}

#endif
