// Programs that exist both in C and in GLSL.
#ifndef TESTS_SOFTGL_TWINS_H
#define TESTS_SOFTGL_TWINS_H

#include "lit.h"

// Attribute 0 is the position, 1 the colour, and 2 the texture's coordinates and a point's size.
// From the package glmark2-data.
#define BUNNY "/usr/share/glmark2/models/bunny.obj"

enum twin {
	TWIN_COLOR,
	TWIN_DISCARD, // a lattice of holes
	TWIN_BUILTINS, // gl_FragCoord and gl_FrontFacing
	TWIN_DERIVATIVES,
	TWIN_POINT,
	TWIN_TEXTURE,
	TWIN_FLOOR, // the same without a bias
	TWIN_CUBE,
	TWIN_LIT, // the example's; `matrix` is its model_view
	TWIN_COUNT,
};

struct twin_uniforms {
	mat4 matrix;
	vec4 tint;
	vec4 jitter; // added to x / w and y / w, and to the level of detail
	float picture;
};

// The lighting of lit.c.
#define TWIN_LIGHT \
	"vec4 light(vec4 paint, vec3 at, vec3 n, bool front) {" \
	"  const vec3 lamp = vec3(.48, .6, .64);" \
	"  n = normalize(n) * (front ? 1. : -1.);" \
	"  float shine = .4 * pow(max(dot(n, normalize(lamp - normalize(at))), 0.), 40.);" \
	"  return vec4(paint.rgb * (.15 + .85 * max(dot(n, lamp), 0.)) + shine, 1); }"

extern const char twin_declarations[];
extern const struct twin_source {
	const char *vertex, *fragment;
} twin_sources[TWIN_COUNT];

// Lasts until the next call.
const struct sgl_program *twin_program(enum twin twin, enum sgl_level level);

#endif
