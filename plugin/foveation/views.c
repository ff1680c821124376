#include "foveation/views.h"
#include "shaders/shaders.h"
#include "softgl/cost.h"
#include <stdalign.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
	MAX_STRIP_HEIGHT = 64,
	MAX_OVERLAYS = 8
};

struct views_thread {
	struct sgl_view_image periphery;
	alignas(64) uint32_t inset[SGL_VIEW_WIDTH * MAX_STRIP_HEIGHT];
	alignas(
		64) uint32_t enlarged[SGL_VIEW_WIDTH * MAX_STRIP_HEIGHT]; // the periphery under the band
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

// One cell being drawn.
struct painter {
	const struct views *views;
	struct views_thread *thread;
	const struct sgl_cell *cell;
	size_t reducible; // the layers above these, such as the cursor, are always sharp
	int64_t fragments, periphery_area;
};

// A box of the target, drawn into memory.
struct patch {
	struct sgl_box box;
	struct sgl_image image;
};

static struct sgl_cell lower_layers(const struct painter *painter, struct sgl_box box) {
	return (struct sgl_cell){box, painter->cell->pieces, painter->reducible, painter->cell->worker};
}

static void draw_sharp(struct painter *painter, struct sgl_box box) {
	if (!sgl_box_empty(box)) {
		struct sgl_cell cell = *painter->cell;
		cell.box = box;
		sgl_cell_draw_by_segments(&cell);
		painter->fragments += sgl_box_area(box);
	}
}

static struct patch draw_patch(const struct sgl_cell *cell, uint32_t *pixels) {
	int width = sgl_box_width(cell->box);
	struct patch patch = {cell->box,
		{pixels, ((width + 15) & ~15) * 4, width, sgl_box_height(cell->box), SGL_XRGB8888}};
	sgl_cell_draw_image(cell, &patch.image);
	return patch;
}

// Writes the layer to the target, with the overlays on it.
static void present(
	const struct painter *painter, struct sgl_box box, const struct sgl_layer *layer) {
	if (sgl_box_empty(box)) {
		return;
	}
	struct sgl_piece pieces[1 + MAX_OVERLAYS] = {{box, layer}};
	size_t count = 1;
	for (size_t i = painter->reducible; i < painter->cell->count; i++) {
		if (!sgl_box_empty(sgl_box_intersect(painter->cell->pieces[i].box, box))) {
			pieces[count++] = painter->cell->pieces[i];
		}
	}
	sgl_cell_draw(&(struct sgl_cell){box, pieces, count, painter->cell->worker});
}

static void present_merged(const struct painter *painter, struct sgl_box box,
	const struct sgl_layer *periphery, const struct patch *inset) {
	const struct views_frame *frame = painter->views->frame;
	struct sgl_cell under = {box, &(struct sgl_piece){box, periphery}, 1, painter->cell->worker};
	struct patch enlarged = draw_patch(&under, painter->thread->enlarged);
	const struct sgl_shading shading = {
		.fragment = painter->views->merge,
		.samplers = {{.image = inset->image}, {.image = enlarged.image}},
		.uniforms =
			{
				[MERGE_GAZE] = frame->disc.x,
				[MERGE_GAZE + 1] = frame->disc.y,
				[MERGE_INSET_ORIGIN] = inset->box.x1,
				[MERGE_INSET_ORIGIN + 1] = inset->box.y1,
				[MERGE_PERIPHERY_ORIGIN] = box.x1,
				[MERGE_PERIPHERY_ORIGIN + 1] = box.y1,
				[MERGE_RADIUS] = frame->disc.radius,
				[MERGE_BAND] = frame->disc.band,
				[MERGE_HIGHLIGHT] = frame->settings->highlight,
			},
	};
	present(painter, box, &(struct sgl_layer){.kernel = SGL_KERNEL_SHADE, .shading = &shading});
}

static void present_inset(
	const struct painter *painter, struct sgl_box box, const struct patch *inset) {
	struct sgl_layer copy = sgl_rows_layer(
		(struct sgl_rows){inset->image.data, inset->image.stride, SGL_OPAQUE}, inset->box);
	present(painter, box, &copy);
}

// Draws the periphery over the box, with the inset merged in where it has been shaded.
static void draw_periphery(struct painter *painter, struct sgl_box box, const struct patch *inset) {
	if (sgl_box_empty(box)) {
		return;
	}
	struct sgl_view_image *image = &painter->thread->periphery;
	struct sgl_cell cell = lower_layers(painter, box);
	sgl_view_draw(&painter->views->view, &cell, image);
	painter->fragments += image->fragments;
	painter->periphery_area += sgl_box_area(box);
	for (int i = 0; i < image->piece_count; i++) {
		const struct sgl_layer *layer = image->pieces[i].layer;
		struct sgl_box left = image->pieces[i].box, right = left;
		struct sgl_box merged = sgl_box_intersect(left, inset->box);
		if (!sgl_box_empty(merged)) {
			left.x2 = merged.x1;
			right.x1 = merged.x2;
			present_merged(painter, merged, layer, inset);
			present(painter, right, layer);
		}
		present(painter, left, layer);
	}
}

// The stencil: the inset leaves out what is beyond the band, and the periphery what is in the disc.
static void draw_part(struct painter *painter, struct sgl_box part) {
	const struct foveation_settings *settings = painter->views->frame->settings;
	const struct disc *disc = &painter->views->frame->disc;
	struct patch inset = {.box = disc_touched(disc, disc->radius + disc->band, part)};
	if (!settings->stencil && !sgl_box_empty(sgl_box_intersect(part, disc_bounds(disc)))) {
		inset.box = part;
		inset.box.x1 = sgl_max(part.x1, disc_bounds(disc).x1);
		inset.box.x2 = sgl_min(part.x2, disc_bounds(disc).x2);
	}
	struct sgl_box hidden = settings->stencil && !settings->highlight
		? disc_inside(disc, disc->radius, part)
		: (struct sgl_box){0};
	if (!sgl_box_empty(inset.box)) {
		struct sgl_cell cell = lower_layers(painter, inset.box);
		inset = draw_patch(&cell, painter->thread->inset);
		painter->fragments += sgl_box_area(inset.box);
	}
	if (sgl_box_empty(hidden)) {
		draw_periphery(painter, part, &inset);
		return;
	}
	present_inset(painter, hidden, &inset);
	draw_periphery(painter, (struct sgl_box){part.x1, part.y1, hidden.x1, part.y2}, &inset);
	draw_periphery(painter, (struct sgl_box){hidden.x2, part.y1, part.x2, part.y2}, &inset);
}

static void draw_parts(struct painter *painter, struct sgl_box box) {
	struct sgl_cell cell = lower_layers(painter, box);
	for (struct sgl_box part = {0}; sgl_view_next_part(&painter->views->view, &cell, &part);) {
		draw_part(painter, part);
	}
}

static void draw_foveated(struct painter *painter, struct sgl_box box) {
	const struct disc *disc = &painter->views->frame->disc;
	struct sgl_box near = sgl_box_intersect(box, disc_bounds(disc));
	// Lower strips follow the circle more closely, but each costs a start in every layer.
	int height = MAX_STRIP_HEIGHT;
	while (height > 8 && (float)height * 8 > disc->radius) {
		height /= 2;
	}
	if (sgl_box_empty(near) || sgl_box_height(box) <= height) {
		draw_parts(painter, box);
		return;
	}
	struct sgl_box parts[5];
	sgl_box_split(parts, box, near, true);
	for (int i = 0; i < 5; i++) {
		int rows = i == 2 ? height : MAX_STRIP_HEIGHT;
		for (struct sgl_box strip = {0}; sgl_box_next_part(&strip, parts[i], SGL_MAX_SIZE, rows);) {
			draw_parts(painter, strip);
		}
	}
}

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
	const pixman_box32_t *boxes = painter->views->frame->boxes;
	int count = painter->views->frame->box_count;
	struct sgl_box last = {cell.x1, cell.y1, cell.x2, cell.y1};
	for (int i = first_box_below(boxes, count, cell.y1); i < count && boxes[i].y1 < cell.y2; i++) {
		struct sgl_box box = sgl_box_intersect(
			cell, (struct sgl_box){boxes[i].x1, boxes[i].y1, boxes[i].x2, boxes[i].y2});
		if (sgl_box_empty(box)) {
			continue;
		}
		if (box.y1 >= last.y2) {
			draw_sharp(painter, (struct sgl_box){last.x2, last.y1, cell.x2, last.y2});
			draw_sharp(painter, (struct sgl_box){cell.x1, last.y2, cell.x2, box.y1});
			last.x2 = cell.x1;
		}
		draw_sharp(painter, (struct sgl_box){last.x2, box.y1, box.x1, box.y2});
		draw_foveated(painter, box);
		last = box;
	}
	draw_sharp(painter, (struct sgl_box){last.x2, last.y1, cell.x2, last.y2});
	draw_sharp(painter, (struct sgl_box){cell.x1, last.y2, cell.x2, cell.y2});
}

// Whether to foveate the segment at column x, and the work that this saves on each pixel.
static bool wants_foveation(const struct painter *painter, int x, double *saving) {
	const struct views *views = painter->views;
	struct sgl_cell cell = lower_layers(painter, painter->cell->box);
	struct sgl_costs costs = sgl_column_costs(&cell, x, &views->view);
	*saving = costs.sharp - costs.in_view;
	// The margin covers the band and the estimate's error.
	return views->frame->settings->mode == FOVEATION_ON || costs.in_view < costs.sharp * 0.8;
}

// Draws the segments from column x on that are treated alike, and returns where they end.
static int draw_run(struct painter *painter, int x) {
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
		painter->thread->savable_work += total_saving * sgl_box_height(run);
	} else {
		draw_sharp(painter, run);
	}
	painter->thread->foveated |= painter->periphery_area > 0;
	painter->thread->saved_work +=
		total_saving / sgl_box_width(run) * (double)painter->periphery_area;
	return run.x2;
}

static int64_t shade_cell(void *data, const struct sgl_cell *cell, int thread) {
	const struct views *views = data;
	struct painter painter = {.views = views, .thread = &views->threads[thread], .cell = cell};
	while (painter.reducible < cell->count &&
		sgl_layer_reducible(cell->pieces[painter.reducible].layer)) {
		painter.reducible++;
	}
	if (painter.reducible == 0 || cell->count - painter.reducible > MAX_OVERLAYS) {
		draw_sharp(&painter, cell->box);
		return painter.fragments;
	}
	for (int x = cell->box.x1; x < cell->box.x2;) {
		x = draw_run(&painter, x);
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
