// fovea's shaders. Fragment shaders are built once for every SIMD level.
#ifndef SHADERS_SHADERS_H
#define SHADERS_SHADERS_H

#include "softgl/level.h"
#include "softgl/program.h"

enum quad_attribute {
	QUAD_POSITION, // x and y, in the target's pixels
	QUAD_TEXEL, // u and v
};

enum quad_uniform {
	QUAD_OPACITY = 0, // for the surface program
	QUAD_COLOR = 0, // for the solid program: red, green, blue, alpha
	QUAD_TARGET_SIZE = 4, // width, height
	QUAD_UNIFORM_COUNT = 6,
};

struct shaders {
	const struct sgl_program *surface, *solid;
};

struct shaders shaders_for_level(enum sgl_level level);

sgl_vertex_shader quad_vertices;

#endif
