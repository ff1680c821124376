// Chooses where in each cell to foveate.
#include "foveation/views.h"
#include "foveation/painter.h"
#include "foveation/region_box.h"
#include "softgl/steps.h"
#include <stdlib.h>
#include <sys/mman.h>

// Starting a segment in each row takes about as long as this many more columns.
enum {
	SEGMENT_COST = 32
};

struct views {
	sgl_fragment_shader *merge;
	struct painter_memory *memory; // for each thread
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
// Returns the area of the first.
static int64_t draw_by_region(struct painter *painter, struct sgl_box cell) {
	int64_t foveated = 0;
	const pixman_box32_t *boxes = painter->frame->boxes;
	int count = painter->frame->box_count;
	struct sgl_box last = {cell.x1, cell.y1, cell.x2, cell.y1};
	for (int i = first_box_below(boxes, count, cell.y1); i < count && boxes[i].y1 < cell.y2; i++) {
		struct sgl_box box = sgl_box_intersect(cell, region_box(&boxes[i]));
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
		foveated += sgl_box_area(box);
		last = box;
	}
	painter_draw_sharp(painter, (struct sgl_box){last.x2, last.y1, cell.x2, last.y2});
	painter_draw_sharp(painter, (struct sgl_box){cell.x1, last.y2, cell.x2, cell.y2});
	return foveated;
}

// The margin covers the band and the estimate's error.
bool views_prefer_periphery(const struct views_frame *frame, struct sgl_costs costs) {
	return frame->settings->mode == FOVEATION_ON || costs.in_view < costs.sharp * 0.8;
}

static struct sgl_costs costs_at(const struct painter *painter, int x) {
	struct sgl_cell cell = painter_lower_layers(painter, painter->cell->box);
	return sgl_column_costs(&cell, x, painter->view, painter->frame->level);
}

// The inset saves none, and the margins cost extra.
double views_saving(
	const struct views_frame *frame, struct sgl_box segment, struct sgl_costs costs) {
	const struct disc *disc = &frame->disc;
	struct sgl_box inset = disc_touched(disc, disc->radius + disc->band, segment);
	int width = sgl_box_width(segment) - (sgl_box_empty(inset) ? 0 : sgl_box_width(inset));
	return width > 0
		? (costs.sharp * width - costs.in_view * (width + SEGMENT_COST)) * sgl_box_height(segment)
		: 0;
}

// Draws the segments from column x on that are treated alike, and returns where they end.
static int draw_run(struct painter *painter, int x, struct views_frame *frame) {
	struct sgl_box run = painter->cell->box, segment = run;
	struct sgl_costs costs = costs_at(painter, x);
	bool wanted = views_prefer_periphery(frame, costs);
	double saving = 0;
	run.x1 = segment.x2 = x;
	while (segment.x2 < run.x2 && views_prefer_periphery(frame, costs) == wanted) {
		segment.x1 = segment.x2;
		segment.x2 = sgl_segment_end(painter->cell, segment.x1);
		saving += views_saving(frame, segment, costs);
		costs = costs_at(painter, segment.x2);
	}
	run.x2 = segment.x2;
	if (!wanted) {
		painter_draw_sharp(painter, run);
		return run.x2;
	}
	int64_t foveated = draw_by_region(painter, run);
	frame->savable_work += (int64_t)saving;
	frame->saved_work += (int64_t)(saving * (double)foveated / (double)sgl_box_area(run));
	return run.x2;
}

static int64_t shade_cell(void *data, const struct sgl_cell *cell, int thread) {
	struct views_frame *frame = data;
	struct painter painter = {
		frame, &frame->view, frame->views->merge, &frame->views->memory[thread], .cell = cell};
	while (painter.reducible < cell->count &&
		sgl_layer_reducible(cell->pieces[painter.reducible].layer)) {
		painter.reducible++;
	}
	if (painter.reducible == 0 || cell->count - painter.reducible > MAX_OVERLAYS) {
		painter_draw_sharp(&painter, cell->box);
		return painter.fragments;
	}
	for (int x = cell->box.x1; x < cell->box.x2;) {
		x = draw_run(&painter, x, frame);
	}
	if (painter.drew_periphery && !frame->foveated) {
		frame->foveated = true;
	}
	return painter.fragments;
}

struct views *views_create(int threads, sgl_fragment_shader *merge) {
	struct views *views = malloc(sizeof(*views));
	if (views == NULL) {
		return NULL;
	}
	*views = (struct views){.merge = merge, .thread_count = threads};
	// Mapped, so that none of it is resident until a frame is foveated.
	views->memory = mmap(NULL, threads * sizeof(*views->memory), PROT_READ | PROT_WRITE,
		MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (views->memory == MAP_FAILED) {
		free(views);
		return NULL;
	}
	return views;
}

void views_destroy(struct views *views) {
	if (views) {
		munmap(views->memory, views->thread_count * sizeof(*views->memory));
		free(views);
	}
}

void views_begin(const struct views *views, struct sgl_context *gl, struct views_frame *frame) {
	frame->views = views;
	frame->view = (struct sgl_view){frame->settings->ratio, 1 << frame->settings->taps_log2};
	frame->level = sgl_level_of(gl);
	sgl_use_cell_shader(gl, shade_cell, frame);
}

bool views_end(const struct views_frame *frame, struct frame_cost *cost) {
	cost->saved_work += (double)frame->saved_work;
	cost->savable_work += (double)frame->savable_work;
	return frame->foveated;
}
