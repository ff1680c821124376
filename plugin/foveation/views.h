// Draws a frame as a periphery and an inset, merged at the gaze.
#ifndef FOVEATION_VIEWS_H
#define FOVEATION_VIEWS_H

#include "foveation/foveation.h"
#include "foveation/governor.h"
#include "softgl/rect/cost.h"
#include <pixman.h>
#include <stdatomic.h>

struct views_frame {
	const struct foveation_settings *settings;
	// Where to foveate, in the banded order of a pixman region. The rest is drawn sharp.
	const pixman_box32_t *boxes;
	int box_count;
	struct disc disc;

	// Set by views_begin(), and then by the threads that draw.
	const struct views *views;
	struct sgl_view view;
	enum sgl_level level;
	atomic_bool foveated;
	_Atomic int64_t saved_work, savable_work;
};

// The memory of `threads` threads, which serves every frame.
struct views *views_create(int threads, sgl_fragment_shader *merge);
void views_destroy(struct views *views);

// Foveates what `gl` has recorded. `frame` must last until that is drawn.
void views_begin(const struct views *views, struct sgl_context *gl, struct views_frame *frame);
// After it: adds the savings to `cost`, and returns whether any periphery was drawn.
bool views_end(const struct views_frame *frame, struct frame_cost *cost);

// Whether to foveate layers with these costs. It depends on nothing else, so that neither damage
// nor the worker changes it.
bool views_prefer_periphery(const struct views_frame *frame, struct sgl_costs costs);
// The work that foveating a segment saves.
double views_saving(
	const struct views_frame *frame, struct sgl_box segment, struct sgl_costs costs);

#endif
