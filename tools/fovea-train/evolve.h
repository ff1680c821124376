// The genetic algorithm. Each generation is bred from the last and replaces it whole: parents that
// lived on beside their children would soon fill the population with copies of one of them.
#ifndef FOVEA_TRAIN_EVOLVE_H
#define FOVEA_TRAIN_EVOLVE_H

#include "samples.h"

enum {
	POPULATION = 12
};

struct genome {
	uint32_t taps[WINDOW_TAPS];
	uint8_t places[WINDOW_TAPS];
	double loss; // 1 for guessing, and 0 for perfect
};

struct population {
	int taps; // if they are fewer than the window's places, mutation moves them
	double pressure; // the factor by which a point of score changes a sample's loss
	const struct samples *samples; // may grow between generations
	GRand *random;
	struct genome members[POPULATION]; // the best first
};

// Fills `members`, given the rest.
void population_seed(struct population *population);
void population_breed(struct population *population);
// The highest score that the given share of the faces, or else of the scenery, reach.
int genome_reach(
	const struct population *population, const struct genome *genome, bool faces, double share);

#endif
