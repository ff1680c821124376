#include "balance/trial.h"
#include <math.h>

enum {
	// In frames. The first window of a trial goes to uploads, and is not judged.
	WINDOW = 8,
	// A trial ends at once when it has lost the time of this many frames.
	MOST_LOSS = 4,
	FIRST_PAUSE = 1024,
	LONGEST_PAUSE = 16384,
};

static const double faster = 0.97, least_part = 0.05;

static void end_trial(struct trial *trial) {
	// One that lasted has met other content, and may do well again soon.
	int pause = trial->frames > 8 * WINDOW ? 0
		: trial->pause < FIRST_PAUSE       ? FIRST_PAUSE
										   : trial->pause * 2;
	*trial = (struct trial){.pause = pause < LONGEST_PAUSE ? pause : LONGEST_PAUSE};
}

static void judge_window(struct trial *trial) {
	double rate = trial->rate_sum / WINDOW;
	bool helped = rate < faster * trial->rate_without && trial->part_sum / WINDOW >= least_part;
	trial->rate_sum = trial->part_sum = 0;
	// The very first frames touch new memory, and would make the GPUs seem faster.
	if (!trial->on && trial->frames >= trial->pause && trial->frames > WINDOW) {
		*trial = (struct trial){.on = true, .pause = trial->pause, .rate_without = rate};
	} else if (trial->on && trial->frames > WINDOW && !helped) {
		end_trial(trial);
	}
}

void trial_record(struct trial *trial, double rate, double gpu_part) {
	trial->rate_sum += rate;
	trial->part_sum += gpu_part;
	trial->frames++;
	trial->loss = trial->on ? fmax(trial->loss + rate / trial->rate_without - 1, 0) : 0;
	if (trial->loss > MOST_LOSS) {
		end_trial(trial);
	} else if (trial->frames % WINDOW == 0) {
		judge_window(trial);
	}
}
