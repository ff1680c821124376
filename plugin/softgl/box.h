#ifndef SOFTGL_BOX_H
#define SOFTGL_BOX_H

#include <stdbool.h>
#include <stdint.h>

// The pixels from (x1, y1) up to, but without, column x2 and row y2.
struct sgl_box {
	int x1, y1, x2, y2;
};

static inline int sgl_min(int a, int b) {
	return a < b ? a : b;
}

static inline int sgl_max(int a, int b) {
	return a > b ? a : b;
}

static inline int sgl_clamp(int value, int low, int high) {
	return sgl_min(sgl_max(value, low), high);
}

static inline int sgl_ceil_div(int value, int divisor) {
	return (value + divisor - 1) / divisor;
}

// Rounds a number of pixels up to whole cache lines.
static inline int sgl_whole_lines(int pixels) {
	return (pixels + 15) & ~15;
}

// The width of the fewest equal strips within `limit`, in whole cache lines where it can be.
static inline int sgl_strip_width(int width, int limit) {
	if (width <= limit) {
		return width;
	}
	return sgl_min(sgl_whole_lines(sgl_ceil_div(width, sgl_ceil_div(width, limit))), limit);
}

static inline int sgl_box_width(struct sgl_box box) {
	return box.x2 - box.x1;
}

static inline int sgl_box_height(struct sgl_box box) {
	return box.y2 - box.y1;
}

static inline int64_t sgl_box_area(struct sgl_box box) {
	return (int64_t)sgl_box_width(box) * sgl_box_height(box);
}

static inline bool sgl_box_empty(struct sgl_box box) {
	return box.x1 >= box.x2 || box.y1 >= box.y2;
}

static inline bool sgl_box_contains(struct sgl_box outer, struct sgl_box inner) {
	return outer.x1 <= inner.x1 && outer.y1 <= inner.y1 && outer.x2 >= inner.x2 &&
		outer.y2 >= inner.y2;
}

static inline struct sgl_box sgl_box_intersect(struct sgl_box a, struct sgl_box b) {
	return (struct sgl_box){
		sgl_max(a.x1, b.x1), sgl_max(a.y1, b.y1), sgl_min(a.x2, b.x2), sgl_min(a.y2, b.y2)};
}

static inline struct sgl_box sgl_box_enclose(struct sgl_box a, struct sgl_box b) {
	return (struct sgl_box){
		sgl_min(a.x1, b.x1), sgl_min(a.y1, b.y1), sgl_max(a.x2, b.x2), sgl_max(a.y2, b.y2)};
}

static inline struct sgl_box sgl_box_transpose(struct sgl_box box) {
	return (struct sgl_box){box.y1, box.x1, box.y2, box.x2};
}

// Splits `box` into `cut` and the four boxes around it, any of which may be empty. With
// `long_rows`, those above and below take the corners.
static inline void sgl_box_split(
	struct sgl_box parts[5], struct sgl_box box, struct sgl_box cut, bool long_rows) {
	struct sgl_box across = long_rows ? box : cut, down = long_rows ? cut : box;
	parts[0] = (struct sgl_box){across.x1, box.y1, across.x2, cut.y1};
	parts[1] = (struct sgl_box){box.x1, down.y1, cut.x1, down.y2};
	parts[2] = cut;
	parts[3] = (struct sgl_box){cut.x2, down.y1, box.x2, down.y2};
	parts[4] = (struct sgl_box){across.x1, cut.y2, across.x2, box.y2};
}

// Steps `part`, which starts zeroed, down and then across `whole`, in parts of at most the
// given size. Returns false after the last.
static inline bool sgl_box_next_part(
	struct sgl_box *part, struct sgl_box whole, int width, int height) {
	int x = part->x1, y = part->y2;
	if (sgl_box_empty(*part)) {
		x = whole.x1;
		y = whole.y1;
	} else if (y == whole.y2) {
		x = part->x2;
		y = whole.y1;
	}
	*part = sgl_box_intersect(whole, (struct sgl_box){x, y, x + width, y + height});
	return !sgl_box_empty(*part);
}

#endif
