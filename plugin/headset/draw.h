// Draws an eye through softgl: sharp, or as a periphery and an inset that are merged at the gaze.
#ifndef HEADSET_DRAW_H
#define HEADSET_DRAW_H

#include "headset/eye.h"

// The memory of all threads.
struct headset_painter;

struct headset_painter *headset_painter_create(enum sgl_level level, int threads);
void headset_painter_destroy(struct headset_painter *painter);

struct eye_draw {
	struct headset_painter *painter;
	struct eye *eye;
	// Where to draw, and where in that to use the two views.
	const pixman_region32_t *region, *foveated;
	bool foveates; // set by recording
};

// Records one draw for all the eye's views. `draw` must last until the context has finished.
void eye_record(struct eye_draw *draw, struct sgl_context *gl, const struct sgl_image *target);
// The same for a GPU, after that. Its data is the struct eye_draw.
gpu_recorder eye_record_for_gpu;

#endif
