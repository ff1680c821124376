// Draws a frame as a periphery and an inset, merged at the gaze.
#ifndef FOVEATION_VIEWS_H
#define FOVEATION_VIEWS_H

#include "foveation/foveation.h"
#include "foveation/governor.h"
#include "softgl/softgl.h"
#include <pixman.h>

struct views_frame {
	const struct foveation_settings *settings;
	// Where to foveate, in the banded order of a pixman region. The rest is drawn sharp.
	const pixman_box32_t *boxes;
	int box_count;
	struct disc disc;
};

struct views;

struct views *views_create(struct sgl_context *gl, sgl_fragment_shader *merge);
void views_destroy(struct views *views);

// Foveates the next sgl_finish(). `frame` must last until then.
void views_begin(struct views *views, const struct views_frame *frame);
// After it: adds the savings to `cost`, and returns whether any periphery was drawn.
bool views_end(struct views *views, struct frame_cost *cost);

#endif
