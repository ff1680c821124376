// A vertex shader whose one attribute holds a corner's x and y, and then two varyings.
#ifndef TESTS_SOFTGL_CORNER_SHADER_H
#define TESTS_SOFTGL_CORNER_SHADER_H

#include <softgl/program.h>
#include <string.h>

static inline void place_corners(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	for (int i = 0; i < count; i++) {
		const float *corner = sgl_attribute(attributes, 0, i);
		memcpy(vertices[i].position, (float[]){corner[0], corner[1], 0, 1}, 4 * sizeof(float));
		memcpy(vertices[i].varyings, corner + 2, 2 * sizeof(float));
	}
}

#endif
