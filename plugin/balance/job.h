// A frame that the balancer has shared among workers.
#ifndef BALANCE_JOB_H
#define BALANCE_JOB_H

#include "balance/load_equalizer.h"
#include "softgl/run/pool.h"

struct shared_job {
	struct sgl_submission submission;
	struct sgl_frame *frame;
	struct tile_costs tiles;
	atomic_bool out_of_memory; // on a GPU's thread
};

#endif
