// Draws an upright rectangle with the surface or the solid program.
#ifndef SHADERS_QUAD_H
#define SHADERS_QUAD_H

#include "shaders/shaders.h"

struct quad {
	int x, y, width, height;
	float color[4]; // red, green, blue and alpha; for a texture, just its opacity
	enum sgl_blend blend;
	bool full_rate;

	double u, v, u_length, v_length; // in texels
	int transform; // numbered as in wl_output.transform
	enum sgl_filter filter;
};

// The pixels that it covers in a target of that size.
struct sgl_box quad_bounds(const struct quad *quad, int width, int height);
// The texels that drawing a box within those may read.
struct sgl_box quad_texels(
	const struct quad *quad, struct sgl_box box, const struct sgl_image *texture);
// `target` must be bound, and the scissor applies. `texture` is NULL for a plain colour.
void quad_draw(struct sgl_context *gl, const struct shaders *shaders, const struct quad *quad,
	const struct sgl_image *texture, const struct sgl_image *target);

#endif
