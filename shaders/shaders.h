// fovea's shaders. Fragment shaders are built once for every SIMD level.
#ifndef SHADERS_SHADERS_H
#define SHADERS_SHADERS_H

#include "softgl/softgl.h"

enum quad_attribute {
	QUAD_POSITION, // x and y, in the target's pixels
	QUAD_TEXEL, // u and v
};

enum quad_uniform {
	QUAD_OPACITY = 0, // for the surface program
	QUAD_COLOR = 0, // for the solid program: red, green, blue, alpha
	QUAD_TARGET_SIZE = 4, // width, height
};

// Texture 0 holds the inset, and texture 1 the enlarged periphery.
enum merge_uniform {
	MERGE_GAZE = 0, // x, y
	MERGE_INSET_ORIGIN = 2, // x, y
	MERGE_PERIPHERY_ORIGIN = 4, // x, y
	MERGE_RADIUS = 6, // of the sharp disc
	MERGE_BAND, // the width of the fade outside it
	MERGE_HIGHLIGHT, // nonzero tints the inset red
};

struct shaders {
	const struct sgl_program *surface, *solid;
	sgl_fragment_shader *merge;
};

struct shaders shaders_for_level(enum sgl_level level);

sgl_vertex_shader quad_vertices;
sgl_fragment_shader SGL_EACH_LEVEL(merge_fragments);

#endif
