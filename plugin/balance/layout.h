// Which workers may serve which outputs. All zero, every worker may serve every output.
#ifndef BALANCE_LAYOUT_H
#define BALANCE_LAYOUT_H

#include "balance/load_equalizer.h"

enum {
	MAX_COMPOUNDS = 64,
	CHANNEL_NAME_SIZE = 64,
};

struct compound {
	char channel[CHANNEL_NAME_SIZE]; // the output
	bool by_segment; // the file gave the output's place among them all, and not its name
	int segment; // that place, from 0
	char barrier[CHANNEL_NAME_SIZE]; // outputs that share one show their frames together
	bool self; // the output's own CPU is among the workers
	bool workers[MAX_WORKERS];
	struct split_rules rules;
};

struct layout {
	unsigned serial; // changes with the rest
	bool fixed_shares; // there is no view equalizer
	int compound_count;
	struct compound compounds[MAX_COMPOUNDS];
};

#endif
