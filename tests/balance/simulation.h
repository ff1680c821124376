// Outputs and workers on a simulated clock, run by the balancer's real policy and queue.
#ifndef TESTS_BALANCE_SIMULATION_H
#define TESTS_BALANCE_SIMULATION_H

#include "balance/policy.h"
#include "softgl/run/queue.h"
#include "support/random.h"

enum {
	SIMULATED_OUTPUTS = 16,
	SIMULATED_TILES = 15 * 135,
};

struct simulated_output {
	// Given. The estimate is even, while half of the true cost lies around one row.
	int64_t period;
	double cost; // nanoseconds on one CPU
	double hot_row; // a fraction of the height

	int frames, missed;
	int64_t last_time; // that a frame took
	double drawn_by[MAX_WORKERS]; // of the last frame's cost
	int worker_changes; // how often a worker joined or left

	struct stream_state state;
	struct sgl_schedule job;
	struct tile_costs tiles;
	struct plan_request request;
	float memory[4][SIMULATED_TILES]; // the tiles' three arrays, and their true costs
	bool drawing, had_region[MAX_WORKERS];
	int64_t next_start, busy_before, busy;
	int serial;
};

struct simulated_worker {
	double speed; // the true one, which the policy is not told; 0 if there is none
	int64_t free_at;
	struct simulated_output *output; // NULL while idle
	int tile; // a CPU's
	int serial, end_row; // a GPU's frame and band
	int64_t region_start;
	double region_cost;
};

struct simulation {
	struct simulated_output outputs[SIMULATED_OUTPUTS];
	int output_count;
	struct simulated_worker workers[MAX_WORKERS];
	double noise; // each tile takes up to this much more or less
	int64_t gpu_latency; // of each frame
	struct random random;

	int cpus;
	struct policy policy;
	struct sgl_schedule *queue;
	int64_t now, busy;
	// Real time spent deciding.
	int64_t deciding, decisions;
};

// Fill in the outputs and workers, and then call this.
void simulation_begin(struct simulation *simulation);
void simulation_run(struct simulation *simulation, int64_t duration);
// How long one frame of every output takes if no worker ever waits.
double simulation_ideal(const struct simulation *simulation);
int64_t simulation_longest_frame(const struct simulation *simulation);

// 16 outputs of unequal load at 60 Hz, 64 cores of which a quarter are slow, and 4 unequal GPUs.
struct simulation *simulation_create_large(uint64_t seed);

#endif
