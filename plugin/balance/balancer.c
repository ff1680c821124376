#include "balance/balancer.h"
#include "balance/clock.h"
#include "balance/crew.h"
#include "balance/gpu/gpus.h"
#include "softgl/array.h"
#include "softgl/cores.h"
#include <stdlib.h>
#include <string.h>

struct balancer {
	struct balancer_options options;
	struct policy policy;
	struct crew *crew;
	struct gpus *gpus; // NULL until they are wanted
	int cpu_count;
	int owners[MAX_CPUS]; // how many segments each CPU is the own one of
};

struct segment {
	struct balancer *balancer;
	struct claim claim;
	struct compound compound;
	unsigned layout_serial;

	struct task task;
	struct sgl_array tile_memory; // float
	struct plan_request request;
	bool shared; // the frame under way has gone to the crew
	int stand_in;
	int64_t began, busy_before;
	struct segment_report report;
};

static void start_gpus(struct balancer *balancer) {
	balancer->gpus = gpus_create(&balancer->options, balancer->crew);
	// Whether or not that worked, it is not tried again.
	balancer->options.gpus = GPUS_OFF;
}

struct balancer *balancer_create(const struct balancer_options *options) {
	static const struct layout no_layout;
	struct balancer *balancer = calloc(1, sizeof(*balancer));
	if (balancer == NULL) {
		return NULL;
	}
	balancer->options = *options;
	balancer->options.layout = options->layout ? options->layout : &no_layout;
	balancer->crew =
		crew_create(sgl_min(options->cpus > 0 ? options->cpus : sgl_usable_cores(), MAX_CPUS));
	if (balancer->crew == NULL) {
		free(balancer);
		return NULL;
	}
	// With no thread at all, the caller's is the one CPU.
	balancer->cpu_count = sgl_max(crew_size(balancer->crew), 1);
	for (int i = 0; i < balancer->cpu_count; i++) {
		balancer->policy.speeds[i] = 1;
	}
	if (options->gpus == GPUS_SOFTWARE) {
		start_gpus(balancer);
	}
	return balancer;
}

void balancer_destroy(struct balancer *balancer) {
	if (balancer) {
		gpus_destroy(balancer->gpus);
		crew_destroy(balancer->crew);
		free(balancer);
	}
}

int balancer_thread_count(const struct balancer *balancer) {
	return crew_size(balancer->crew) + 1;
}

bool balancer_has_worker(const struct balancer *balancer, int worker) {
	return worker < FIRST_GPU ? worker < balancer->cpu_count
							  : balancer->gpus && gpus_has(balancer->gpus, worker);
}

static void apply_layout(struct segment *segment) {
	const struct layout *layout = segment->balancer->options.layout;
	struct compound *compound = &segment->compound;
	compound->rules = default_split_rules;
	compound->self = true;
	compound->by_segment = false;
	*compound->barrier = '\0';
	memset(compound->workers, true, sizeof(compound->workers));
	for (int i = 0; i < layout->compound_count; i++) {
		if (strcasecmp(layout->compounds[i].channel, compound->channel) == 0) {
			*compound = layout->compounds[i];
		}
	}
	struct claim *claim = &segment->claim;
	claim->rules = compound->rules;
	memcpy(claim->allowed, compound->workers, sizeof(claim->allowed));
	claim->allowed[claim->share.own] |= compound->self;
	segment->balancer->policy.fixed_shares = layout->fixed_shares;
	segment->layout_serial = layout->serial;
}

static void follow_layout(struct segment *segment) {
	if (segment->layout_serial != segment->balancer->options.layout->serial) {
		apply_layout(segment);
	}
}

struct segment *segment_create(struct balancer *balancer, const char *name) {
	struct segment *segment = calloc(1, sizeof(*segment));
	struct sgl_context *gl = segment ? sgl_create_recorder(balancer->options.level) : NULL;
	if (gl == NULL) {
		free(segment);
		return NULL;
	}
	segment->balancer = balancer;
	segment->task.gl = gl;
	sem_init(&segment->task.ended, 0, 0);
	snprintf(segment->compound.channel, CHANNEL_NAME_SIZE, "%s", name ? name : "");
	int *own = &segment->claim.share.own;
	for (int i = 0; i < balancer->cpu_count; i++) {
		*own = balancer->owners[i] < balancer->owners[*own] ? i : *own;
	}
	balancer->owners[*own] += name != NULL;
	apply_layout(segment);
	policy_add(&balancer->policy, &segment->claim);
	return segment;
}

void segment_destroy(struct segment *segment) {
	if (segment == NULL) {
		return;
	}
	segment->balancer->owners[segment->claim.share.own] -= *segment->compound.channel != '\0';
	policy_remove(&segment->balancer->policy, &segment->claim);
	sem_destroy(&segment->task.ended);
	sgl_destroy(segment->task.gl);
	sgl_array_finish(&segment->tile_memory);
	free(segment);
}

struct sgl_context *segment_gl(struct segment *segment) {
	return segment->task.gl;
}

static int first_cpu(const struct segment *segment, const bool *cpus) {
	const bool *first = memchr(cpus, true, segment->balancer->cpu_count);
	int own = segment->claim.share.own;
	return cpus[own] ? own : first ? (int)(first - cpus) : -1;
}

static bool estimate_tiles(struct segment *segment, const struct sgl_grid *grid) {
	size_t count = (size_t)grid->columns * grid->rows;
	float *memory = sgl_array_reserve(&segment->tile_memory, 3 * count, sizeof(float));
	if (memory == NULL) {
		return false;
	}
	const struct sgl_image *target = sgl_target(segment->task.gl);
	segment->task.tiles = (struct tile_costs){
		*grid, target->width, target->height, memory, memory + count, memory + 2 * count};
	sgl_estimate_tiles(segment->task.gl, segment->task.tiles.work);
	memset(segment->task.tiles.measured, 0, count * sizeof(float));
	return true;
}

// Returns the speed of all the workers together.
static double update_speeds(struct balancer *balancer) {
	struct policy *policy = &balancer->policy;
	double total = balancer->cpu_count;
	for (int gpu = FIRST_GPU; balancer->gpus && gpu < MAX_WORKERS; gpu++) {
		struct gpu_timing timing = gpus_take_timing(balancer->gpus, gpu);
		if (!gpus_has(balancer->gpus, gpu)) {
			policy->speeds[gpu] = 0;
		} else if (policy->speeds[gpu] == 0) {
			policy_add_gpu(policy, gpu);
		} else if (timing.time > 0) {
			policy_time_gpu(policy, gpu, timing.cost, timing.time);
		}
		total += policy->speeds[gpu];
	}
	return total;
}

static void share_out(struct segment *segment, const struct segment_frame *frame, int cpu_limit) {
	struct balancer *balancer = segment->balancer;
	struct task *task = &segment->task;
	double speed = update_speeds(balancer);
	int64_t period = frame->period > 0 ? frame->period : 1000 * NS_PER_MS / 60;
	segment->request = (struct plan_request){
		&task->tiles, segment->began, period, cpu_limit, frame->record_for_gpu != NULL};
	policy_plan(&balancer->policy, &segment->claim, &segment->request, &task->job.plan);
	job_begin(&task->job, &task->tiles.grid, segment->began + period, period);
	task->wake_fd = frame->background ? frame->wake_fd : -1;
	segment->stand_in = first_cpu(segment, task->job.plan.cpus);
	segment->busy_before = crew_busy(balancer->crew);
	segment->report.threads_woken = crew_start(
		balancer->crew, task, cpu_limit, frame->background ? -1 : segment->stand_in, speed);
	if (balancer->gpus) {
		gpus_start(balancer->gpus, task, frame);
	}
	if (segment->claim.wants_gpus && balancer->gpus) {
		gpus_reopen(balancer->gpus, segment->claim.allowed, segment->began);
	} else if (segment->claim.wants_gpus && balancer->options.gpus != GPUS_OFF) {
		start_gpus(balancer);
	}
}

void segment_start(struct segment *segment, const struct segment_frame *frame) {
	struct balancer *balancer = segment->balancer;
	struct sgl_context *gl = segment->task.gl;
	follow_layout(segment);
	segment->began = frame->began;
	segment->report = (struct segment_report){.work = sgl_work(gl)};

	int cpu = first_cpu(segment, segment->claim.allowed);
	int threads = sgl_work(gl) < frame->least_shared_work
		? 1
		: sgl_threads_worth(gl, sgl_max(balancer->cpu_count, 2));
	// A frame that is left to GPUs goes to them however small it is.
	bool worth_sharing = (threads > 1 || cpu < 0) && crew_size(balancer->crew) > 0;
	const struct sgl_grid *grid = sgl_bin(gl,
		worth_sharing ? policy_tiling(&segment->claim, sgl_work(gl), threads)
					  : (struct sgl_tiling){0});
	segment->shared = grid && worth_sharing && estimate_tiles(segment, grid);
	if (segment->shared) {
		segment->began = frame->began ? frame->began : now_ns();
		share_out(segment, frame, sgl_min(threads, grid->columns * grid->rows));
		return;
	}
	if (grid) {
		segment->report.fragments[sgl_max(cpu, 0)] = crew_draw_here(balancer->crew, gl, grid);
	}
	segment->report.time = segment->report.own_time = frame->began ? now_ns() - frame->began : 0;
}

bool segment_is_drawn(const struct segment *segment) {
	return !segment->shared || segment->task.drawn;
}

static bool conclude(struct segment *segment) {
	struct balancer *balancer = segment->balancer;
	struct task *task = &segment->task;
	crew_finish(balancer->crew, task, segment->stand_in);
	if (balancer->gpus) {
		gpus_revoke(balancer->gpus, task);
	}
	struct segment_report *report = &segment->report;
	memcpy(report->fragments, task->fragments, sizeof(report->fragments));
	report->time = task->end - segment->began;
	report->own_time = policy_learn(&segment->claim, &segment->request,
		&(struct outcome){task->end, task->busy, task->crew_busy - segment->busy_before});
	segment->shared = false;
	return !task->out_of_memory;
}

bool segment_finish(struct segment *segment) {
	bool complete = !segment->shared || conclude(segment);
	return sgl_forget(segment->task.gl) && complete;
}

const struct segment_report *segment_report(const struct segment *segment) {
	return &segment->report;
}

double segment_budget(struct segment *segment, bool has_gaze, bool foveated) {
	return policy_budget(&segment->balancer->policy, &segment->claim, has_gaze, foveated,
		segment->began + segment->report.time);
}

const struct compound *segment_compound(struct segment *segment, int *own) {
	follow_layout(segment);
	*own = segment->claim.share.own;
	return &segment->compound;
}
