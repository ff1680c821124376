#include "balance/crew.h"
#include "balance/clock.h"
#include "softgl/run/pool.h"
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

struct hand {
	struct crew *crew;
	int number;
	pthread_t thread;
	sem_t wake;
	bool asleep;
};

struct crew {
	pthread_mutex_t lock; // for the queue, the tasks' counts and who is asleep
	struct job *queue;
	double speed;
	bool stopping;
	atomic_uint arrivals; // a change sends the threads back to the queue after their tiles
	_Atomic int64_t busy;
	struct sgl_worker *memory;
	int size, capacity;
	struct hand hands[];
};

// What a thread did in one stay with a task.
struct visit {
	int tiles;
	int64_t fragments, busy;
};

static void settle(struct crew *crew, struct task *task, int worker, struct visit visit) {
	task->fragments[worker] += visit.fragments;
	task->busy += visit.busy;
	task->job.tiles_left -= visit.tiles;
	if (--task->visitors == 0 && task->job.tiles_left == 0) {
		task->end = now_ns();
		task->crew_busy = crew->busy;
		queue_remove(&crew->queue, &task->job, crew->speed, task->end);
		task->drawn = true;
		if (task->wake_fd >= 0) {
			eventfd_write(task->wake_fd, 1);
		}
		sem_post(&task->ended);
	}
}

// Called and returns with the lock held. The caller's thread stays to the end.
static void visit_task(
	struct crew *crew, struct task *task, int thread, int cpu, enum reach reach) {
	task->visitors++;
	unsigned arrivals = crew->arrivals;
	pthread_mutex_unlock(&crew->lock);
	struct visit visit = {0};
	int64_t before = now_ns();
	for (int tile; (tile = job_next(&task->job, cpu, reach)) >= 0;) {
		visit.fragments += sgl_draw_binned(task->gl, crew->memory, thread, tile);
		visit.tiles++;
		int64_t after = now_ns();
		task->tiles.measured[tile] = (float)(after - before + 1);
		visit.busy += after - before;
		atomic_fetch_add_explicit(&crew->busy, after - before, memory_order_relaxed);
		before = after;
		if (thread != crew->size && crew->arrivals != arrivals) {
			break;
		}
	}
	sgl_fence(task->gl);
	pthread_mutex_lock(&crew->lock);
	settle(crew, task, cpu, visit);
}

static void *serve(void *data) {
	struct hand *hand = data;
	struct crew *crew = hand->crew;
	sgl_wait(&hand->wake);
	pthread_mutex_lock(&crew->lock);
	while (!crew->stopping) {
		enum reach reach;
		struct job *job = queue_pick(crew->queue, hand->number, &reach);
		if (job) {
			visit_task(crew, (struct task *)job, hand->number, hand->number, reach);
		} else {
			hand->asleep = true;
			pthread_mutex_unlock(&crew->lock);
			sgl_wait(&hand->wake);
			pthread_mutex_lock(&crew->lock);
		}
	}
	pthread_mutex_unlock(&crew->lock);
	return NULL;
}

static bool hire(struct crew *crew) {
	struct hand *hand = &crew->hands[crew->size];
	*hand = (struct hand){.crew = crew, .number = crew->size, .asleep = true};
	sem_init(&hand->wake, 0, 0);
	if (!sgl_thread_start(&hand->thread, "fovea:cpu", hand->number, serve, hand)) {
		sem_destroy(&hand->wake);
		return false;
	}
	crew->size++;
	return true;
}

struct crew *crew_create(int size) {
	struct crew *crew = calloc(1, sizeof(*crew) + size * sizeof(struct hand));
	if (crew == NULL) {
		return NULL;
	}
	// It is held for less time than a sleep takes.
	crew->lock = (pthread_mutex_t)PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
	crew->capacity = size + 1;
	crew->memory = sgl_workers_create(crew->capacity);
	if (crew->memory == NULL) {
		free(crew);
		return NULL;
	}
	while (crew->size < size && hire(crew)) {
	}
	return crew;
}

void crew_destroy(struct crew *crew) {
	if (crew == NULL) {
		return;
	}
	pthread_mutex_lock(&crew->lock);
	crew->stopping = true;
	pthread_mutex_unlock(&crew->lock);
	for (int i = 0; i < crew->size; i++) {
		sem_post(&crew->hands[i].wake);
		pthread_join(crew->hands[i].thread, NULL);
		sem_destroy(&crew->hands[i].wake);
	}
	sgl_workers_destroy(crew->memory, crew->capacity);
	pthread_mutex_destroy(&crew->lock);
	free(crew);
}

int crew_size(const struct crew *crew) {
	return crew->size;
}

int64_t crew_busy(const struct crew *crew) {
	return crew->busy;
}

int64_t crew_draw_here(struct crew *crew, struct sgl_context *gl, const struct sgl_grid *grid) {
	int64_t fragments = 0;
	for (int i = 0; i < grid->columns * grid->rows; i++) {
		fragments += sgl_draw_binned(gl, crew->memory, crew->size, i);
	}
	sgl_fence(gl);
	return fragments;
}

// Releases the lock, and wakes sleepers: first those with a lane, then those that would steal.
static int unlock_and_wake(struct crew *crew, const struct job *job, int limit, int stand_in) {
	struct hand *woken[MAX_CPUS];
	int count = 0;
	for (int with_lane = 1; with_lane >= 0; with_lane--) {
		for (int i = 0; i < crew->size && count < limit; i++) {
			if (crew->hands[i].asleep && job->plan.cpus[i] && i != stand_in &&
				(job->lane_of[i] >= 0) == with_lane) {
				crew->hands[i].asleep = false;
				woken[count++] = &crew->hands[i];
			}
		}
	}
	crew->arrivals++;
	pthread_mutex_unlock(&crew->lock);
	for (int i = 0; i < count; i++) {
		sem_post(&woken[i]->wake);
	}
	return count;
}

int crew_start(struct crew *crew, struct task *task, int cpu_limit, int stand_in, double speed) {
	task->drawn = task->out_of_memory = false;
	task->busy = 0;
	memset(task->fragments, 0, sizeof(task->fragments));
	int64_t now = now_ns();
	pthread_mutex_lock(&crew->lock);
	crew->speed = speed;
	queue_add(&crew->queue, &task->job, speed, now);
	return unlock_and_wake(crew, &task->job, cpu_limit - (stand_in >= 0), stand_in);
}

void crew_finish(struct crew *crew, struct task *task, int stand_in) {
	pthread_mutex_lock(&crew->lock);
	if (!task->drawn && stand_in >= 0) {
		visit_task(crew, task, crew->size, stand_in, ANY_TILES);
	}
	pthread_mutex_unlock(&crew->lock);
	sgl_wait_briefly(&task->ended);
}

bool crew_enter(struct crew *crew, struct task *task) {
	pthread_mutex_lock(&crew->lock);
	bool entered = !task->drawn;
	task->visitors += entered;
	pthread_mutex_unlock(&crew->lock);
	return entered;
}

void crew_leave(struct crew *crew, struct task *task, int worker, int tiles, int64_t fragments) {
	pthread_mutex_lock(&crew->lock);
	settle(crew, task, worker, (struct visit){.tiles = tiles, .fragments = fragments});
	pthread_mutex_unlock(&crew->lock);
}

void crew_rescue(struct crew *crew, struct task *task) {
	pthread_mutex_lock(&crew->lock);
	// CPUs that may take its tiles do so before they sleep.
	bool *cpus = task->job.plan.cpus, abandoned = memchr(cpus, true, MAX_CPUS) == NULL;
	if (abandoned) {
		memset(cpus, true, crew->size);
	}
	unlock_and_wake(crew, &task->job, abandoned ? crew->size : 0, -1);
}
