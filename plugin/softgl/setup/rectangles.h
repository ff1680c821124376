// Recognises draws that are made of upright rectangles, which the rectangle kernels can draw.
#ifndef SOFTGL_SETUP_RECTANGLES_H
#define SOFTGL_SETUP_RECTANGLES_H

#include "softgl/rect/layer.h"
#include "softgl/tri/scene.h"

// Starts zeroed, and is kept from draw to draw.
struct sgl_rectangles {
	struct sgl_array vertices; // bytes
	struct sgl_array layers; // struct sgl_layer
	bool out_of_memory;
};

// Shades the draw's vertices, and makes a layer of each rectangle that shows. The draw's program
// has an idiom. Returns false if the draw has to be rasterised as triangles.
bool sgl_find_rectangles(struct sgl_rectangles *found, struct sgl_draw *draw);

#endif
