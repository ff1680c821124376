#include "balance/view_equalizer.h"

// A GPU pays for every output in uploads and latency, so it takes neither crumbs nor many.
// CPUs are exempt, or two of them would starve a fifth output.
static const double least_gpu_usage = 0.1;
enum {
	OUTPUTS_PER_GPU = 2
};
// Outputs that have come to need less of a GPU than this make way for a heavier one.
static const double well_used = 0.85;
static const double crumb = 1e-4;

struct market {
	struct share *shares;
	const float *speeds;
	double free[MAX_WORKERS];
};

static double unmet(const struct share *share) {
	return share->entitled - share->granted;
}

static double wish(const struct market *market, const struct share *share, int worker) {
	double usage = unmet(share) / market->speeds[worker];
	return usage < market->free[worker] ? usage : market->free[worker];
}

static void grant(struct market *market, struct share *share, int worker, double usage) {
	share->usage[worker] += (float)usage;
	share->granted += usage * market->speeds[worker];
	market->free[worker] -= usage;
}

static void take_cpu(struct market *market, struct share *share, int cpu) {
	if (market->free[cpu] > crumb && share->usable[cpu] && unmet(share) > crumb) {
		grant(market, share, cpu, wish(market, share, cpu));
	}
}

static void open_market(struct market *market) {
	double demand = 0, capacity = 0;
	for (struct share *share = market->shares; share; share = share->next) {
		demand += share->demand;
		for (int i = 0; i < MAX_WORKERS; i++) {
			share->helped[i] = share->usage[i] > 0;
			share->usage[i] = 0;
			if (share->usable[i] && share->demand > 0 && market->speeds[i] > 0) {
				market->free[i] = 1;
			}
		}
	}
	for (int i = 0; i < MAX_WORKERS; i++) {
		capacity += market->free[i] * market->speeds[i];
	}
	for (struct share *share = market->shares; share; share = share->next) {
		share->granted = 0;
		share->entitled = share->demand > 0 ? share->demand / demand * capacity : 0;
	}
}

// The output with most left to ask of a GPU that it has no part of yet; NULL if that is too little.
static struct share *neediest(const struct market *market, int gpu, bool among_helped) {
	struct share *best = NULL;
	for (struct share *share = market->shares; share; share = share->next) {
		if (share->usable[gpu] && share->usage[gpu] == 0 && (share->helped[gpu] || !among_helped) &&
			(best == NULL || unmet(share) > unmet(best))) {
			best = share;
		}
	}
	return best && wish(market, best, gpu) >= least_gpu_usage ? best : NULL;
}

// Returns how many outputs it serves again.
static int renew_gpu(struct market *market, int gpu, struct share *served[OUTPUTS_PER_GPU]) {
	int count = 0;
	for (struct share *share; count < OUTPUTS_PER_GPU && (share = neediest(market, gpu, true));) {
		double usage = wish(market, share, gpu);
		if (count == OUTPUTS_PER_GPU - 1 && 1 - market->free[gpu] + usage < well_used) {
			break;
		}
		grant(market, share, gpu, usage);
		served[count++] = share;
	}
	return count;
}

static void fill_gpu(
	struct market *market, int gpu, struct share *served[OUTPUTS_PER_GPU], int count) {
	for (struct share *share; count < OUTPUTS_PER_GPU && (share = neediest(market, gpu, false));) {
		grant(market, share, gpu, wish(market, share, gpu));
		served[count++] = share;
	}
	// No other output can have the rest.
	double rest = market->free[gpu];
	for (int i = 0; i < count; i++) {
		grant(market, served[i], gpu, rest * served[i]->usage[gpu] / (1 - rest));
	}
}

static void share_gpus(struct market *market) {
	struct share *served[MAX_GPUS][OUTPUTS_PER_GPU];
	int counts[MAX_GPUS];
	for (int i = 0; i < MAX_GPUS; i++) {
		counts[i] =
			market->free[FIRST_GPU + i] > 0 ? renew_gpu(market, FIRST_GPU + i, served[i]) : -1;
	}
	for (int i = 0; i < MAX_GPUS; i++) {
		if (counts[i] >= 0) {
			fill_gpu(market, FIRST_GPU + i, served[i], counts[i]);
		}
	}
}

// The GPUs' rules leave some outputs with more than their due and some GPUs unused. This shares
// the free CPUs among the other outputs, so that those end together.
static void entitle_to_cpus(struct market *market) {
	double cpus = 0;
	for (int i = 0; i < MAX_CPUS; i++) {
		cpus += market->free[i] * market->speeds[i];
	}
	for (bool settled = false; !settled;) {
		double demand = 0, capacity = cpus;
		for (const struct share *share = market->shares; share; share = share->next) {
			if (unmet(share) > 0) {
				demand += share->demand;
				capacity += share->granted;
			}
		}
		settled = true;
		for (struct share *share = market->shares; share; share = share->next) {
			if (unmet(share) > 0) {
				share->entitled = share->demand / demand * capacity;
				settled &= unmet(share) > 0;
			}
		}
	}
}

void view_equalize(struct share *shares, const float speeds[MAX_WORKERS]) {
	struct market market = {.shares = shares, .speeds = speeds};
	open_market(&market);
	for (struct share *share = shares; share; share = share->next) {
		take_cpu(&market, share, share->own);
	}
	share_gpus(&market);
	entitle_to_cpus(&market);
	for (struct share *share = shares; share; share = share->next) {
		for (int cpu = 0; cpu < MAX_CPUS; cpu++) {
			if (share->helped[cpu]) {
				take_cpu(&market, share, cpu);
			}
		}
	}
	for (struct share *share = shares; share; share = share->next) {
		for (int cpu = 0; cpu < MAX_CPUS && unmet(share) > crumb; cpu++) {
			take_cpu(&market, share, cpu);
		}
	}
}
