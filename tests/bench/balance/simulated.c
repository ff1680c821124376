#include "balance/simulation.h"
#include "bench/balance/benchmarks.h"
#include "softgl/run/clock.h"
#include <math.h>
#include <stdlib.h>

enum {
	SETTLING_FRAMES = 100,
	MEASURED_FRAMES = 200
};

static int worker_changes(const struct simulation *simulation) {
	int changes = 0;
	for (int i = 0; i < simulation->output_count; i++) {
		changes += simulation->outputs[i].worker_changes;
	}
	return changes;
}

void bench_simulated(void) {
	puts("\nSimulated: 16 outputs, 64 cores, 4 unequal GPUs. Times are over the ideal.");
	puts("seed  ideal ms    mean   worst  worker changes a frame  µs a decision");
	for (uint64_t seed = 1; seed <= 5; seed++) {
		struct simulation *simulation = simulation_create_large(seed);
		int64_t period = simulation->outputs->period;
		simulation_run(simulation, SETTLING_FRAMES * period);
		int changes = worker_changes(simulation);
		simulation->deciding = simulation->decisions = 0;
		double ideal = simulation_ideal(simulation), sum = 0, worst = 0;
		for (int frame = 0; frame < MEASURED_FRAMES; frame++) {
			simulation_run(simulation, period);
			double ratio = (double)simulation_longest_frame(simulation) / ideal;
			sum += ratio;
			worst = fmax(worst, ratio);
		}
		printf("%4d %9.2f %7.3f %7.3f %23.2f %14.1f\n", (int)seed, ideal / 1e6,
			sum / MEASURED_FRAMES, worst,
			(double)(worker_changes(simulation) - changes) / MEASURED_FRAMES,
			(double)simulation->deciding / (double)simulation->decisions / 1e3);
		free(simulation);
	}
}
