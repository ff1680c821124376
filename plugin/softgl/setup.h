#ifndef SOFTGL_SETUP_H
#define SOFTGL_SETUP_H

#include "softgl/softgl.h"
#include "softgl/triangle.h"

// Adds a triangle, or the rectangle that it is half of, to the frame with the current state.
// Returns false if memory runs out.
bool sgl_record_primitive(
	struct sgl_context *gl, const struct sgl_corner corners[3], bool rectangle);

#endif
