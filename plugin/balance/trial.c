#include "balance/trial.h"

enum {
	// In frames. The first window of a trial goes to uploads, and is not judged.
	WINDOW = 8,
	// A lost trial costs less than ten frames' time, which is 2% of this.
	FIRST_REST = 512,
	LONGEST_REST = 16384,
};

static const double faster = 0.97, least_part = 0.05;

static void end_trial(struct trial *trial) {
	// One that lasted has met other content, and may do well again soon.
	int rest = trial->frames > 8 * WINDOW ? 0
		: trial->rest < FIRST_REST        ? FIRST_REST
										  : trial->rest * 2;
	*trial = (struct trial){.rest = rest < LONGEST_REST ? rest : LONGEST_REST};
}

void trial_record(struct trial *trial, double rate, double gpu_part) {
	trial->rate_sum += rate;
	trial->part_sum += gpu_part;
	if (++trial->frames % WINDOW != 0) {
		return;
	}
	rate = trial->rate_sum / WINDOW;
	bool helped = rate < faster * trial->rate_without && trial->part_sum / WINDOW >= least_part;
	trial->rate_sum = trial->part_sum = 0;
	// The first frames of all touch new memory, and would flatter the GPUs.
	if (!trial->on && trial->frames >= trial->rest && trial->frames > WINDOW) {
		*trial = (struct trial){.on = true, .rest = trial->rest, .rate_without = rate};
	} else if (trial->on && trial->frames > WINDOW && !helped) {
		end_trial(trial);
	}
}
