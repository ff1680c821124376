// The textures and meshes that stay on a GPU between frames. All of it runs on the GPU's thread.
#ifndef BALANCE_GPU_RESIDENTS_H
#define BALANCE_GPU_RESIDENTS_H

#include "balance/gpu/command_buffer.h"
#include "balance/gpu/device.h"
#include "balance/gpu/loan.h"
#include "shaders/quad.h"
#include "softgl/array.h"

// Starts zeroed, but for the first two.
struct residents {
	const struct device *device;
	struct sgl_gl *copier; // converts between formats
	struct sgl_array entries; // struct resident
	GLuint staging; // a pixel buffer that uploads go round in
	size_t staging_used;
	int64_t now; // the caller sets it for each frame
};

// These bind it, to the active texture unit or as the array buffer, and bring it up to date. They
// fail if the loan ends or memory runs out; what they have uploaded stays.
bool residents_bind_texture(
	struct residents *residents, const struct gpu_texture *texture, struct loan *loan);
bool residents_bind_mesh(
	struct residents *residents, const struct gpu_draw *draw, struct loan *loan);

// Drops those that were last used before then.
void residents_evict(struct residents *residents, int64_t before);
void residents_finish(struct residents *residents);

// Makes a bound texture with the sampling that programs are promised. No size gives it no storage.
GLuint texture_create(int width, int height);

#endif
