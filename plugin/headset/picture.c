#include "headset/picture.h"
#include "softgl/format.h"
#include <sys/mman.h>

// The smaller levels are made from this many rows at a time, while those are in the cache.
enum {
	STRIP_HEIGHT = 16
};

// An odd number of cache lines, so that a column of texels spreads over the cache's sets.
static int pitch_for(int width) {
	return (sgl_ceil_div(width + 2 * MIPMAP_BORDER, 64) | 1) * 64;
}

static size_t size_of(const struct mipmap *mipmap) {
	return (size_t)mipmap->pitch * CHANNELS * (mipmap->height + 2 * MIPMAP_BORDER);
}

bool picture_resize(struct picture *picture, int width, int height) {
	picture_finish(picture);
	if (sgl_max(width, height) > MAX_PICTURE_SIDE) {
		return false;
	}
	struct picture sized = {0};
	for (int i = 0; i < MIPMAP_COUNT; i++) {
		int across = sgl_ceil_div(width, 1 << i);
		sized.mipmaps[i] =
			(struct mipmap){NULL, pitch_for(across), across, sgl_ceil_div(height, 1 << i)};
		sized.sources[i].id = gpu_new_id();
		sized.size += size_of(&sized.mipmaps[i]);
	}
	sized.memory =
		mmap(NULL, sized.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (sized.memory == MAP_FAILED) {
		return false;
	}
	// Each row that a block reads would otherwise lie in another page.
	madvise(sized.memory, sized.size, MADV_HUGEPAGE);
	uint8_t *start = sized.memory;
	for (struct mipmap *mipmap = sized.mipmaps; mipmap < sized.mipmaps + MIPMAP_COUNT; mipmap++) {
		mipmap->texels = start + (CHANNELS * mipmap->pitch + 1) * MIPMAP_BORDER;
		start += size_of(mipmap);
	}
	*picture = sized;
	return true;
}

void picture_finish(struct picture *picture) {
	if (picture->memory) {
		munmap(picture->memory, picture->size);
	}
	*picture = (struct picture){0};
}

struct gpu_texture picture_gpu_texture(const struct picture *picture, int level) {
	const struct mipmap *mipmap = &picture->mipmaps[level];
	struct sgl_image image = {mipmap_at(mipmap, 0, -MIPMAP_BORDER, -MIPMAP_BORDER),
		mipmap->pitch * CHANNELS, mipmap->pitch * CHANNELS / 4, mipmap->height + 2 * MIPMAP_BORDER,
		SGL_ARGB8888};
	return (struct gpu_texture){.source = picture->sources[level],
		.image = image,
		.needed = {0, 0, image.width, image.height}};
}

void picture_update(struct picture *picture, const struct headset_shaders *shaders,
	const struct sgl_image *image, struct sgl_box box) {
	const struct mipmap *mipmaps = picture->mipmaps;
	box = sgl_box_intersect(box, picture_box(picture));
	if (sgl_box_empty(box)) {
		return;
	}
	for (int i = 0; i < MIPMAP_COUNT; i++) {
		gpu_source_change(&picture->sources[i],
			(struct sgl_box){0, MIPMAP_BORDER + (box.y1 >> i), mipmaps[i].pitch * CHANNELS / 4,
				MIPMAP_BORDER + sgl_ceil_div(box.y2, 1 << i)});
	}
	struct sgl_image planes[CHANNELS][MIPMAP_COUNT];
	for (int i = 0; i < CHANNELS * MIPMAP_COUNT; i++) {
		planes[i % CHANNELS][i / CHANNELS] = mipmap_plane(&mipmaps[i / CHANNELS], i % CHANNELS);
	}
	for (struct sgl_box strip = box; strip.y1 < box.y2; strip.y1 = strip.y2) {
		strip.y2 = sgl_min((strip.y1 / STRIP_HEIGHT + 1) * STRIP_HEIGHT, box.y2);
		for (int y = strip.y1; y < strip.y2; y++) {
			shaders->split(mipmap_at(mipmaps, 0, box.x1, y), mipmaps->pitch,
				sgl_image_at(image, box.x1, y), sgl_box_width(box));
		}
		for (int channel = 0; channel < CHANNELS; channel++) {
			shaders->build_mipmaps(planes[channel], MIPMAP_COUNT, true, strip);
		}
	}
}
