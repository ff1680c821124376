#include "bench/floor.h"
#include "bench/contender.h"
#include "softgl/array.h"
#include "softgl/format.h"
#include "softgl/run/pool.h"
#include "support/expect.h"
#include <wlr/util/region.h>
#include <wlr/util/transform.h>

enum {
	PARTS_PER_THREAD = 16
};

struct floor {
	struct contender base;
	struct sgl_pool *pool;
	struct sgl_array runs; // struct run
	size_t read_lines, written_lines;
	int part_count;
	size_t *part_starts; // the first run of each part, and the end of the last
	uint8_t *target;
};

static void add_run(struct floor *floor, uint8_t *start, const uint8_t *end) {
	struct run *run = sgl_array_reserve(&floor->runs, 1 + FLOOR_RUNS_AHEAD, sizeof(*run));
	expect(run);
	start -= (uintptr_t)start % 64;
	for (int i = 0; i <= FLOOR_RUNS_AHEAD; i++) {
		run[i] = (struct run){start, (end - start + 63) / 64};
	}
	floor->runs.count++;
	floor->read_lines += run->lines;
}

static void add_visible_texels(struct floor *floor, const struct surface *surface) {
	const struct sgl_image *image = &surface->source.image;
	int width = surface->box.width, height = surface->box.height;
	pixman_region32_t texels;
	pixman_region32_init(&texels);
	pixman_region32_copy(&texels, &surface->clip);
	pixman_region32_translate(&texels, -surface->box.x, -surface->box.y);
	wlr_region_transform(&texels, &texels, surface->transform, width, height);
	wlr_output_transform_coords(surface->transform, &width, &height);
	wlr_region_scale_xy(
		&texels, &texels, (float)image->width / width, (float)image->height / height);
	pixman_region32_intersect_rect(&texels, &texels, 0, 0, image->width, image->height);
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(&texels, &count);
	for (const pixman_box32_t *box = boxes; box < boxes + count; box++) {
		for (int y = box->y1; y < box->y2; y++) {
			add_run(floor, sgl_image_at(image, box->x1, y), sgl_image_at(image, box->x2, y));
		}
	}
	pixman_region32_fini(&texels);
}

static size_t damaged_pixels(const struct scene *scene) {
	pixman_region32_t damage;
	pixman_region32_init(&damage);
	for (int i = 0; i < scene->surface_count; i++) {
		pixman_region32_union(&damage, &damage, &scene->surfaces[i].clip);
	}
	pixman_box32_t box = *pixman_region32_extents(&damage);
	pixman_region32_fini(&damage);
	return (size_t)(box.x2 - box.x1) * (box.y2 - box.y1);
}

static void load(struct contender *contender, const struct scene *scene) {
	struct floor *floor = (struct floor *)contender;
	floor->runs.count = floor->read_lines = 0;
	for (int i = 0; i < scene->surface_count; i++) {
		add_visible_texels(floor, &scene->surfaces[i]);
	}
	floor->written_lines = damaged_pixels(scene) / 16;
	floor->part_count =
		floor->written_lines < 4096 ? 1 : sgl_pool_size(floor->pool) * PARTS_PER_THREAD;
	const struct run *runs = floor->runs.data;
	for (size_t part = 0, run = 0, lines = 0; part <= (size_t)floor->part_count; part++) {
		while (lines < floor->read_lines * part / floor->part_count) {
			lines += runs[run++].lines;
		}
		floor->part_starts[part] = run;
	}
}

static int64_t move_part(void *data, struct sgl_thread *thread, int part) {
	static floor_mover *const movers[] = {SGL_EACH_LEVEL(floor_move)};
	struct floor *floor = data;
	size_t first = floor->written_lines * part / floor->part_count;
	size_t end = floor->written_lines * (part + 1) / floor->part_count;
	movers[sgl_level_best()]((struct run *)floor->runs.data + floor->part_starts[part],
		floor->part_starts[part + 1] - floor->part_starts[part],
		(struct run){floor->target + first * 64, end - first});
	return 0;
}

static void draw(struct contender *contender, const struct scene *scene, int target) {
	struct floor *floor = (struct floor *)contender;
	floor->target = scene->targets[target].image.data;
	sgl_pool_run(
		floor->pool, &(struct sgl_job){move_part, floor, floor->part_count, SGL_MAX_THREADS});
}

static void destroy(struct contender *contender) {
	struct floor *floor = (struct floor *)contender;
	sgl_pool_destroy(floor->pool);
	sgl_array_finish(&floor->runs);
	free(floor->part_starts);
	free(floor);
}

struct contender *contender_floor(void) {
	struct floor *floor = calloc(1, sizeof(*floor));
	expect(floor);
	floor->base = (struct contender){.load = load, .draw = draw, .destroy = destroy};
	floor->pool = sgl_pool_create(0, false);
	expect(floor->pool);
	floor->part_starts = calloc(sgl_pool_size(floor->pool) * PARTS_PER_THREAD + 1, sizeof(size_t));
	expect(floor->part_starts);
	return &floor->base;
}
