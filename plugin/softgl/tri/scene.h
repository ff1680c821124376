// Recorded draws, and what they are drawn to. The pipeline runs them in three passes, each on all
// cores: it shades the vertices, bins the triangles, and draws the tiles.
#ifndef SOFTGL_TRI_SCENE_H
#define SOFTGL_TRI_SCENE_H

#include "softgl/array.h"
#include "softgl/foveation.h"
#include "softgl/level.h"
#include "softgl/program.h"
#include "softgl/tri/mipmap.h"
#include "softgl/tri/tiled.h"
#include "softgl/triangle.h"
#include <GLES2/gl2.h>

enum {
	SGL_MAX_SIDE = 8192, // of a texture or a renderbuffer
	SGL_MAX_VIEWS = 4,
	SGL_SAMPLES = 4,
	SGL_MAX_POINT_SIZE = 1024,
	SGL_MAX_LINE_WIDTH = 255,
	SGL_MAX_DRAW_COUNT = 1 << 26, // of vertices or indices
};

struct sgl_stencil {
	GLenum function, fail, depth_fail, pass;
	uint8_t reference, read_mask, write_mask;
};

struct sgl_blending {
	GLenum equations[2], sources[2], destinations[2]; // for colour, and for alpha
	uint32_t color;
};

// What holds for a run of draws. A test that is off is one that always passes.
struct sgl_draw_state {
	struct sgl_program program;
	const struct sgl_mipmap *textures[SGL_TEXTURE_UNITS][SGL_TEXTURE_KINDS];
	struct sgl_viewport viewport;
	struct sgl_box box; // within the target, the viewport and the scissor
	bool front_is_clockwise, culls_front, culls_back;
	float line_width, offset_factor, offset_units;
	float reduced_scale; // of points, in a reduced image; otherwise 0

	GLenum depth_function;
	bool writes_depth, tests_stencil;
	struct sgl_stencil stencils[2]; // for back faces, and for front faces
	unsigned sample_mask;
	bool alpha_to_coverage;

	bool blends;
	struct sgl_blending blending;
	uint32_t color_mask;
	bool needs_derivatives;
};

struct sgl_source {
	const uint8_t *data;
	int stride; // in bytes
	uint16_t type;
	uint8_t size;
	bool normalized;
};

// Each value is written where its mask has bits.
struct sgl_clear {
	struct sgl_box box;
	uint32_t values[SGL_PLANES], masks[SGL_PLANES];
};

static inline bool sgl_clear_has_effect(const struct sgl_clear *clear) {
	return clear->masks[SGL_COLOR] || clear->masks[SGL_DEPTH] || clear->masks[SGL_STENCIL];
}

struct sgl_draw {
	struct sgl_clear *clear; // if set, nothing else is
	const struct sgl_draw_state *state;
	const float *uniforms;
	const struct sgl_source *sources; // SGL_MAX_ATTRIBUTES
	GLenum mode;
	int first_vertex, vertex_count;
	int index_size, index_count;
	uint32_t lowest_index;
	const uint8_t *indices; // NULL for the vertices in order

	// Set by sgl_scene_add().
	uint8_t *vertices;
	int vertex_size;
	int ends[2]; // how many vertices and how many primitives the scene has, up to and with this
};

// Row 0 is at the bottom. Any of the planes may be missing.
struct sgl_surface {
	int width, height, samples, view_count;
	struct sgl_image colors[SGL_MAX_VIEWS];
	struct sgl_tiled *planes[SGL_PLANES]; // the one for colour keeps samples between runs
	int first_layers[SGL_PLANES];
	// Unless it is NULL, pixels outside its box and its discs may be left undefined.
	const struct sgl_box_request *wanted;
};

struct sgl_scene {
	struct sgl_arena arena; // holds all that the draws point to
	struct sgl_arena vertices;
	struct sgl_array draws; // struct sgl_draw
	size_t bytes;
	struct sgl_pipeline *pipeline;
};

struct sgl_pool;

bool sgl_scene_init(struct sgl_scene *scene, enum sgl_level level, struct sgl_pool *pool);
void sgl_scene_finish(struct sgl_scene *scene);

// Memory that lasts until the scene has run; NULL if there is none.
static inline void *sgl_scene_take(struct sgl_scene *scene, size_t size) {
	scene->bytes += size;
	// Other cores have read these lines, and taking them back is slow.
	for (size_t i = 0; i < size && i < 256; i += 64) {
		__builtin_prefetch(scene->arena.free + 4096 + i, 1);
	}
	return sgl_arena_take(&scene->arena, size);
}

// Returns false if memory runs out.
bool sgl_scene_add(struct sgl_scene *scene, const struct sgl_draw *draw);
// Whether the scene should run before more is added.
bool sgl_scene_is_full(const struct sgl_scene *scene);
// Returns false if memory ran out, and the picture is incomplete.
bool sgl_scene_draw(const struct sgl_scene *scene, const struct sgl_surface *surface);
void sgl_scene_empty(struct sgl_scene *scene);
// Between images of the same size.
void sgl_scene_convert(
	const struct sgl_scene *scene, const struct sgl_image *to, const struct sgl_image *from);

static inline uint32_t sgl_index_at(const uint8_t *indices, int size, int position) {
	if (size == 1) {
		return indices[position];
	}
	uint16_t narrow;
	uint32_t wide;
	return size == 2 ? *(uint16_t *)memcpy(&narrow, indices + position * 2L, 2)
					 : *(uint32_t *)memcpy(&wide, indices + position * 4L, 4);
}

#endif
