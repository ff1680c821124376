// Shades a part of one of an eye's two views into memory.
#ifndef HEADSET_VIEW_H
#define HEADSET_VIEW_H

#include "headset/eye.h"
#include <stdalign.h>

// The largest part of the panel that is drawn at a time.
enum {
	PART_WIDTH = 2048,
	PART_HEIGHT = BAND,
};

// Room for its blocks in either view, with their margins and wherever it begins.
enum {
	PART_COLUMNS = PART_WIDTH / BLOCK + 2,
	PART_ROWS = PART_HEIGHT / BLOCK + 2,
	PART_CORNERS = (PART_COLUMNS + 16) & ~15,
};

// One thread's.
struct view_memory {
	alignas(64) float texels[PART_ROWS + 1][2 * CHANNELS][PART_CORNERS];
	alignas(64) uint32_t outcodes[PART_ROWS + 1][PART_CORNERS];
	uint32_t wanted[PART_ROWS][PART_COLUMNS + 1]; // a bit for each of a block's rows
	bool drawn[PART_ROWS][PART_COLUMNS];
};

struct view_pixels {
	alignas(64) uint32_t data[PART_ROWS * BLOCK * (PART_COLUMNS + 1) * BLOCK];
};

// The stencil is in the view's pixels. Those that it leaves out are left undefined.
struct view_part {
	const struct mesh *mesh;
	struct sgl_box box;
	struct disc inside, outside; // a radius of 0 leaves out nothing
};

// Returns an image of the part's box, and adds the pixels that were shaded to `fragments`.
struct sgl_image view_shade(const struct eye *eye, const struct view_part *part,
	struct view_memory *memory, struct view_pixels *pixels, int64_t *fragments);

#endif
