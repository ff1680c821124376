#include "balance/gpu/patches.h"
#include "foveation/region_box.h"

enum {
	// The CPUs draw such a crowd sharp, and cutting it up would take time that grows with its cube.
	MAX_FOVEATED_PIECES = 256,
	SHELF_WIDTH = 2048,
};

struct search {
	struct patches *patches;
	const struct views_frame *frame;
	const struct sgl_cell *band;
	struct sgl_piece *stack; // with room for all the pieces
	bool out_of_memory;
};

static void shelve(struct patches *patches, struct gpu_patch *patch) {
	int width = sgl_box_width(patch->in_view);
	if (patches->shelf_x > 0 && patches->shelf_x + width > SHELF_WIDTH) {
		patches->shelf_x = 0;
		patches->shelf_y = patches->scratch_height;
	}
	patch->shift_x = patch->in_view.x1 - patches->shelf_x;
	patch->shift_y = patch->in_view.y1 - patches->shelf_y;
	patches->shelf_x += width;
	patches->scratch_width = sgl_max(patches->scratch_width, patches->shelf_x);
	patches->scratch_height =
		sgl_max(patches->scratch_height, patches->shelf_y + sgl_box_height(patch->in_view));
}

// Foveates the segment if the CPUs would.
static void consider(struct search *search, struct sgl_box segment) {
	const struct views_frame *frame = search->frame;
	const struct sgl_cell *band = search->band;
	size_t top = band->count, base = 0;
	for (size_t i = band->count; i-- > 0;) {
		if (piece_covers(&band->pieces[i], segment)) {
			search->stack[--top] = band->pieces[i];
			base = i;
			if (sgl_layer_hides(band->pieces[i].layer)) {
				break;
			}
		}
	}
	const struct disc *disc = &frame->disc;
	if (!frame->settings->highlight &&
		sgl_box_contains(disc_inside(disc, disc->radius, segment), segment)) {
		return;
	}
	struct sgl_cell cell = {segment, search->stack + top, band->count - top, NULL};
	struct sgl_costs costs = sgl_column_costs(&cell, segment.x1, &frame->view, frame->level);
	if (cell.count == 0 || !views_prefer_periphery(frame, costs)) {
		return;
	}
	struct patches *patches = search->patches;
	struct gpu_patch *patch = sgl_array_reserve(&patches->list, 1, sizeof(*patch));
	if (patch == NULL) {
		search->out_of_memory = true;
		return;
	}
	patches->list.count++;
	*patch = (struct gpu_patch){
		segment, sgl_view_box(&frame->view, segment), .base = base, .layers_left = cell.count};
	shelve(patches, patch);
	patches->saving += views_saving(frame, segment, costs);
}

static int next_edge(int from, int low, int high, int nearest) {
	int edge = low > from ? low : high;
	return edge > from ? sgl_min(edge, nearest) : nearest;
}

static void cut_into_segments(struct search *search, struct sgl_box box) {
	const struct sgl_piece *pieces = search->band->pieces, *end = pieces + search->band->count;
	for (struct sgl_box row = box; row.y1 < box.y2; row.y1 = row.y2) {
		row.y2 = box.y2;
		for (const struct sgl_piece *piece = pieces; piece < end; piece++) {
			row.y2 = next_edge(row.y1, piece->box.y1, piece->box.y2, row.y2);
		}
		for (struct sgl_box segment = row; segment.x1 < box.x2; segment.x1 = segment.x2) {
			segment.x2 = box.x2;
			for (const struct sgl_piece *piece = pieces; piece < end; piece++) {
				if (piece->box.y1 <= row.y1 && row.y1 < piece->box.y2) {
					segment.x2 = next_edge(segment.x1, piece->box.x1, piece->box.x2, segment.x2);
				}
			}
			consider(search, segment);
		}
	}
}

bool patches_find(
	struct patches *patches, const struct views_frame *frame, const struct sgl_cell *band) {
	*patches = (struct patches){.list = patches->list, .stack = patches->stack};
	patches->list.count = 0;
	struct search search = {patches, frame, band,
		.stack = sgl_array_reserve(&patches->stack, band->count, sizeof(struct sgl_piece))};
	for (int i = 0; frame && i < frame->box_count; i++) {
		struct sgl_box box = sgl_box_intersect(region_box(&frame->boxes[i]), band->box);
		if (sgl_box_empty(box)) {
			continue;
		}
		if (search.stack == NULL || band->count > MAX_FOVEATED_PIECES) {
			return false;
		}
		cut_into_segments(&search, box);
	}
	return !search.out_of_memory;
}

void patches_finish(struct patches *patches) {
	sgl_array_finish(&patches->list);
	sgl_array_finish(&patches->stack);
}
