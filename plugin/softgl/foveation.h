// The types of gl.h's foveation extension. A foveated target is drawn as a periphery, which is
// enlarged from a reduced image, and a sharp inset around the gaze.
#ifndef SOFTGL_FOVEATION_H
#define SOFTGL_FOVEATION_H

#include "softgl/box.h"
#include "softgl/image.h"

struct sgl_disc {
	float x, y, radius;
	float band; // the width of the fade outside the radius
};

struct sgl_foveation {
	struct sgl_disc inset; // around the gaze; all zero leaves only the periphery
	double ratio; // the reduced image's linear scale, from 0.1 to 1
	int taps; // 1, 2 or 4 samples of a rectangle's texture along each axis; 0 means 2
	bool stencil; // shades neither the periphery under the inset, nor the inset's corners
	bool highlight; // tints the inset red

	// Where to foveate, in the banded order of a pixman region; NULL for everywhere. The boxes must
	// last until the frame is drawn.
	const struct sgl_box *boxes;
	int box_count;
	bool only_where_cheaper; // leaves rectangles sharp where that is estimated to be faster
};

// Work is an estimate, in which copying a pixel takes 1.
struct sgl_foveation_report {
	bool foveated; // some periphery was drawn
	int64_t saved_work;
	int64_t savable_work; // had the boxes covered the whole target
};

enum {
	SGL_BOX_BLOCK = 16,
	// Of a request, before the reduced image's margin of two pixels.
	SGL_MAX_BOX_WIDTH = 2048,
	SGL_MAX_BOX_HEIGHT = 64,
};

// Asks a box shader for pixels of the target, or of the reduced image.
struct sgl_box_request {
	struct sgl_box box;
	// 0 for the target. Otherwise the target's x lies at (x + 1) * ratio, and y likewise.
	double ratio;
	// Only pixels inside the first and outside the second are read. A radius of 0 sets no limit.
	struct sgl_disc inside, outside;
	// The box, in XRGB8888. The shader may write around it, out to multiples of SGL_BOX_BLOCK.
	struct sgl_image image;
};

// Shades a whole box at a time, on any thread. Returns the number of pixels that it shaded.
typedef int64_t sgl_box_shader(const void *data, const struct sgl_box_request *request);

#endif
