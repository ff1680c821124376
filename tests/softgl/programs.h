// Programs that exist both in C and in GLSL.
#ifndef TESTS_SOFTGL_PROGRAMS_H
#define TESTS_SOFTGL_PROGRAMS_H

#include "lit.h"

// Attribute 0 is the position, 1 the colour, and 2 the texture's coordinates and a point's size.
// From the package glmark2-data.
#define BUNNY "/usr/share/glmark2/models/bunny.obj"

enum program_id {
	PROGRAM_COLOR,
	PROGRAM_DISCARD, // a lattice of holes
	PROGRAM_BUILTINS, // gl_FragCoord and gl_FrontFacing
	PROGRAM_DERIVATIVES,
	PROGRAM_POINT,
	PROGRAM_TEXTURE,
	PROGRAM_FLOOR, // the same without a bias
	PROGRAM_CUBE,
	PROGRAM_LIT, // the example's; `matrix` is its model_view
	PROGRAM_COUNT,
};

struct program_uniforms {
	mat4 matrix;
	vec4 tint;
	vec4 jitter; // added to x / w and y / w, and to the level of detail
	float picture;
};

// The lighting of lit.c.
#define PROGRAM_LIGHT \
	"vec4 light(vec4 paint, vec3 at, vec3 n, bool front) {" \
	"  const vec3 lamp = vec3(.48, .6, .64);" \
	"  n = normalize(n) * (front ? 1. : -1.);" \
	"  float shine = .4 * pow(max(dot(n, normalize(lamp - normalize(at))), 0.), 40.);" \
	"  return vec4(paint.rgb * (.15 + .85 * max(dot(n, lamp), 0.)) + shine, 1); }"

extern const char glsl_declarations[];
extern const struct glsl_source {
	const char *vertex, *fragment;
} glsl_sources[PROGRAM_COUNT];

// Lasts until the next call.
const struct sgl_program *c_program(enum program_id id, enum sgl_level level);

#endif
