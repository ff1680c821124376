// A word for each sample, stored tile by tile so that the pipeline works on it in place.
#ifndef SOFTGL_TRI_TILED_H
#define SOFTGL_TRI_TILED_H

#include "softgl/box.h"
#include <stddef.h>

enum {
	SGL_TILE = 64, // pixels on a side
	SGL_TILE_AREA = SGL_TILE * SGL_TILE,
};

enum sgl_plane {
	SGL_COLOR,
	SGL_DEPTH, // floats from 0 to 1, which compare as their bits do
	SGL_STENCIL,
	SGL_PLANES,
};

// Clearing a tile only notes the value.
struct sgl_tile_contents {
	enum {
		SGL_IN_IMAGE, // for colour alone
		SGL_CLEARED,
		SGL_IN_SAMPLES
	} place;
	uint32_t value;
};

struct sgl_tiled {
	uint32_t *samples;
	struct sgl_tile_contents *tiles;
	int tile_count, sample_count;
};

static inline int sgl_tile_count(int width, int height) {
	return sgl_ceil_div(width, SGL_TILE) * sgl_ceil_div(height, SGL_TILE);
}

// For large pictures that have not been touched yet. Tiles and texels lie on many pages.
void sgl_prefer_huge_pages(void *memory, size_t size);

// Keeps the contents if the size is the same. Returns false if memory runs out.
bool sgl_tiled_resize(struct sgl_tiled *tiled, enum sgl_plane plane, int tiles, int samples);
// Makes the contents what they are at first: the image's colours, the far plane, and stencil 0.
void sgl_tiled_reset(struct sgl_tiled *tiled, enum sgl_plane plane);
void sgl_tiled_finish(struct sgl_tiled *tiled);

#endif
