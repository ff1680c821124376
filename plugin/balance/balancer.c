#include "balance/balancer.h"
#include "balance/gpu/gpus.h"
#include "balance/job.h"
#include "balance/policy.h"
#include "foveation/foveation.h"
#include "shaders/quad.h"
#include "softgl/array.h"
#include "softgl/gl.h"
#include "softgl/run/clock.h"
#include <stdlib.h>
#include <string.h>

struct balancer {
	struct balancer_options options;
	struct policy policy;
	struct sgl_pool *pool;
	struct gpus *gpus; // NULL until they are wanted
	int cpu_count;
	int owners[MAX_CPUS]; // how many segments each CPU is the own one of
};

struct segment {
	struct sgl_gl *gl;
	bool recorded_whole; // no call of the last frame failed
	struct balancer *balancer;
	struct claim claim;
	struct compound compound;
	unsigned layout_serial;

	struct shared_job job;
	struct sgl_array tile_memory; // float
	struct plan_request request;
	bool shared; // the frame under way has gone to the pool
	int caller_cpu;
	int64_t began, busy_before;
	struct segment_report report;
};

static void start_gpus(struct balancer *balancer) {
	balancer->gpus = gpus_create(&balancer->options, balancer->pool);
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
	balancer->pool = sgl_pool_create(options->cpus, true);
	if (balancer->pool == NULL) {
		free(balancer);
		return NULL;
	}
	balancer->cpu_count = sgl_pool_size(balancer->pool);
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
		sgl_pool_destroy(balancer->pool);
		free(balancer);
	}
}

int balancer_thread_count(const struct balancer *balancer) {
	return sgl_pool_thread_count(balancer->pool);
}

struct sgl_pool *balancer_pool(const struct balancer *balancer) {
	return balancer->pool;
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
	struct sgl_gl *gl =
		segment ? quad_context_create(balancer->options.level, balancer->pool) : NULL;
	if (gl == NULL) {
		free(segment);
		return NULL;
	}
	segment->balancer = balancer;
	segment->gl = gl;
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
	sglDestroyContext(segment->gl);
	sgl_array_finish(&segment->tile_memory);
	free(segment);
}

struct sgl_gl *segment_gl(struct segment *segment) {
	return segment->gl;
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
	const struct sgl_image *target = sgl_target(segment->job.frame);
	segment->job.tiles = (struct tile_costs){
		*grid, target->width, target->height, memory, memory + count, memory + 2 * count};
	sgl_estimate_tiles(segment->job.frame, segment->job.tiles.work);
	memset(segment->job.tiles.measured, 0, count * sizeof(float));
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
	struct shared_job *job = &segment->job;
	double speed = update_speeds(balancer);
	int64_t period = frame->period > 0 ? frame->period : 1000 * NS_PER_MS / 60;
	segment->request = (struct plan_request){
		&job->tiles, segment->began, period, cpu_limit, frame->record_for_gpu != NULL};
	struct sgl_submission *submission = &job->submission;
	struct sgl_schedule *schedule = &submission->schedule;
	const struct sgl_grid *grid = &job->tiles.grid;
	policy_plan(&balancer->policy, &segment->claim, &segment->request, &schedule->plan);
	sgl_schedule_begin(schedule, grid->columns, grid->rows, segment->began + period, period);
	submission->job = sgl_binned_job(job->frame, cpu_limit);
	submission->measured = job->tiles.measured;
	submission->wake_fd = frame->background ? frame->wake_fd : -1;
	job->out_of_memory = false;
	segment->caller_cpu = first_cpu(segment, schedule->plan.cpus);
	segment->busy_before = sgl_pool_busy(balancer->pool);
	segment->report.threads_woken = sgl_pool_start(
		balancer->pool, submission, frame->background ? -1 : segment->caller_cpu, speed);
	if (balancer->gpus) {
		gpus_start(balancer->gpus, job, frame);
	}
	if (segment->claim.wants_gpus && balancer->gpus) {
		gpus_reopen(balancer->gpus, segment->claim.allowed, segment->began);
	} else if (segment->claim.wants_gpus && balancer->options.gpus != GPUS_OFF) {
		start_gpus(balancer);
	}
}

void segment_start(struct segment *segment, const struct segment_frame *frame) {
	struct balancer *balancer = segment->balancer;
	sglMakeCurrent(segment->gl);
	struct sgl_frame *flushed = segment->job.frame = sglFlushFrame();
	segment->recorded_whole = glGetError() == GL_NO_ERROR;
	follow_layout(segment);
	segment->began = frame->began;
	segment->report = (struct segment_report){.work = sgl_work(flushed)};

	int cpu = first_cpu(segment, segment->claim.allowed);
	int threads = sgl_work(flushed) < frame->least_shared_work
		? 1
		: sgl_threads_worth(flushed, sgl_max(balancer->cpu_count, 2));
	// A frame that is left to GPUs goes to them however small it is.
	bool worth_sharing = (threads > 1 || cpu < 0) && balancer_thread_count(balancer) > 1;
	const struct sgl_grid *grid = sgl_bin(flushed,
		worth_sharing ? policy_tiling(&segment->claim, sgl_work(flushed), threads)
					  : (struct sgl_tiling){0});
	segment->shared = grid && worth_sharing && estimate_tiles(segment, grid);
	if (segment->shared) {
		segment->began = frame->began ? frame->began : now_ns();
		share_out(segment, frame, sgl_min(threads, grid->columns * grid->rows));
		return;
	}
	if (grid) {
		struct sgl_job job = sgl_binned_job(flushed, 1);
		segment->report.fragments[sgl_max(cpu, 0)] = sgl_pool_run(balancer->pool, &job);
	}
	segment->report.time = segment->report.own_time = frame->began ? now_ns() - frame->began : 0;
}

bool segment_is_drawn(const struct segment *segment) {
	return !segment->shared || segment->job.submission.drawn;
}

static bool conclude(struct segment *segment) {
	struct balancer *balancer = segment->balancer;
	struct shared_job *job = &segment->job;
	sgl_pool_finish(balancer->pool, &job->submission, segment->caller_cpu);
	if (balancer->gpus) {
		gpus_revoke(balancer->gpus, job);
	}
	struct segment_report *report = &segment->report;
	memcpy(report->fragments, job->submission.fragments, sizeof(report->fragments));
	report->time = job->submission.end - segment->began;
	report->own_time = policy_learn(&segment->claim, &segment->request,
		&(struct outcome){job->submission.end, job->submission.busy,
			job->submission.pool_busy - segment->busy_before});
	segment->shared = false;
	return !job->out_of_memory;
}

bool segment_finish(struct segment *segment) {
	bool complete = !segment->shared || conclude(segment);
	return sgl_forget(segment->job.frame) && complete && segment->recorded_whole;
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
