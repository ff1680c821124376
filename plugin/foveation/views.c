#include "foveation/views.h"
#include "shaders/shaders.h"
#include "softgl/cell.h"
#include <stdalign.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
	PART_WIDTH = 1024,
	MAX_STRIP_HEIGHT = 32,
	PERIPHERY_PIXELS = 20 * 1024,
	MAX_OVERLAYS = 8,
};

// Enlarging the periphery, in the unit of sgl_layer_cost().
static const double enlarging_cost = 1.1;

struct views_thread {
	alignas(64) uint32_t periphery[PERIPHERY_PIXELS];
	alignas(64) uint32_t inset[PART_WIDTH * MAX_STRIP_HEIGHT];
	bool foveated;
	double saved_work;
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

static void draw_sharp(struct painter *painter, struct sgl_box box) {
	if (!sgl_box_empty(box)) {
		struct sgl_cell cell = *painter->cell;
		cell.box = box;
		sgl_cell_draw(&cell);
		painter->fragments += sgl_box_area(box);
	}
}

static struct sgl_image draw_view(
	struct painter *painter, const struct sgl_view *view, struct sgl_box box, uint32_t *pixels) {
	struct sgl_cell cell = {box, painter->cell->pieces, painter->reducible, painter->cell->worker};
	int width = sgl_box_width(box);
	struct sgl_image image = {
		pixels, ((width + 15) & ~15) * 4, width, sgl_box_height(box), SGL_XRGB8888};
	sgl_cell_draw_image(&cell, view, &image);
	painter->fragments += sgl_box_area(box);
	return image;
}

// `inset` may be NULL.
static void present(const struct painter *painter, struct sgl_box box,
	const struct sgl_layer *periphery, const struct sgl_layer *inset) {
	if (sgl_box_empty(box)) {
		return;
	}
	struct sgl_piece pieces[2 + MAX_OVERLAYS] = {{box, periphery}, {box, inset}};
	size_t count = inset ? 2 : 1;
	for (size_t i = painter->reducible; i < painter->cell->count; i++) {
		pieces[count++] = painter->cell->pieces[i];
	}
	sgl_cell_draw(&(struct sgl_cell){box, pieces, count, painter->cell->worker});
}

static void present_merged(
	struct painter *painter, struct sgl_box box, const struct sgl_layer *periphery) {
	const struct views_frame *frame = painter->views->frame;
	const struct sgl_shading shading = {
		.fragment = painter->views->merge,
		.samplers[0].image = draw_view(painter, NULL, box, painter->thread->inset),
		.uniforms =
			{
				[MERGE_GAZE] = frame->disc.x,
				[MERGE_GAZE + 1] = frame->disc.y,
				[MERGE_ORIGIN] = box.x1,
				[MERGE_ORIGIN + 1] = box.y1,
				[MERGE_RADIUS] = frame->disc.radius,
				[MERGE_BAND] = frame->disc.band,
				[MERGE_HIGHLIGHT] = frame->settings->highlight,
			},
	};
	present(painter, box, periphery,
		&(struct sgl_layer){.kernel = SGL_KERNEL_SHADE, .blend = true, .shading = &shading});
}

// Draws the periphery over the box, with the inset merged into the columns of `band`.
static void draw_periphery(struct painter *painter, struct sgl_box box, struct sgl_box band) {
	if (sgl_box_empty(box)) {
		return;
	}
	const struct sgl_view *view = &painter->views->view;
	int width = sgl_strip_width(sgl_box_width(box), PART_WIDTH);
	int rows = PERIPHERY_PIXELS / ((int)(width * view->ratio) + 3 + 15) - 3;
	int height = sgl_min((int)(rows / view->ratio), SGL_MAX_SIZE) & ~1;
	for (struct sgl_box part = {0}; sgl_box_next_part(&part, box, width, height);) {
		struct sgl_box reduced = sgl_view_box(view, part), merged = sgl_box_intersect(part, band);
		struct sgl_image image = draw_view(painter, view, reduced, painter->thread->periphery);
		struct sgl_layer layer = sgl_view_layer(view, &image, reduced);
		if (sgl_box_empty(merged)) {
			present(painter, part, &layer, NULL);
			continue;
		}
		present(painter, (struct sgl_box){part.x1, part.y1, merged.x1, part.y2}, &layer, NULL);
		present_merged(painter, merged, &layer);
		present(painter, (struct sgl_box){merged.x2, part.y1, part.x2, part.y2}, &layer, NULL);
	}
	painter->periphery_area += sgl_box_area(box);
}

// The stencil: the periphery leaves out the inside of the disc, and the inset what is outside.
static void draw_strip(struct painter *painter, struct sgl_box strip) {
	const struct views_frame *frame = painter->views->frame;
	const struct disc *disc = &frame->disc;
	if (!frame->settings->stencil) {
		draw_periphery(painter, strip, strip);
		return;
	}
	struct sgl_box band = disc_touched(disc, disc->radius + disc->band, strip);
	struct sgl_box sharp = disc_inside(disc, disc->radius, strip);
	if (sgl_box_empty(sharp) || frame->settings->highlight) {
		draw_periphery(painter, strip, band);
		return;
	}
	draw_periphery(painter, (struct sgl_box){strip.x1, strip.y1, sharp.x1, strip.y2}, band);
	draw_sharp(painter, sharp);
	draw_periphery(painter, (struct sgl_box){sharp.x2, strip.y1, strip.x2, strip.y2}, band);
}

static void draw_foveated(struct painter *painter, struct sgl_box box) {
	const struct views_frame *frame = painter->views->frame;
	struct sgl_box near = sgl_box_intersect(box, disc_bounds(&frame->disc));
	if (frame->settings->stencil && !sgl_box_empty(near)) {
		near = disc_touched(&frame->disc, frame->disc.radius + frame->disc.band, near);
	}
	if (sgl_box_empty(near)) {
		draw_periphery(painter, box, (struct sgl_box){0});
		return;
	}
	struct sgl_box parts[5];
	sgl_box_split(parts, box, near, false);
	for (int i = 0; i < 5; i++) {
		if (i != 2) {
			draw_periphery(painter, parts[i], (struct sgl_box){0});
		}
	}
	// Lower strips follow the circle more closely, but each costs a start in every layer.
	int height = sgl_clamp((int)frame->disc.radius / 16 & ~1, 8, MAX_STRIP_HEIGHT);
	for (struct sgl_box strip = {0}; sgl_box_next_part(&strip, near, SGL_MAX_SIZE, height);) {
		draw_strip(painter, strip);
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
static void draw_by_region(struct painter *painter) {
	struct sgl_box cell = painter->cell->box;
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

static int64_t shade_cell(void *data, const struct sgl_cell *cell, int thread) {
	const struct views *views = data;
	struct painter painter = {.views = views, .thread = &views->threads[thread], .cell = cell};
	double sharp_cost = 0, foveated_cost = enlarging_cost;
	for (; painter.reducible < cell->count; painter.reducible++) {
		const struct sgl_layer *layer = cell->pieces[painter.reducible].layer;
		if (!sgl_layer_reducible(layer)) {
			break;
		}
		sharp_cost += sgl_layer_cost(layer, NULL);
		foveated_cost += sgl_layer_cost(layer, &views->view);
	}
	// The margin covers the band and the estimate's error.
	bool wanted = views->frame->settings->mode == FOVEATION_ON || foveated_cost < sharp_cost * 0.85;
	if (wanted && painter.reducible > 0 && cell->count - painter.reducible <= MAX_OVERLAYS) {
		draw_by_region(&painter);
	} else {
		draw_sharp(&painter, cell->box);
	}
	painter.thread->foveated |= painter.periphery_area > 0;
	painter.thread->saved_work += (sharp_cost - foveated_cost) * (double)painter.periphery_area;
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

bool views_end(struct views *views, double *saved_work) {
	bool foveated = false;
	*saved_work = 0;
	for (int i = 0; i < views->thread_count; i++) {
		struct views_thread *thread = &views->threads[i];
		foveated |= thread->foveated;
		*saved_work += thread->saved_work;
		thread->foveated = false;
		thread->saved_work = 0;
	}
	return foveated;
}
