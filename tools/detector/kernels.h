// The detector's SIMD loops. Every level gives the same bytes.
#ifndef DETECTOR_KERNELS_H
#define DETECTOR_KERNELS_H

#include "detector/model.h"
#include "softgl/level.h"

enum {
	MAX_IMAGE_SIDE = 4096,
	// Kernels work in whole vectors: they may read and write so many bytes past a plane's end.
	PLANE_SLACK = 1024
};

// Grey pixels or their codes, with no gap between rows.
struct plane {
	uint8_t *bytes;
	int width, height;
};

struct hit {
	int place; // of the window's top left code: y * width + x
	int score;
};

struct detector_kernels {
	void (*halve)(const struct plane *from, const struct plane *to);
	// Bilinear. `step` is in 65536ths of a pixel of `from`, and from one pixel to under two.
	void (*shrink)(const struct plane *from, const struct plane *to, int step);
	// The code at (x, y) is that of the pixel at (x + 1, y + 1), so the last two columns and rows
	// mean nothing. `codes` has the size of `grey`.
	void (*encode)(const struct plane *grey, uint8_t *codes);
	// The table's score of one window.
	int (*score)(const struct model *model, const uint8_t *codes, int width);
	// Classifies every window, and counts those that it writes. Needs room for one for each code.
	int (*scan)(const struct model *model, const struct plane *codes, struct hit *hits);
};

const struct detector_kernels *detector_kernels_for(enum sgl_level level);

#endif
