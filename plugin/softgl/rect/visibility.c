// Cuts a tile along the edges of its pieces, dropping what opaque ones hide, until each box is
// best drawn as it is.
#include "softgl/rect/frame.h"

enum {
	// Up to this many partial pieces, a box is cut into cells, which skip the canvas.
	FEW_PIECES = 4,
	// Likewise for a foveated target, whose cells end at the top and bottom of every piece.
	FEW_FOVEATED_PIECES = 48,
	// Past this many, cutting along the pieces would take time that grows with their square.
	MANY_PIECES = 24,
};

// What lies in a box. The pieces are on the worker's stack, which may move.
struct contents {
	size_t start, count;
	size_t partial; // how many do not fill the box
	bool has_base; // the lowest fills it
	bool all_hide;
	int64_t partial_area;
	bool shows_deep_copy; // somewhere with nothing over it
	struct sgl_box extents;
	struct sgl_box largest, largest_hiding,
		lower_than_box; // among the partial ones; empty if there is none
};

static struct sgl_piece *pieces_of(const struct sgl_worker *worker, size_t start) {
	return (struct sgl_piece *)worker->thread->pieces.data + start;
}

// Copies the pieces that show in the box to the end of `room`, working from the top down.
static struct contents collect(
	struct sgl_piece *room, struct sgl_box box, const struct sgl_piece *pieces, size_t count) {
	struct contents contents = {.all_hide = true};
	for (size_t i = count; i-- > 0;) {
		struct sgl_piece piece = {sgl_box_intersect(pieces[i].box, box), pieces[i].layer};
		if (sgl_box_empty(piece.box)) {
			continue;
		}
		contents.extents =
			contents.count ? sgl_box_enclose(contents.extents, piece.box) : piece.box;
		room[count - ++contents.count] = piece;
		bool hides = sgl_layer_hides(piece.layer);
		contents.all_hide &= hides;
		contents.shows_deep_copy |=
			contents.count == contents.partial + 1 && sgl_layer_is_deep_copy(piece.layer);
		contents.has_base = sgl_box_contains(piece.box, box);
		if (contents.has_base && hides) {
			break;
		}
		if (contents.has_base) {
			continue;
		}
		contents.partial++;
		if (sgl_box_height(piece.box) < sgl_box_height(box)) {
			contents.lower_than_box = piece.box;
		}
		int64_t area = sgl_box_area(piece.box);
		contents.partial_area += area;
		if (area > sgl_box_area(contents.largest)) {
			contents.largest = piece.box;
		}
		if (hides && area > sgl_box_area(contents.largest_hiding)) {
			contents.largest_hiding = piece.box;
		}
	}
	return contents;
}

static bool is_crowded(const struct sgl_worker *worker, const struct contents *contents) {
	return contents->partial >
		(worker->frame->foveator.enabled ? FEW_FOVEATED_PIECES : MANY_PIECES);
}

static struct sgl_box first_half(struct sgl_box box) {
	int width = sgl_box_width(box), height = sgl_box_height(box);
	if (width > height) {
		box.x2 = width > 32 ? (box.x1 + width / 2) & ~15 : box.x1 + width / 2;
	} else {
		box.y2 = box.y1 + height / 2;
	}
	return box;
}

// The box to cut out, or an empty one if painting the pieces one over another is better.
static struct sgl_box choose_cut(
	const struct sgl_worker *worker, struct sgl_box box, const struct contents *contents) {
	bool crowded = is_crowded(worker, contents);
	if (sgl_box_area(contents->largest_hiding) * 8 >= sgl_box_area(box)) {
		return contents->largest_hiding;
	}
	if (!contents->has_base) {
		// Painting would have to read the target around the lowest piece.
		return crowded ? first_half(box) : pieces_of(worker, contents->start)->box;
	}
	if (contents->shows_deep_copy) {
		return crowded ? first_half(box) : contents->largest;
	}
	if (worker->frame->foveator.enabled && !crowded) {
		return (struct sgl_box){
			box.x1, contents->lower_than_box.y1, box.x2, contents->lower_than_box.y2};
	}
	return contents->partial <= FEW_PIECES ? contents->largest : (struct sgl_box){0};
}

static void draw_contents(
	struct sgl_worker *worker, struct sgl_box box, const struct contents *contents) {
	struct sgl_cell cell = {box, pieces_of(worker, contents->start), contents->count, worker};
	if (worker->frame->foveator.enabled && sgl_box_empty(contents->lower_than_box)) {
		sgl_foveate_cell(&cell);
	} else {
		sgl_cell_draw(&cell);
		worker->fragments += sgl_box_area(box);
	}
}

// Opaque pieces that their scissors have already kept apart need no more cutting.
static bool are_disjoint_and_opaque(struct sgl_box box, const struct contents *contents) {
	return contents->all_hide && !contents->has_base && contents->partial_area <= sgl_box_area(box);
}

// Many pieces of which none fills the box most likely come from wlr_scene, whose scissors leave out
// what other surfaces hide. Together they then cover the box, which can be painted in one go.
static bool may_prove_opaque(
	const struct sgl_worker *worker, struct sgl_box box, const struct contents *contents) {
	return !contents->has_base && !contents->shows_deep_copy && is_crowded(worker, contents) &&
		sgl_fits_canvas(box);
}

// The pieces are `bin`, or if that is NULL, those on the stack from `start`. `try_whole` is false
// once an enclosing box has proved translucent.
static void resolve(struct sgl_worker *worker, struct sgl_box box, const struct sgl_piece *bin,
	size_t start, size_t count, bool try_whole) {
	struct sgl_piece *room = sgl_array_reserve(&worker->thread->pieces, count, sizeof(*room));
	if (room == NULL) {
		worker->frame->out_of_memory = true;
		return;
	}
	struct contents contents = collect(room, box, bin ? bin : pieces_of(worker, start), count);
	if (contents.count == 0) {
		return;
	}
	contents.start = worker->thread->pieces.count + count - contents.count;
	if (are_disjoint_and_opaque(box, &contents)) {
		for (size_t i = 0; i < contents.count; i++) {
			struct contents one = {.start = contents.start + i, .count = 1};
			draw_contents(worker, pieces_of(worker, one.start)->box, &one);
		}
		return;
	}
	if (try_whole && may_prove_opaque(worker, box, &contents)) {
		struct sgl_cell cell = {
			contents.extents, pieces_of(worker, contents.start), contents.count, worker};
		if (sgl_cell_draw_if_opaque(&cell)) {
			worker->fragments += sgl_box_area(cell.box);
			return;
		}
		try_whole = false;
	}
	struct sgl_box cut = choose_cut(worker, box, &contents);
	if (sgl_box_empty(cut)) {
		draw_contents(worker, box, &contents);
		return;
	}
	// With many pieces, the shorter cut splits fewer of them.
	struct sgl_box parts[5];
	sgl_box_split(parts, box, cut,
		contents.partial <= FEW_PIECES || sgl_box_height(box) > sgl_box_width(box));
	worker->thread->pieces.count += count;
	for (int i = 0; i < 5; i++) {
		if (!sgl_box_empty(parts[i])) {
			resolve(worker, parts[i], NULL, contents.start, contents.count, try_whole);
		}
	}
	worker->thread->pieces.count -= count;
}

void sgl_draw_tile(
	struct sgl_worker *worker, struct sgl_box box, const struct sgl_piece *pieces, size_t count) {
	if (count > 0) {
		resolve(worker, box, pieces, 0, count, true);
	}
}

int sgl_span_end(const struct sgl_cell *cell, int x) {
	int end = cell->box.x2;
	for (size_t i = 0; i < cell->count; i++) {
		struct sgl_box box = cell->pieces[i].box;
		int edge = box.x1 > x ? box.x1 : box.x2;
		end = edge > x ? sgl_min(end, edge) : end;
	}
	return end;
}

void sgl_cell_draw_by_spans(const struct sgl_cell *cell) {
	struct sgl_piece room[1 + FEW_PIECES];
	if (cell->count > 1 + FEW_PIECES) {
		sgl_cell_draw(cell);
		return;
	}
	for (struct sgl_box box = cell->box; box.x1 < cell->box.x2; box.x1 = box.x2) {
		box.x2 = sgl_span_end(cell, box.x1);
		size_t count = collect(room, box, cell->pieces, cell->count).count;
		sgl_cell_draw(&(struct sgl_cell){box, room + cell->count - count, count, cell->worker});
	}
}
