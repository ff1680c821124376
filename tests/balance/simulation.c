#include "balance/simulation.h"
#include "balance/gpu/recording.h"
#include "foveation/foveation.h"
#include "shaders/quad.h"
#include "softgl/gl.h"
#include "softgl/run/clock.h"
#include "support/expect.h"
#include <math.h>
#include <string.h>

enum {
	WIDTH = 3840,
	HEIGHT = 2160,
	TRUE_COSTS = 3,
	// Half of what the policy assumes until it has learnt better.
	WORK_PER_NS = 2,
};

static double believed_speed(const struct simulation *simulation) {
	double speed = 0;
	for (int i = 0; i < MAX_WORKERS; i++) {
		speed += simulation->policy.speeds[i];
	}
	return speed;
}

void simulation_begin(struct simulation *simulation) {
	for (int i = 0; i < MAX_WORKERS; i++) {
		if (simulation->workers[i].speed > 0 && i < FIRST_GPU) {
			simulation->policy.speeds[simulation->cpus++] = 1;
		} else if (simulation->workers[i].speed > 0) {
			policy_add_gpu(&simulation->policy, i);
		}
	}
	for (int i = 0; i < simulation->output_count; i++) {
		struct simulated_output *output = &simulation->outputs[i];
		output->state.rules = default_split_rules;
		output->state.share.own = i % simulation->cpus;
		if (memchr(output->state.allowed, true, MAX_WORKERS) == NULL) {
			memset(output->state.allowed, true, MAX_WORKERS);
		}
		policy_add(&simulation->policy, &output->state);
	}
}

// The tiles that softgl would cut a full repaint into.
static struct sgl_grid cut_frame(
	const struct simulation *simulation, const struct simulated_output *output) {
	static uint32_t never_drawn;
	const struct sgl_image target = {&never_drawn, WIDTH * 4, WIDTH, HEIGHT, SGL_XRGB8888};
	struct sgl_gl *gl = quad_context_create(sgl_level_best(), NULL);
	quad_begin(gl, &target);
	quad_draw(&(struct quad){.width = WIDTH, .height = HEIGHT}, NULL, &target);
	struct sgl_grid grid = *sgl_bin(sglFlushFrame(),
		policy_tiling(&output->state, WORK_PER_NS * output->cost, simulation->cpus));
	sglDestroyContext(gl);
	return grid;
}

static void invent_frame(struct simulation *simulation, struct simulated_output *output) {
	output->tiles = (struct tile_costs){cut_frame(simulation, output), WIDTH, HEIGHT,
		output->memory[0], output->memory[1], output->memory[2]};
	const struct sgl_grid *grid = &output->tiles.grid;
	int count = grid->columns * grid->rows;
	float *costs = output->memory[TRUE_COSTS];
	double sum = 0;
	for (int i = 0; i < count; i++) {
		int row = i / grid->columns;
		costs[i] = fabs((double)row / grid->rows - output->hot_row) < 0.125 ? 4 : 1;
		sum += costs[i];
	}
	for (int i = 0; i < count; i++) {
		costs[i] *= (float)(output->cost / sum *
			(1 + simulation->noise * random_real(&simulation->random, -1, 1)));
		output->tiles.work[i] = (float)(WORK_PER_NS * output->cost / count);
		output->tiles.measured[i] = 0;
	}
}

static void start_frame(struct simulation *simulation, struct simulated_output *output) {
	invent_frame(simulation, output);
	output->request =
		(struct plan_request){&output->tiles, simulation->now, output->period, MAX_CPUS, true};
	int64_t before = now_ns();
	policy_plan(&simulation->policy, &output->state, &output->request, &output->job.plan);
	sgl_schedule_begin(&output->job, output->tiles.grid.columns, output->tiles.grid.rows,
		simulation->now + output->period, output->period);
	sgl_queue_add(&simulation->queue, &output->job, believed_speed(simulation), simulation->now);
	int64_t taken = now_ns() - before;
	simulation->deciding += taken;
	simulation->decisions++;

	for (int i = 0; i < MAX_WORKERS; i++) {
		output->worker_changes += output->had_region[i] != (output->job.deque_of[i] >= 0);
		output->had_region[i] = output->job.deque_of[i] >= 0;
		output->drawn_by[i] = 0;
	}
	output->drawing = true;
	output->serial++;
	output->busy = 0;
	output->busy_before = simulation->busy;
}

static void finish_tile(
	struct simulation *simulation, struct simulated_output *output, int worker, int tile) {
	output->drawn_by[worker] += output->memory[TRUE_COSTS][tile] / output->cost;
	if (--output->job.tiles_left > 0) {
		return;
	}
	int64_t now = simulation->now, time = now - output->request.now;
	int64_t before = now_ns();
	sgl_queue_remove(&simulation->queue, &output->job, believed_speed(simulation), now);
	policy_learn(&output->state, &output->request,
		&(struct outcome){now, output->busy, simulation->busy - output->busy_before});
	simulation->deciding += now_ns() - before;
	output->drawing = false;
	output->frames++;
	output->missed += time > output->period;
	output->last_time = time;
	output->next_start = (now / output->period + 1) * output->period;
}

static struct simulated_output *output_of(struct sgl_schedule *job) {
	return (struct simulated_output *)((char *)job - offsetof(struct simulated_output, job));
}

static void run_cpu(struct simulation *simulation, int cpu) {
	struct simulated_worker *worker = &simulation->workers[cpu];
	if (worker->output) {
		int64_t time = (int64_t)worker->output->tiles.measured[worker->tile];
		worker->output->busy += time;
		simulation->busy += time;
		finish_tile(simulation, worker->output, cpu, worker->tile);
	}
	enum sgl_scope scope;
	struct sgl_schedule *job = sgl_queue_pick(simulation->queue, cpu, &scope);
	worker->output = job ? output_of(job) : NULL;
	if (job) {
		worker->tile = sgl_schedule_next(job, cpu, scope);
		float time = worker->output->memory[TRUE_COSTS][worker->tile] / (float)worker->speed + 1;
		worker->output->tiles.measured[worker->tile] = time;
		worker->free_at = simulation->now + (int64_t)time;
	}
}

static void start_band(struct simulation *simulation, int gpu) {
	struct simulated_worker *worker = &simulation->workers[gpu];
	const struct simulated_output *output = worker->output;
	struct sgl_box tiles = output->job.deques[output->job.deque_of[gpu]].tiles;
	int rows = sgl_ceil_div(sgl_box_height(tiles), MAX_BANDS);
	bool first = worker->end_row == 0;
	tiles.y1 = first ? tiles.y1 : worker->end_row;
	tiles.y2 = worker->end_row = sgl_min(tiles.y1 + rows, tiles.y2);
	struct tile_costs truth = output->tiles;
	truth.predicted = worker->output->memory[TRUE_COSTS];
	worker->region_cost += tiles_predicted(&output->tiles, tiles);
	worker->free_at = simulation->now + (first ? simulation->gpu_latency : 0) + 1 +
		(int64_t)(tiles_predicted(&truth, tiles) / worker->speed);
}

// Like a real one, it takes a band's tiles only once it has drawn them.
static void run_gpu(struct simulation *simulation, int gpu) {
	struct simulated_worker *worker = &simulation->workers[gpu];
	struct simulated_output *output = worker->output;
	bool current = output && output->serial == worker->serial;
	for (int tile;
		current && (tile = sgl_schedule_take(&output->job, gpu, worker->end_row)) >= 0;) {
		finish_tile(simulation, output, gpu, tile);
	}
	if (current && sgl_schedule_last_row(&output->job, gpu) > 0) {
		start_band(simulation, gpu);
		return;
	}
	if (output) {
		policy_time_gpu(
			&simulation->policy, gpu, worker->region_cost, simulation->now - worker->region_start);
	}
	*worker = (struct simulated_worker){.speed = worker->speed, .region_start = simulation->now};
	for (struct sgl_schedule *job = simulation->queue; job && worker->output == NULL;
		job = job->next) {
		if (sgl_schedule_last_row(job, gpu) > 0) {
			worker->output = output_of(job);
			worker->serial = worker->output->serial;
			start_band(simulation, gpu);
		}
	}
}

void simulation_run(struct simulation *simulation, int64_t duration) {
	for (int64_t end = simulation->now + duration, next; simulation->now < end;
		simulation->now = next) {
		bool arrivals = false;
		for (int i = 0; i < simulation->output_count; i++) {
			struct simulated_output *output = &simulation->outputs[i];
			if (!output->drawing && output->next_start <= simulation->now) {
				start_frame(simulation, output);
				arrivals = true;
			}
		}
		next = end;
		for (int i = 0; i < MAX_WORKERS; i++) {
			struct simulated_worker *worker = &simulation->workers[i];
			if (worker->speed > 0 &&
				(worker->output ? worker->free_at <= simulation->now : arrivals)) {
				(i < FIRST_GPU ? run_cpu : run_gpu)(simulation, i);
			}
			next = worker->output && worker->free_at < next ? worker->free_at : next;
		}
		for (int i = 0; i < simulation->output_count; i++) {
			const struct simulated_output *output = &simulation->outputs[i];
			next = !output->drawing && output->next_start < next ? output->next_start : next;
		}
	}
}

double simulation_ideal(const struct simulation *simulation) {
	double cost = 0, speed = 0;
	for (int i = 0; i < simulation->output_count; i++) {
		cost += simulation->outputs[i].cost;
	}
	for (int i = 0; i < MAX_WORKERS; i++) {
		speed += simulation->workers[i].speed;
	}
	return cost / speed;
}

int64_t simulation_longest_frame(const struct simulation *simulation) {
	int64_t longest = 0;
	for (int i = 0; i < simulation->output_count; i++) {
		longest =
			simulation->outputs[i].last_time > longest ? simulation->outputs[i].last_time : longest;
	}
	return longest;
}

struct simulation *simulation_create_large(uint64_t seed) {
	struct simulation *simulation = calloc(1, sizeof(*simulation));
	expect(simulation);
	simulation->random = (struct random){seed};
	simulation->noise = 0.1;
	simulation->gpu_latency = 300000;
	for (int i = 0; i < MAX_CPUS; i++) {
		simulation->workers[i].speed = i % 4 == 3 ? 0.6 : 1;
	}
	for (int i = 0; i < 4; i++) {
		simulation->workers[FIRST_GPU + i].speed = (double[]){16, 2, 8, 4}[i];
	}
	simulation->output_count = SIMULATED_OUTPUTS;
	for (int i = 0; i < SIMULATED_OUTPUTS; i++) {
		struct simulated_output *output = &simulation->outputs[i];
		output->period = 1000 * NS_PER_MS / 60;
		output->cost = 1e6 *
			(i % 4 ? random_real(&simulation->random, 4, 40)
				   : random_real(&simulation->random, 80, 240));
		output->hot_row = random_real(&simulation->random, 0, 1);
	}
	simulation_begin(simulation);
	return simulation;
}
