// It is spared wlr_scene's work, which the other contenders are not.
#include "bench/balance/monitors.h"
#include "shaders/quad.h"
#include "softgl/gl.h"
#include "softgl/job.h"
#include "softgl/run/pool.h"
#include "support/expect.h"
#include <stdatomic.h>

struct shared_queue {
	struct contender base;
	struct scene *const *scenes;
	struct sgl_pool *pool;
	struct sgl_gl *contexts[MONITORS];
	struct sgl_frame *frames[MONITORS];
	struct sgl_job jobs[MONITORS];
	int ends[MONITORS]; // of each output's tiles in the queue
	atomic_int next;
};

static void record(struct sgl_gl *gl, const struct scene *scene, int target) {
	quad_begin(gl, &scene->targets[target].image);
	for (int i = 0; i < scene->surface_count; i++) {
		const struct surface *surface = &scene->surfaces[i];
		const struct sgl_image *image = &surface->source.image;
		int count;
		const pixman_box32_t *boxes = pixman_region32_rectangles(&surface->clip, &count);
		const struct quad quad = {surface->box.x, surface->box.y, surface->box.width,
			surface->box.height, .color = {surface->opacity},
			.blend = surface->blend ? SGL_BLEND_OVER : SGL_BLEND_NONE, .u_length = image->width,
			.v_length = image->height, .clips = (const struct sgl_box *)boxes, .clip_count = count};
		quad_draw(&quad, image, &scene->targets[target].image);
	}
}

// The pool only lends its threads: each takes tiles from the one counter until there are none.
static int64_t take_tiles(void *data, struct sgl_thread *thread, int unused) {
	struct shared_queue *queue = data;
	for (int i = 0, tile; (tile = queue->next++) < queue->ends[MONITORS - 1];) {
		while (tile >= queue->ends[i]) {
			i++;
		}
		queue->jobs[i].draw(queue->jobs[i].data, thread, tile - (i ? queue->ends[i - 1] : 0));
	}
	return 0;
}

static void draw(struct contender *contender, const struct scene *unused, int target) {
	struct shared_queue *queue = (struct shared_queue *)contender;
	int threads = sgl_pool_size(queue->pool);
	for (int i = 0; i < MONITORS; i++) {
		record(queue->contexts[i], queue->scenes[i], target);
		queue->frames[i] = sglFlushFrame();
		const struct sgl_grid *grid =
			sgl_bin(queue->frames[i], (struct sgl_tiling){.threads = threads});
		queue->jobs[i] = sgl_binned_job(queue->frames[i], threads);
		queue->ends[i] = (i ? queue->ends[i - 1] : 0) + grid->columns * grid->rows;
	}
	queue->next = 0;
	sgl_pool_run(queue->pool, &(struct sgl_job){take_tiles, queue, threads, threads});
	for (int i = 0; i < MONITORS; i++) {
		expect(sgl_forget(queue->frames[i]));
	}
}

static void destroy(struct contender *contender) {
	struct shared_queue *queue = (struct shared_queue *)contender;
	for (int i = 0; i < MONITORS; i++) {
		sglDestroyContext(queue->contexts[i]);
	}
	sgl_pool_destroy(queue->pool);
	free(queue);
}

struct contender *contender_shared_queue(struct scene *const scenes[MONITORS]) {
	struct shared_queue *queue = malloc(sizeof(*queue));
	expect(queue);
	*queue = (struct shared_queue){
		{.draw = draw, .destroy = destroy}, scenes, .pool = sgl_pool_create(0, false)};
	expect(queue->pool);
	for (int i = 0; i < MONITORS; i++) {
		queue->contexts[i] = quad_context_create(sgl_level_best(), queue->pool);
	}
	return &queue->base;
}
