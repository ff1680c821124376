// The textures and meshes that stay on a GPU between frames. All of it runs on the GPU's thread.
#ifndef BALANCE_GPU_TEXTURE_CACHE_H
#define BALANCE_GPU_TEXTURE_CACHE_H

#include "balance/gpu/command_buffer.h"
#include "balance/gpu/device.h"
#include "balance/gpu/frame_guard.h"
#include "shaders/quad.h"
#include "softgl/array.h"

// Starts zeroed, but for the first two.
struct texture_cache {
	const struct device *device;
	struct sgl_gl *copier; // converts between formats
	struct sgl_array entries; // struct cache_entry
	GLuint staging; // a pixel buffer that uploads go round in
	size_t staging_used;
	int64_t now; // the caller sets it for each frame
};

// These bind it, to the active texture unit or as the array buffer, and bring it up to date. They
// fail if the guard closes or memory runs out; what they have uploaded stays.
bool texture_cache_bind_texture(
	struct texture_cache *cache, const struct gpu_texture *texture, struct frame_guard *guard);
bool texture_cache_bind_mesh(
	struct texture_cache *cache, const struct gpu_draw *draw, struct frame_guard *guard);

// Drops those that were last used before then.
void texture_cache_evict(struct texture_cache *cache, int64_t before);
void texture_cache_finish(struct texture_cache *cache);

// Makes a bound texture with the sampling that programs are promised. No size gives it no storage.
GLuint texture_create(int width, int height);

#endif
