// The shape in a Wavefront OBJ file, with smooth normals.
#ifndef EXAMPLES_MODEL_H
#define EXAMPLES_MODEL_H

#include "lit.h"
#include <stdio.h>

struct model_vertex {
	vec3 position, normal;
};

// It is moved and scaled to fit the unit sphere.
struct model {
	struct model_vertex *vertices;
	uint32_t *indices; // three for each triangle
	size_t vertex_count, index_count;
};

// Returns what is wrong at `line_number`, or NULL. Either way the model is to be freed.
const char *model_read(struct model *model, FILE *file, int *line_number);
// Ends the program if it fails.
struct model model_load(const char *path);
void model_free(struct model *model);

// Shows the unit sphere whole, turned by two angles in radians.
struct lit_uniforms model_view(float aspect, float yaw, float pitch);

#endif
