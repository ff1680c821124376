// Scenes that softgl and llvmpipe draw with the same calls.
#ifndef TESTS_BENCH_SOFTGL_SCENES_H
#define TESTS_BENCH_SOFTGL_SCENES_H

#include "softgl/api.h"

struct gl_scene {
	const char *name, *content;
	int width, height, samples;
	// Not timed. Returns a count for `draw`.
	int (*load)(struct api *gl);
	// Comes between a clear and glFinish().
	void (*draw)(struct api *gl, int count, int frame);
};

// Ends with a NULL name.
extern const struct gl_scene gl_scenes[];

#endif
