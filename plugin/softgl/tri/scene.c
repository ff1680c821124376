#include "softgl/run/pool.h"
#include "softgl/tri/tile/tile.h"
#include <stdlib.h>
#include <string.h>

// What `ends` counts.
enum {
	VERTICES,
	PRIMITIVES
};

enum {
	// Each takes about as long as waking a thread.
	VERTICES_PER_BATCH = 2048,
	PRIMITIVES_PER_SLICE = 2048,
	AREA_PER_THREAD = 32 * 1024,
	// Smaller frames are likely to find their target in the cache.
	MIN_STREAMED_AREA = 1024 * 1024,
	DRAWS_AHEAD = 8,
	MAX_PRIMITIVES = 1 << 20,
	MAX_BYTES = 128 << 20,
};

extern const struct sgl_tile_kernels SGL_EACH_LEVEL(sgl_tile_kernels);

bool sgl_scene_init(struct sgl_scene *scene, enum sgl_level level, struct sgl_pool *pool) {
	static const struct sgl_tile_kernels *const kernels[] = {
		SGL_EACH_LEVEL_ADDRESS(sgl_tile_kernels)};
	struct sgl_pipeline *pipeline = aligned_alloc(64, sizeof(*pipeline));
	*scene = (struct sgl_scene){.pipeline = pipeline};
	if (pipeline == NULL) {
		return false;
	}
	*pipeline = (struct sgl_pipeline){.kernels = kernels[level], .pool = pool};
	return true;
}

void sgl_scene_finish(struct sgl_scene *scene) {
	struct sgl_pipeline *pipeline = scene->pipeline;
	for (int i = 0; i < SGL_MAX_SLICES; i++) {
		sgl_slice_finish(&pipeline->slices[i]);
	}
	free(pipeline);
	sgl_arena_finish(&scene->arena);
	sgl_arena_finish(&scene->vertices);
	sgl_array_finish(&scene->draws);
}

static int total(const struct sgl_scene *scene, int kind) {
	const struct sgl_draw *draws = scene->draws.data;
	return scene->draws.count > 0 ? draws[scene->draws.count - 1].ends[kind] : 0;
}

bool sgl_scene_add(struct sgl_scene *scene, const struct sgl_draw *draw) {
	struct sgl_draw *added = sgl_array_reserve(&scene->draws, 1, sizeof(*added));
	if (added == NULL) {
		return false;
	}
	__builtin_prefetch((char *)added + 4096, 1);
	__builtin_prefetch((char *)added + 4096 + 64, 1);
	*added = *draw;
	added->ends[VERTICES] = total(scene, VERTICES) + draw->vertex_count;
	added->ends[PRIMITIVES] = total(scene, PRIMITIVES) +
		(draw->clear ? 1 : sgl_primitive_count(draw->mode, draw->index_count));
	if (draw->clear == NULL) {
		added->vertex_size = sgl_vertex_size(draw->state);
		size_t size = (size_t)draw->vertex_count * added->vertex_size;
		scene->bytes += size + sizeof(*draw);
		added->vertices = sgl_arena_take(&scene->vertices, size);
		if (added->vertices == NULL) {
			return false;
		}
	}
	scene->draws.count++;
	return true;
}

bool sgl_scene_is_full(const struct sgl_scene *scene) {
	return scene->bytes > MAX_BYTES || total(scene, PRIMITIVES) > MAX_PRIMITIVES;
}

// The part of a draw that lies in a range of the scene's vertices or primitives.
struct part {
	const struct sgl_draw *draw;
	int first, end;
};

// Steps `part`, which starts zeroed, through the range from `*first`, which it moves on.
static bool next_part(
	struct part *part, const struct sgl_scene *scene, int kind, int *first, int end) {
	if (*first >= end) {
		return false;
	}
	const struct sgl_draw *draws = scene->draws.data;
	if (part->draw == NULL) {
		part->draw = draws;
		for (size_t count = scene->draws.count; count > 1; count -= count / 2) {
			part->draw += part->draw[count / 2 - 1].ends[kind] <= *first ? count / 2 : 0;
		}
	} else {
		part->draw++;
	}
	// Small draws are over before the next would arrive.
	const struct sgl_draw *ahead = part->draw + DRAWS_AHEAD;
	if (ahead + DRAWS_AHEAD < draws + scene->draws.count) {
		sgl_prefetch(ahead + DRAWS_AHEAD, sizeof(*ahead));
		if (kind == VERTICES) {
			sgl_prefetch(ahead->sources, SGL_MAX_ATTRIBUTES * sizeof(*ahead->sources));
			sgl_prefetch(ahead->uniforms, 128);
		} else {
			sgl_prefetch(ahead->vertices, 384);
		}
	}
	int start = part->draw > draws ? part->draw[-1].ends[kind] : 0;
	part->first = *first - start;
	*first = sgl_min(end, part->draw->ends[kind]);
	part->end = *first - start;
	return true;
}

static int64_t shade_vertices(void *data, struct sgl_thread *thread, int batch) {
	struct sgl_pipeline *pipeline = data;
	int first = batch * VERTICES_PER_BATCH;
	int end = sgl_min(first + VERTICES_PER_BATCH, total(pipeline->scene, VERTICES));
	for (struct part part = {0}; next_part(&part, pipeline->scene, VERTICES, &first, end);) {
		if (part.first < part.end) {
			sgl_shade_vertices(
				part.draw, pipeline->view, part.first, part.end, pipeline->threads > 1);
		}
	}
	return 0;
}

static int64_t bin_primitives(void *data, struct sgl_thread *thread, int number) {
	struct sgl_pipeline *pipeline = data;
	struct sgl_slice *slice = &pipeline->slices[number];
	int64_t count = total(pipeline->scene, PRIMITIVES);
	int first = (int)(count * number / pipeline->slice_count);
	int end = (int)(count * (number + 1) / pipeline->slice_count);
	if (sgl_slice_begin(slice, number, pipeline)) {
		for (struct part part = {0}; next_part(&part, pipeline->scene, PRIMITIVES, &first, end);) {
			sgl_assemble(slice, part.draw, part.first, part.end);
		}
	}
	return 0;
}

static void run_pass(
	struct sgl_pipeline *pipeline, sgl_tile_function *draw, int count, int64_t worth) {
	int most = sgl_min(sgl_pool_size(pipeline->pool), count);
	pipeline->threads = worth < most ? (int)worth : most;
	sgl_pool_run(pipeline->pool, &(struct sgl_job){draw, pipeline, count, pipeline->threads});
}

static bool draw_view(struct sgl_pipeline *pipeline) {
	int vertices = total(pipeline->scene, VERTICES);
	run_pass(pipeline, shade_vertices, sgl_ceil_div(vertices, VERTICES_PER_BATCH),
		vertices / VERTICES_PER_BATCH);
	run_pass(pipeline, bin_primitives, pipeline->slice_count, pipeline->slice_count);
	int64_t area = 0;
	for (int i = 0; i < pipeline->slice_count; i++) {
		if (pipeline->slices[i].out_of_memory) {
			return false;
		}
		area += pipeline->slices[i].area;
	}
	// The painter reads a foveated target's images straight away.
	pipeline->stream = pipeline->surface->wanted == NULL &&
		pipeline->tile_count * SGL_TILE_AREA >= MIN_STREAMED_AREA && area >= MIN_STREAMED_AREA;
	run_pass(pipeline, pipeline->kernels->draw_tile, pipeline->tile_count, area / AREA_PER_THREAD);
	return true;
}

bool sgl_scene_draw(const struct sgl_scene *scene, const struct sgl_surface *surface) {
	struct sgl_pipeline *pipeline = scene->pipeline;
	pipeline->scene = scene;
	pipeline->surface = surface;
	pipeline->columns = sgl_ceil_div(surface->width, SGL_TILE);
	pipeline->tile_count = sgl_tile_count(surface->width, surface->height);
	pipeline->slice_count = sgl_clamp(total(scene, PRIMITIVES) / PRIMITIVES_PER_SLICE, 1,
		sgl_min(4 * sgl_pool_size(pipeline->pool), SGL_MAX_SLICES));
	bool complete = true;
	for (int view = 0; view < surface->view_count && scene->draws.count > 0; view++) {
		pipeline->view = view;
		complete &= draw_view(pipeline);
	}
	return complete;
}

void sgl_scene_empty(struct sgl_scene *scene) {
	sgl_arena_rewind(&scene->arena);
	sgl_arena_rewind(&scene->vertices);
	scene->draws.count = scene->bytes = 0;
}

void sgl_scene_convert(
	const struct sgl_scene *scene, const struct sgl_image *to, const struct sgl_image *from) {
	scene->pipeline->kernels->convert(to, from, false);
}
