// One thread's memory for drawing a tile. A tile is made of blocks of one vector of pixels, and a
// block of 2×2 quads. A plane holds a vector for each sample of each block.
#ifndef SOFTGL_TRI_TILE_TILE_H
#define SOFTGL_TRI_TILE_TILE_H

#include "softgl/tri/pipeline.h"

enum {
	SGL_CACHED_INTERPOLATORS = 128,
	SGL_MAX_CLAIMS = 512,
};

// One vector of the span.
struct sgl_group {
	int block;
	bool front;
	uint64_t samples; // 16 bits for each: the lanes that it is written in
	float depth_dx, depth_dy; // for tests that follow the shader
};

struct sgl_cached_interpolator {
	alignas(64) const struct sgl_draw *draw;
	bool needs_derivatives;
	struct sgl_interpolator interpolator;
};

struct sgl_tile;
typedef void sgl_walker(struct sgl_tile *tile, const struct sgl_triangle *triangle, uint32_t id);

struct sgl_tile {
	const struct sgl_pipeline *pipeline;
	int x, y, sample_count;
	struct sgl_box box; // what is on the target, counted from (x, y)
	uint32_t *planes[SGL_PLANES];
	struct sgl_tile_contents *contents[SGL_PLANES], own_contents;
	float farthest; // no depth in the tile is greater
	const struct sgl_draw_state *state; // of the last triangle; NULL after a clear
	sgl_walker *walk;

	// The opaque triangle that shows at each sample and has yet to be shaded, or 0.
	alignas(64) uint32_t owners[SGL_TILE_AREA * SGL_SAMPLES];
	uint32_t owned[SGL_TILE / 2]; // for each row, a bit for each block with an owner
	uint32_t unwanted[SGL_TILE / 2]; // likewise, those that a surface with `wanted` does without
	bool has_owners;
	// The triangles that may be owners, unless they are too many, and how many draws they are of.
	uint32_t claims[SGL_MAX_CLAIMS];
	unsigned claim_count, claiming_draws;
	const struct sgl_draw *claiming_draw; // the last
	uint32_t cached_ids[SGL_CACHED_INTERPOLATORS];
	struct sgl_cached_interpolator interpolators[SGL_CACHED_INTERPOLATORS];

	// Fragments of one draw that wait for the shader.
	const struct sgl_draw *draw;
	int group_count;
	struct sgl_group groups[SGL_MAX_SPAN / 4];
	struct sgl_inputs inputs;
	alignas(64) uint32_t shaded[SGL_MAX_SPAN];
	int32_t discarded[SGL_MAX_SPAN];

	uint32_t colors[SGL_TILE_AREA * SGL_SAMPLES];
	uint32_t rows[SGL_TILE_AREA]; // on their way to or from the image
};

struct sgl_tile_kernels {
	sgl_tile_function *draw_tile; // its data is the pipeline
	void (*convert)(const struct sgl_image *to, const struct sgl_image *from, bool stream);
};

#endif
