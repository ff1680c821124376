#include "headset/draw.h"
#include "foveation/merge.h"
#include "headset/view.h"
#include "shaders/quad.h"
#include "softgl/rect/view.h"
#include <stdlib.h>
#include <sys/mman.h>

struct thread_memory {
	struct view_memory view;
	struct view_pixels sharp, periphery;
	alignas(64) uint32_t enlarged[BLOCK * (PART_WIDTH + BLOCK)];
};

struct headset_painter {
	struct shaders shaders;
	struct sgl_program claim;
	struct thread_memory *threads;
	size_t size;
};

struct painting {
	const struct eye *eye;
	sgl_fragment_shader *merge;
	struct thread_memory *memory;
	struct sgl_worker *worker;
	int64_t fragments;
};

// Draws the layer to the target, or into `image` if there is one.
static void paint(const struct painting *painting, struct sgl_box box,
	const struct sgl_layer *layer, const struct sgl_image *image) {
	const struct sgl_cell cell = {box, &(struct sgl_piece){box, layer}, 1, painting->worker};
	if (sgl_box_empty(box)) {
		return;
	}
	if (image) {
		sgl_cell_draw_image(&cell, image);
	} else {
		sgl_cell_draw(&cell);
	}
}

static void present(
	const struct painting *painting, struct sgl_box box, const struct patch *patch) {
	struct sgl_layer copy = sgl_image_layer(&patch->image, patch->box);
	paint(painting, box, &copy, NULL);
}

static struct patch shade_sharp(
	struct painting *painting, struct sgl_box box, struct disc stencil) {
	struct view_part part = {&painting->eye->sharp, box, .inside = stencil};
	return (struct patch){box,
		view_shade(painting->eye, &part, &painting->memory->view, &painting->memory->sharp,
			&painting->fragments)};
}

// Returns the layer that enlarges it over the box.
static struct sgl_layer shade_periphery(struct painting *painting, struct sgl_box box) {
	const struct eye *eye = painting->eye;
	const struct sgl_view view = {.ratio = eye->foveation.ratio};
	struct view_part part = {&eye->periphery, .box = sgl_view_box(&view, box)};
	if (eye->foveation.stencil) {
		// Enlarging reads up to a pixel away along each axis.
		float ratio = (float)view.ratio;
		part.outside = (struct disc){(eye->disc.x + 1) * ratio, (eye->disc.y + 1) * ratio,
			.radius = eye->disc.radius * ratio - 1.5F};
	}
	struct sgl_image image = view_shade(
		eye, &part, &painting->memory->view, &painting->memory->periphery, &painting->fragments);
	struct sgl_layer layer = sgl_view_layer(&view, image.data, box);
	layer.sampler.image.stride = image.stride;
	return layer;
}

// Fades the inset into the periphery, in place.
static void merge(const struct painting *painting, struct sgl_box box, const struct patch *inset,
	const struct sgl_layer *periphery) {
	if (sgl_box_empty(box)) {
		return;
	}
	const struct eye *eye = painting->eye;
	struct sgl_image enlarged = {painting->memory->enlarged,
		sgl_whole_lines(sgl_box_width(box)) * 4, sgl_box_width(box), sgl_box_height(box),
		SGL_XRGB8888};
	paint(painting, box, periphery, &enlarged);
	struct sgl_image merged = sgl_image_part(&inset->image,
		(struct sgl_box){box.x1 - inset->box.x1, box.y1 - inset->box.y1, box.x2 - inset->box.x1,
			box.y2 - inset->box.y1});
	const struct sgl_shading shading = merge_shading(painting->merge, &eye->disc,
		eye->foveation.highlight, inset, &(struct patch){box, enlarged});
	paint(painting, box, &(struct sgl_layer){.kernel = SGL_KERNEL_SHADE, .shading = &shading},
		&merged);
}

// Whole cache lines can be streamed to the target.
static struct sgl_box widened(struct sgl_box box, struct sgl_box limit) {
	box.x1 = box.x1 / BLOCK * BLOCK;
	box.x2 = sgl_whole_lines(box.x2);
	return sgl_box_intersect(box, limit);
}

static void present_strip(const struct painting *painting, struct sgl_box strip,
	const struct patch *inset, const struct sgl_layer *periphery) {
	const struct disc *disc = &painting->eye->disc;
	struct sgl_box near = disc_touched(disc, disc->radius + disc->band, strip);
	if (sgl_box_empty(near)) {
		paint(painting, strip, periphery, NULL);
		return;
	}
	near = widened(near, sgl_box_intersect(strip, inset->box));
	struct sgl_box plain = disc_inside(disc, disc->radius, near), parts[5];
	if (sgl_box_empty(plain) || painting->eye->foveation.highlight) {
		plain = (struct sgl_box){near.x1, near.y1, near.x1, near.y2};
	}
	sgl_box_split(parts, near, plain, true);
	merge(painting, parts[1], inset, periphery);
	merge(painting, parts[3], inset, periphery);
	present(painting, near, inset);
	sgl_box_split(parts, strip, near, true);
	paint(painting, parts[1], periphery, NULL);
	paint(painting, parts[3], periphery, NULL);
}

static void draw_foveated(struct painting *painting, struct sgl_box box) {
	const struct eye *eye = painting->eye;
	struct sgl_layer periphery = shade_periphery(painting, box);
	// A little more than the merge will read, however the two round.
	struct disc reach = {eye->disc.x, eye->disc.y, eye->disc.radius + eye->disc.band + 0.01F, 0};
	struct sgl_box near = eye->foveation.stencil ? disc_touched(&reach, reach.radius, box)
												 : sgl_box_intersect(disc_bounds(&eye->disc), box);
	if (sgl_box_empty(near) || eye->disc.radius <= 0) {
		paint(painting, box, &periphery, NULL);
		return;
	}
	struct patch inset =
		shade_sharp(painting, near, eye->foveation.stencil ? reach : (struct disc){0});
	// The image has whole blocks, of which the merge ignores what lies beyond the band.
	inset.box = widened(near, box);
	inset.image.data = (uint32_t *)inset.image.data - (near.x1 - inset.box.x1);
	struct sgl_box parts[5];
	sgl_box_split(parts, box, (struct sgl_box){box.x1, near.y1, box.x2, near.y2}, true);
	paint(painting, parts[0], &periphery, NULL);
	for (struct sgl_box strip = {0}; sgl_box_next_part(&strip, parts[2], PART_WIDTH, BLOCK);) {
		present_strip(painting, strip, &inset, &periphery);
	}
	paint(painting, parts[4], &periphery, NULL);
}

static int64_t shade_cell(void *data, const struct sgl_cell *cell, int thread) {
	const struct eye_draw *draw = data;
	struct painting painting = {draw->eye, draw->painter->shaders.merge,
		&draw->painter->threads[thread], .worker = cell->worker};
	for (size_t i = 0; i < cell->count; i++) {
		struct sgl_box box = sgl_box_intersect(cell->pieces[i].box, cell->box);
		for (struct sgl_box part = {0}; sgl_box_next_part(&part, box, PART_WIDTH, PART_HEIGHT);) {
			if (cell->pieces[i].layer->full_rate) {
				struct patch sharp = shade_sharp(&painting, part, (struct disc){0});
				present(&painting, part, &sharp);
			} else {
				draw_foveated(&painting, part);
			}
		}
	}
	return painting.fragments;
}

// The quad only claims the pixels, which the cell shader then draws.
static void record_region(const struct eye_draw *draw, struct sgl_context *gl,
	const struct sgl_image *target, const pixman_region32_t *region, bool sharp) {
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(region, &count);
	sgl_scissor(gl, (const struct sgl_box *)boxes, count);
	const struct quad quad = {
		.width = target->width, .height = target->height, .color[3] = 1, .full_rate = sharp};
	quad_draw(gl, &draw->painter->shaders, &quad, NULL, target);
	sgl_scissor(gl, NULL, 0);
}

void eye_record(struct eye_draw *draw, struct sgl_context *gl, const struct sgl_image *target) {
	sgl_bind_target(gl, target);
	sgl_use_cell_shader(gl, shade_cell, draw);
	pixman_region32_t part;
	pixman_region32_init(&part);
	pixman_region32_intersect(&part, draw->region, draw->foveated);
	draw->foveates = pixman_region32_not_empty(&part);
	record_region(draw, gl, target, &part, false);
	pixman_region32_subtract(&part, draw->region, draw->foveated);
	record_region(draw, gl, target, &part, true);
	pixman_region32_fini(&part);
}

struct headset_painter *headset_painter_create(enum sgl_level level, int threads) {
	struct headset_painter *painter = malloc(sizeof(*painter));
	if (painter == NULL) {
		return NULL;
	}
	*painter = (struct headset_painter){
		.shaders = shaders_for_level(level), .size = threads * sizeof(*painter->threads)};
	// Without its idiom, softgl expects it to cost as much as a shader, as the views do.
	painter->claim = *painter->shaders.solid;
	painter->claim.idiom = SGL_IDIOM_NONE;
	painter->shaders.solid = &painter->claim;
	// Mapped, so that only what the panel's width needs becomes resident.
	painter->threads =
		mmap(NULL, painter->size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (painter->threads == MAP_FAILED) {
		free(painter);
		return NULL;
	}
	return painter;
}

void headset_painter_destroy(struct headset_painter *painter) {
	if (painter) {
		munmap(painter->threads, painter->size);
		free(painter);
	}
}
