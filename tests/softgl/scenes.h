// Random scenes, one kind for each feature. A seed makes the same calls on either library.
#ifndef TESTS_SOFTGL_SCENES_H
#define TESTS_SOFTGL_SCENES_H

#include "softgl/api.h"
#include "support/expect.h"
#include "support/random.h"

struct take {
	struct api *gl;
	struct random random;
	int seed, samples;
	float jitter[4];
	GLuint program;
};

struct test_vertex {
	vec4 position, color, place;
};

struct scene_kind {
	const char *name;
	void (*draw)(struct take *take);
	int samples;
};

// Each ends with a NULL name.
extern const struct scene_kind shape_scenes[], texture_scenes[];

#define PICK(take, ...) \
	((const GLenum[]){ \
		__VA_ARGS__})[random_int(&(take)->random, 0, LENGTH(((const GLenum[]){__VA_ARGS__})) - 1)]

static inline int any_int(struct take *take, int low, int high) {
	return random_int(&take->random, low, high);
}

static inline float any_real(struct take *take, double low, double high) {
	return (float)random_real(&take->random, low, high);
}

void take_use(struct take *take, enum program_id id);
// In perspective, with x / w, y / w and z / w up to `reach`. Also points the attributes at them.
void take_vertices(struct take *take, struct test_vertex *vertices, int count, float reach);
void take_triangles(struct take *take, int count, float reach);
void take_clear(struct take *take);

#endif
