// Splits one output's tiles among its workers, by what each place cost in the last frames.
#ifndef BALANCE_LOAD_EQUALIZER_H
#define BALANCE_LOAD_EQUALIZER_H

#include "balance/workers.h"
#include "softgl/job.h"

enum split_mode {
	SPLIT_HORIZONTAL, // into stripes of whole rows
	SPLIT_VERTICAL,
	SPLIT_2D,
};

struct split_rules {
	enum split_mode mode;
	double damping; // the weight of older frames against the last
	int boundary[2]; // cuts lie at multiples of these; 0 for any
};

extern const struct split_rules default_split_rules;

enum {
	COST_CELLS = 16
};

// The nanoseconds that a CPU took for a unit of softgl's estimated work, place by place. Keeping
// the ratio, not the time, lets it outlast a change of damage. Starts zeroed.
struct cost_map {
	float rates[COST_CELLS][COST_CELLS]; // 0 where unknown
	float mean_rate;
};

// A frame. The arrays have an entry for each tile.
struct tile_costs {
	struct sgl_grid grid;
	int width, height; // of the target
	float *work; // softgl's estimate
	float *predicted; // in nanoseconds of a CPU
	float *measured; // likewise; 0 for a tile that no CPU drew
};

float cost_map_mean(const struct cost_map *map);
// Fills in the predictions, and returns their sum.
double cost_map_predict(const struct cost_map *map, const struct tile_costs *tiles);
void cost_map_learn(struct cost_map *map, const struct tile_costs *tiles, double damping);
double tiles_predicted(const struct tile_costs *tiles, struct sgl_box box);

// Cuts a binary tree, so that each region's cost follows its weight.
void load_equalize(
	const struct tile_costs *tiles, enum split_mode mode, struct sgl_region *regions, int count);

#endif
