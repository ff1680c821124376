#include "foveation/painter.h"
#include "foveation/merge.h"

struct sgl_cell painter_lower_layers(const struct painter *painter, struct sgl_box box) {
	return (struct sgl_cell){box, painter->cell->pieces, painter->reducible, painter->cell->worker};
}

void painter_draw_sharp(struct painter *painter, struct sgl_box box) {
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
		{pixels, sgl_whole_lines(width) * 4, width, sgl_box_height(cell->box), SGL_XRGB8888}};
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
	const struct views_frame *frame = painter->frame;
	struct sgl_cell under = {box, &(struct sgl_piece){box, periphery}, 1, painter->cell->worker};
	struct patch enlarged = draw_patch(&under, painter->memory->enlarged);
	const struct sgl_shading shading =
		merge_shading(painter->merge, &frame->disc, frame->settings->highlight, inset, &enlarged);
	present(painter, box, &(struct sgl_layer){.kernel = SGL_KERNEL_SHADE, .shading = &shading});
}

// Draws the periphery over the box, with the inset merged in where it has been shaded.
static void draw_periphery(struct painter *painter, struct sgl_box box, const struct patch *inset) {
	if (sgl_box_empty(box)) {
		return;
	}
	struct sgl_view_image *image = &painter->memory->periphery;
	struct sgl_cell cell = painter_lower_layers(painter, box);
	sgl_view_draw(painter->view, &cell, image);
	painter->fragments += image->fragments;
	painter->drew_periphery = true;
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
	const struct foveation_settings *settings = painter->frame->settings;
	const struct disc *disc = &painter->frame->disc;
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
		struct sgl_cell cell = painter_lower_layers(painter, inset.box);
		inset = draw_patch(&cell, painter->memory->inset);
		painter->fragments += sgl_box_area(inset.box);
	}
	if (sgl_box_empty(hidden)) {
		draw_periphery(painter, part, &inset);
		return;
	}
	struct sgl_layer copy = sgl_image_layer(&inset.image, inset.box);
	present(painter, hidden, &copy);
	draw_periphery(painter, (struct sgl_box){part.x1, part.y1, hidden.x1, part.y2}, &inset);
	draw_periphery(painter, (struct sgl_box){hidden.x2, part.y1, part.x2, part.y2}, &inset);
}

static void draw_parts(struct painter *painter, struct sgl_box box) {
	struct sgl_cell cell = painter_lower_layers(painter, box);
	for (struct sgl_box part = {0}; sgl_view_next_part(painter->view, &cell, &part);) {
		draw_part(painter, part);
	}
}

void painter_draw_foveated(struct painter *painter, struct sgl_box box) {
	const struct disc *disc = &painter->frame->disc;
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
