// Finds out by the clock whether GPUs speed an output up. They may not: their threads take time
// from the CPUs, and their transfers take bandwidth.
#ifndef BALANCE_TRIAL_H
#define BALANCE_TRIAL_H

#include <stdbool.h>

// Starts zeroed. Rates are a frame's time over its estimated work.
struct trial {
	bool on; // GPUs take part
	int frames; // since that changed
	int pause; // the frames until the next trial
	double rate_without;
	double loss; // against that, in frames
	double rate_sum, part_sum; // over the current window
};

// `gpu_part` is the fraction of the frame that GPUs delivered.
void trial_record(struct trial *trial, double rate, double gpu_part);

#endif
