#include "balance/queue.h"
#include <limits.h>
#include <string.h>

// Predictions are this much too low often enough.
static const double caution = 1.25;
enum {
	// A frame that others have stopped altogether for this many periods gets a turn.
	PATIENCE = 8
};

static uint32_t front_of(uint64_t ends) {
	return (uint32_t)ends;
}

static uint32_t back_of(uint64_t ends) {
	return (uint32_t)(ends >> 32);
}

static uint32_t tiles_in(const struct lane *lane) {
	uint64_t ends = atomic_load_explicit(&lane->ends, memory_order_relaxed);
	return back_of(ends) - front_of(ends);
}

static int row_at(const struct lane *lane, uint32_t position) {
	return lane->tiles.y1 + (int)position / sgl_box_width(lane->tiles);
}

static int tile_at(const struct job *job, const struct lane *lane, uint32_t position) {
	return row_at(lane, position) * job->columns + lane->tiles.x1 +
		(int)position % sgl_box_width(lane->tiles);
}

void job_begin(struct job *job, const struct sgl_grid *grid, int64_t deadline, int64_t period) {
	job->deadline = deadline;
	job->period = period;
	job->columns = grid->columns;
	job->moved = deadline - period;
	job->waiting = job->tiles_left = job->tile_count = grid->columns * grid->rows;
	memset(job->lane_of, -1, sizeof(job->lane_of));
	for (int i = 0; i < job->plan.region_count; i++) {
		const struct region *region = &job->plan.regions[i];
		job->lanes[i].tiles = region->tiles;
		atomic_store_explicit(
			&job->lanes[i].ends, (uint64_t)sgl_box_area(region->tiles) << 32, memory_order_relaxed);
		job->lane_of[region->worker] = (signed char)i;
	}
}

int job_take(struct job *job, int worker, int end_row) {
	if (job->lane_of[worker] < 0) {
		return -1;
	}
	struct lane *lane = &job->lanes[job->lane_of[worker]];
	uint64_t ends = lane->ends;
	while (front_of(ends) < back_of(ends) && row_at(lane, front_of(ends)) < end_row) {
		if (atomic_compare_exchange_weak(&lane->ends, &ends, ends + 1)) {
			return tile_at(job, lane, front_of(ends));
		}
	}
	return -1;
}

// The CPUs' lane with most tiles left, or the GPUs'; -1 if there is none.
static int longest_lane(const struct job *job, bool of_gpus) {
	int longest = -1;
	uint32_t most = 0;
	for (int i = 0; i < job->plan.region_count; i++) {
		uint32_t count = tiles_in(&job->lanes[i]);
		if (count > most && (job->plan.regions[i].worker >= FIRST_GPU) == of_gpus) {
			most = count;
			longest = i;
		}
	}
	return longest;
}

static int steal(struct job *job, bool from_gpus) {
	for (int i; (i = longest_lane(job, from_gpus)) >= 0;) {
		struct lane *lane = &job->lanes[i];
		uint64_t ends = lane->ends;
		if (front_of(ends) < back_of(ends) &&
			atomic_compare_exchange_strong(&lane->ends, &ends, ends - ((uint64_t)1 << 32))) {
			return tile_at(job, lane, back_of(ends) - 1);
		}
	}
	return -1;
}

int job_next(struct job *job, int cpu, enum reach reach) {
	int tile = job_take(job, cpu, INT_MAX);
	tile = tile < 0 && reach >= CPU_TILES ? steal(job, false) : tile;
	return tile < 0 && reach == ANY_TILES ? steal(job, true) : tile;
}

int job_last_row(const struct job *job, int worker) {
	if (job->lane_of[worker] < 0) {
		return 0;
	}
	const struct lane *lane = &job->lanes[job->lane_of[worker]];
	uint64_t ends = lane->ends;
	return front_of(ends) < back_of(ends) ? row_at(lane, back_of(ends) - 1) + 1 : 0;
}

static int tiles_waiting(const struct job *job) {
	uint32_t tiles = 0;
	for (int i = 0; i < job->plan.region_count; i++) {
		tiles += tiles_in(&job->lanes[i]);
	}
	return (int)tiles;
}

static double cost_of(const struct job *job, int tiles) {
	return caution * job->plan.cost * tiles / job->tile_count;
}

static double cost_left(const struct job *job) {
	return cost_of(job, job->waiting);
}

static bool goes_before(const struct job *a, const struct job *b) {
	if (a->late != b->late) {
		return b->late;
	}
	return a->deadline != b->deadline ? a->deadline < b->deadline : a->plan.cost < b->plan.cost;
}

static void sort(struct job **queue) {
	struct job *rest = *queue;
	*queue = NULL;
	while (rest) {
		struct job *job = rest, **link = queue;
		rest = job->next;
		while (*link && !goes_before(job, *link)) {
			link = &(*link)->next;
		}
		job->next = *link;
		*link = job;
	}
}

// The heaviest job up to `last` that can still be put off, or NULL.
static struct job *heaviest(struct job *queue, const struct job *last, int64_t now) {
	struct job *found = NULL;
	for (struct job *job = queue; job != last->next; job = job->next) {
		if (!job->late && now < job->moved + PATIENCE * job->period &&
			(found == NULL || cost_left(job) > cost_left(found))) {
			found = job;
		}
	}
	return found;
}

// Earliest deadline first, until one would be missed; then the heaviest so far goes to the back.
// That is Moore and Hodgson's rule, which makes the fewest frames late.
static void order(struct job **queue, double speed, int64_t now) {
	for (struct job *job = *queue; job; job = job->next) {
		int waiting = tiles_waiting(job);
		job->moved = waiting < job->waiting ? now : job->moved;
		job->waiting = waiting;
		job->late = false;
	}
	sort(queue);
	double ahead = 0;
	for (struct job *job = *queue; job; job = job->next) {
		ahead += cost_left(job);
		struct job *put_off =
			ahead / speed > (double)(job->deadline - now) ? heaviest(*queue, job, now) : NULL;
		if (put_off) {
			put_off->late = true;
			ahead -= cost_left(put_off);
		}
	}
	sort(queue);
	// Where one is late, there is no slack to leave any other to its own workers.
	bool any_late = false;
	for (const struct job *job = *queue; job; job = job->next) {
		any_late |= job->late;
	}
	for (struct job *job = *queue; job; job = job->next) {
		job->urgent = !job->late &&
			(any_late || cost_left(job) / job->plan.speed > (double)(job->deadline - now));
	}
}

void queue_add(struct job **queue, struct job *job, double speed, int64_t now) {
	job->next = *queue;
	*queue = job;
	order(queue, speed, now);
}

void queue_remove(struct job **queue, struct job *job, double speed, int64_t now) {
	struct job **link = queue;
	while (*link != job) {
		link = &(*link)->next;
	}
	*link = job->next;
	order(queue, speed, now);
}

// The job with least time to spare among those with tiles within reach, or NULL.
static struct job *neediest(struct job *queue, int cpu, enum reach reach) {
	struct job *found = NULL;
	double least_slack = 0;
	for (struct job *job = queue; job; job = job->next) {
		if (!job->plan.cpus[cpu] || longest_lane(job, reach == ANY_TILES) < 0) {
			continue;
		}
		double slack = (double)job->deadline - cost_of(job, tiles_waiting(job)) / job->plan.speed;
		if (found == NULL || (!job->late && slack < least_slack)) {
			found = job;
			least_slack = slack;
		}
	}
	return found;
}

struct job *queue_pick(struct job *queue, int cpu, enum reach *reach) {
	for (struct job *job = queue; job; job = job->next) {
		// With one job, there is nothing else to come back to the queue for.
		*reach = job->urgent || queue->next == NULL ? ANY_TILES : OWN_TILES;
		if (job->plan.cpus[cpu] &&
			(*reach == ANY_TILES ? tiles_waiting(job) : job_last_row(job, cpu)) > 0) {
			return job;
		}
	}
	*reach = CPU_TILES;
	struct job *job = neediest(queue, cpu, *reach);
	if (job == NULL) {
		*reach = ANY_TILES;
		job = neediest(queue, cpu, *reach);
	}
	return job;
}
