// Chooses where in each cell to foveate.
#include "foveation/views.h"
#include "foveation/painter.h"
#include "softgl/cost.h"
#include <stdlib.h>
#include <sys/mman.h>

struct views_thread {
	struct painter_memory memory;
	bool foveated;
	double saved_work, savable_work;
};

struct views {
	struct sgl_context *gl;
	sgl_fragment_shader *merge;
	const struct views_frame *frame;
	struct sgl_view view;
	struct views_thread *threads;
	int thread_count;
};

// The first of a region's boxes that reaches below row y.
static int first_box_below(const pixman_box32_t *boxes, int count, int y) {
	int low = 0;
	while (low < count) {
		int middle = (low + count) / 2;
		if (boxes[middle].y2 <= y) {
			low = middle + 1;
		} else {
			count = middle;
		}
	}
	return low;
}

// Walks the region's bands, drawing its boxes foveated and the gaps between them sharp.
static void draw_by_region(struct painter *painter, struct sgl_box cell) {
	const pixman_box32_t *boxes = painter->frame->boxes;
	int count = painter->frame->box_count;
	struct sgl_box last = {cell.x1, cell.y1, cell.x2, cell.y1};
	for (int i = first_box_below(boxes, count, cell.y1); i < count && boxes[i].y1 < cell.y2; i++) {
		struct sgl_box box = sgl_box_intersect(
			cell, (struct sgl_box){boxes[i].x1, boxes[i].y1, boxes[i].x2, boxes[i].y2});
		if (sgl_box_empty(box)) {
			continue;
		}
		if (box.y1 >= last.y2) {
			painter_draw_sharp(painter, (struct sgl_box){last.x2, last.y1, cell.x2, last.y2});
			painter_draw_sharp(painter, (struct sgl_box){cell.x1, last.y2, cell.x2, box.y1});
			last.x2 = cell.x1;
		}
		painter_draw_sharp(painter, (struct sgl_box){last.x2, box.y1, box.x1, box.y2});
		painter_draw_foveated(painter, box);
		last = box;
	}
	painter_draw_sharp(painter, (struct sgl_box){last.x2, last.y1, cell.x2, last.y2});
	painter_draw_sharp(painter, (struct sgl_box){cell.x1, last.y2, cell.x2, cell.y2});
}

// Whether to foveate the segment at column x, and the work that this saves on each pixel.
static bool wants_foveation(const struct painter *painter, int x, double *saving) {
	struct sgl_cell cell = painter_lower_layers(painter, painter->cell->box);
	struct sgl_costs costs = sgl_column_costs(&cell, x, painter->view);
	*saving = costs.sharp - costs.in_view;
	// The margin covers the band and the estimate's error.
	return painter->frame->settings->mode == FOVEATION_ON || costs.in_view < costs.sharp * 0.8;
}

// Draws the segments from column x on that are treated alike, and returns where they end.
static int draw_run(struct painter *painter, int x, struct views_thread *thread) {
	struct sgl_box run = painter->cell->box;
	double saving, total_saving = 0;
	bool wanted = wants_foveation(painter, x, &saving);
	run.x1 = x;
	do {
		run.x2 = sgl_segment_end(painter->cell, x);
		total_saving += saving * (run.x2 - x);
		x = run.x2;
	} while (x < painter->cell->box.x2 && wants_foveation(painter, x, &saving) == wanted);

	painter->periphery_area = 0;
	if (wanted) {
		draw_by_region(painter, run);
		thread->savable_work += total_saving * sgl_box_height(run);
	} else {
		painter_draw_sharp(painter, run);
	}
	thread->foveated |= painter->periphery_area > 0;
	thread->saved_work += total_saving / sgl_box_width(run) * (double)painter->periphery_area;
	return run.x2;
}

static int64_t shade_cell(void *data, const struct sgl_cell *cell, int thread) {
	const struct views *views = data;
	struct painter painter = {
		views->frame, &views->view, views->merge, &views->threads[thread].memory, .cell = cell};
	while (painter.reducible < cell->count &&
		sgl_layer_reducible(cell->pieces[painter.reducible].layer)) {
		painter.reducible++;
	}
	if (painter.reducible == 0 || cell->count - painter.reducible > MAX_OVERLAYS) {
		painter_draw_sharp(&painter, cell->box);
		return painter.fragments;
	}
	for (int x = cell->box.x1; x < cell->box.x2;) {
		x = draw_run(&painter, x, &views->threads[thread]);
	}
	return painter.fragments;
}

struct views *views_create(struct sgl_context *gl, sgl_fragment_shader *merge) {
	struct views *views = malloc(sizeof(*views));
	if (views == NULL) {
		return NULL;
	}
	*views = (struct views){.gl = gl, .merge = merge, .thread_count = sgl_thread_count(gl)};
	// Mapped, so that none of it is resident until a frame is foveated.
	views->threads = mmap(NULL, views->thread_count * sizeof(*views->threads),
		PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (views->threads == MAP_FAILED) {
		free(views);
		return NULL;
	}
	return views;
}

void views_destroy(struct views *views) {
	if (views) {
		munmap(views->threads, views->thread_count * sizeof(*views->threads));
		free(views);
	}
}

void views_begin(struct views *views, const struct views_frame *frame) {
	views->frame = frame;
	views->view = (struct sgl_view){frame->settings->ratio, 1 << frame->settings->taps_log2};
	sgl_use_cell_shader(views->gl, shade_cell, views);
}

bool views_end(struct views *views, struct frame_cost *cost) {
	bool foveated = false;
	for (int i = 0; i < views->thread_count; i++) {
		struct views_thread *thread = &views->threads[i];
		foveated |= thread->foveated;
		cost->saved_work += thread->saved_work;
		cost->savable_work += thread->savable_work;
		thread->foveated = false;
		thread->saved_work = thread->savable_work = 0;
	}
	return foveated;
}
