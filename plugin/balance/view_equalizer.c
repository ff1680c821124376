#include "balance/view_equalizer.h"

// Each output costs a GPU uploads and latency, so it serves few, and none with a small share.
// CPUs are exempt, or two of them would starve a fifth output.
static const double least_gpu_usage = 0.1;
enum {
	OUTPUTS_PER_GPU = 2
};
// Outputs that have come to need less of a GPU than this make way for a heavier one.
static const double well_used = 0.85;
static const double negligible = 1e-4;

struct allocation {
	struct share *shares;
	const float *speeds;
	double free[MAX_WORKERS];
};

static double unmet(const struct share *share) {
	return share->target - share->granted;
}

static double wanted_usage(
	const struct allocation *allocation, const struct share *share, int worker) {
	double usage = unmet(share) / allocation->speeds[worker];
	return usage < allocation->free[worker] ? usage : allocation->free[worker];
}

static void grant(struct allocation *allocation, struct share *share, int worker, double usage) {
	share->usage[worker] += (float)usage;
	share->granted += usage * allocation->speeds[worker];
	allocation->free[worker] -= usage;
}

static void take_cpu(struct allocation *allocation, struct share *share, int cpu) {
	if (allocation->free[cpu] > negligible && share->usable[cpu] && unmet(share) > negligible) {
		grant(allocation, share, cpu, wanted_usage(allocation, share, cpu));
	}
}

static void begin_allocation(struct allocation *allocation) {
	double demand = 0, capacity = 0;
	for (struct share *share = allocation->shares; share; share = share->next) {
		demand += share->demand;
		for (int i = 0; i < MAX_WORKERS; i++) {
			share->was_used[i] = share->usage[i] > 0;
			share->usage[i] = 0;
			if (share->usable[i] && share->demand > 0 && allocation->speeds[i] > 0) {
				allocation->free[i] = 1;
			}
		}
	}
	for (int i = 0; i < MAX_WORKERS; i++) {
		capacity += allocation->free[i] * allocation->speeds[i];
	}
	for (struct share *share = allocation->shares; share; share = share->next) {
		share->granted = 0;
		share->target = share->demand > 0 ? share->demand / demand * capacity : 0;
	}
}

// The output with most left to ask of a GPU that it has no part of yet; NULL if that is too little.
static struct share *most_underserved(
	const struct allocation *allocation, int gpu, bool among_former) {
	struct share *best = NULL;
	for (struct share *share = allocation->shares; share; share = share->next) {
		if (share->usable[gpu] && share->usage[gpu] == 0 &&
			(share->was_used[gpu] || !among_former) &&
			(best == NULL || unmet(share) > unmet(best))) {
			best = share;
		}
	}
	return best && wanted_usage(allocation, best, gpu) >= least_gpu_usage ? best : NULL;
}

// Returns how many outputs it serves again.
static int renew_gpu(
	struct allocation *allocation, int gpu, struct share *served[OUTPUTS_PER_GPU]) {
	int count = 0;
	for (struct share *share;
		count < OUTPUTS_PER_GPU && (share = most_underserved(allocation, gpu, true));) {
		double usage = wanted_usage(allocation, share, gpu);
		if (count == OUTPUTS_PER_GPU - 1 && 1 - allocation->free[gpu] + usage < well_used) {
			break;
		}
		grant(allocation, share, gpu, usage);
		served[count++] = share;
	}
	return count;
}

static void fill_gpu(
	struct allocation *allocation, int gpu, struct share *served[OUTPUTS_PER_GPU], int count) {
	for (struct share *share;
		count < OUTPUTS_PER_GPU && (share = most_underserved(allocation, gpu, false));) {
		grant(allocation, share, gpu, wanted_usage(allocation, share, gpu));
		served[count++] = share;
	}
	// No other output can have the rest.
	double rest = allocation->free[gpu];
	for (int i = 0; i < count; i++) {
		grant(allocation, served[i], gpu, rest * served[i]->usage[gpu] / (1 - rest));
	}
}

static void share_gpus(struct allocation *allocation) {
	struct share *served[MAX_GPUS][OUTPUTS_PER_GPU];
	int counts[MAX_GPUS];
	for (int i = 0; i < MAX_GPUS; i++) {
		counts[i] = allocation->free[FIRST_GPU + i] > 0
			? renew_gpu(allocation, FIRST_GPU + i, served[i])
			: -1;
	}
	for (int i = 0; i < MAX_GPUS; i++) {
		if (counts[i] >= 0) {
			fill_gpu(allocation, FIRST_GPU + i, served[i], counts[i]);
		}
	}
}

// The GPUs' rules leave some outputs with more than their target and some GPUs unused. This shares
// the free CPUs among the other outputs, so that those end together.
static void fit_targets_to_cpus(struct allocation *allocation) {
	double cpus = 0;
	for (int i = 0; i < MAX_CPUS; i++) {
		cpus += allocation->free[i] * allocation->speeds[i];
	}
	for (bool settled = false; !settled;) {
		double demand = 0, capacity = cpus;
		for (const struct share *share = allocation->shares; share; share = share->next) {
			if (unmet(share) > 0) {
				demand += share->demand;
				capacity += share->granted;
			}
		}
		settled = true;
		for (struct share *share = allocation->shares; share; share = share->next) {
			if (unmet(share) > 0) {
				share->target = share->demand / demand * capacity;
				settled &= unmet(share) > 0;
			}
		}
	}
}

void view_equalize(struct share *shares, const float speeds[MAX_WORKERS]) {
	struct allocation allocation = {.shares = shares, .speeds = speeds};
	begin_allocation(&allocation);
	for (struct share *share = shares; share; share = share->next) {
		take_cpu(&allocation, share, share->own);
	}
	share_gpus(&allocation);
	fit_targets_to_cpus(&allocation);
	for (struct share *share = shares; share; share = share->next) {
		for (int cpu = 0; cpu < MAX_CPUS; cpu++) {
			if (share->was_used[cpu]) {
				take_cpu(&allocation, share, cpu);
			}
		}
	}
	for (struct share *share = shares; share; share = share->next) {
		for (int cpu = 0; cpu < MAX_CPUS && unmet(share) > negligible; cpu++) {
			take_cpu(&allocation, share, cpu);
		}
	}
}
