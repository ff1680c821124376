// Draws softgl's layers with GLSL shaders that round as its kernels do.
#ifndef BALANCE_GPU_LAYER_SHADERS_H
#define BALANCE_GPU_LAYER_SHADERS_H

#include "balance/gpu/command_buffer.h"
#include "softgl/array.h"
#include "softgl/rect/reduced.h"

// Gathers boxes for one draw. Starts zeroed, and keeps its memory.
struct quads {
	struct sgl_array vertices; // float
	struct sgl_box extents; // where the shader is evaluated
	bool out_of_memory;
};

// Covers `box` with what the shader gives for the pixels `shift` further on.
void quads_add(struct quads *quads, struct sgl_box box, int shift_x, int shift_y);

// These draw the quads and forget them. `texture` has its source and dmabuf set, if the layer
// reads one. In a scratch picture, the layer goes behind what the other holds.
void glsl_draw_layer(struct gpu_commands *commands, struct quads *quads,
	const struct sgl_layer *layer, const struct gpu_texture *texture, enum gpu_canvas canvas);
// Enlarges the reduced image from GPU_SCRATCH, and fades it into the inset that is already there.
// The shift leads from the reduced image's pixels to the scratch picture's.
void glsl_draw_merge(
	struct gpu_commands *commands, struct quads *quads, const struct sgl_foveation *foveation);

// Whether there is a shader that gives the layer's pixels.
bool glsl_can_draw(const struct sgl_layer *layer);

#endif
