// The headset's copy of what a screen shows, with its mipmaps.
#ifndef HEADSET_PICTURE_H
#define HEADSET_PICTURE_H

#include "balance/gpu/command_buffer.h"
#include "shaders/headset.h"

enum {
	MAX_PICTURE_SIDE = 8192
};

// Starts zeroed.
struct picture {
	struct mipmap mipmaps[MIPMAP_COUNT];
	struct gpu_source sources[MIPMAP_COUNT];
	void *memory;
	size_t size;
};

// Makes it black. Fails if memory runs out, or past MAX_PICTURE_SIDE.
bool picture_resize(struct picture *picture, int width, int height);
void picture_finish(struct picture *picture);
// Takes a box from a native image of the picture's size.
void picture_update(struct picture *picture, const struct headset_shaders *shaders,
	const struct sgl_image *image, struct sgl_box box);

// A mipmap's memory with its borders, as if each four bytes were a pixel.
struct gpu_texture picture_gpu_texture(const struct picture *picture, int level);

static inline struct sgl_box picture_box(const struct picture *picture) {
	return (struct sgl_box){0, 0, picture->mipmaps[0].width, picture->mipmaps[0].height};
}

#endif
