#include "softgl/tri/tiled.h"
#include <stdlib.h>
#include <sys/mman.h>

void sgl_prefer_huge_pages(void *memory, size_t size) {
	const size_t huge = 2 << 20;
	size_t skipped = -(uintptr_t)memory % huge;
	if (memory && size >= skipped + huge) {
		madvise((char *)memory + skipped, (size - skipped) / huge * huge, MADV_HUGEPAGE);
	}
}

bool sgl_tiled_resize(struct sgl_tiled *tiled, enum sgl_plane plane, int tiles, int samples) {
	if (tiled->tile_count == tiles && tiled->sample_count == samples) {
		return true;
	}
	size_t size = (size_t)tiles * samples * SGL_TILE_AREA * sizeof(uint32_t);
	struct sgl_tiled resized = {
		aligned_alloc(64, size), calloc(tiles, sizeof(*tiled->tiles)), tiles, samples};
	sgl_prefer_huge_pages(resized.samples, size);
	if (resized.samples == NULL || resized.tiles == NULL) {
		sgl_tiled_finish(&resized);
		return false;
	}
	sgl_tiled_finish(tiled);
	*tiled = resized;
	sgl_tiled_reset(tiled, plane);
	return true;
}

void sgl_tiled_reset(struct sgl_tiled *tiled, enum sgl_plane plane) {
	static const struct sgl_tile_contents initial[SGL_PLANES] = {
		[SGL_COLOR] = {SGL_IN_IMAGE, 0},
		[SGL_DEPTH] = {SGL_CLEARED, 0x3f800000},
		[SGL_STENCIL] = {SGL_CLEARED, 0},
	};
	for (int i = 0; i < tiled->tile_count; i++) {
		tiled->tiles[i] = initial[plane];
	}
}

void sgl_tiled_finish(struct sgl_tiled *tiled) {
	free(tiled->samples);
	free(tiled->tiles);
	*tiled = (struct sgl_tiled){0};
}
