// Images between guard pages, so that a stray access is a crash.
#ifndef TESTS_SUPPORT_IMAGE_H
#define TESTS_SUPPORT_IMAGE_H

#include "softgl/format.h"
#include "support/random.h"

struct test_image {
	struct sgl_image image;
	uint8_t *mapping; // from the first guard page
	size_t mapping_size;
};

struct image_shape {
	int width, height;
	enum sgl_format format;
	int padding; // bytes after each row but the last
	bool at_end; // touches the guard page after it, not the one before
};

struct test_image image_create(struct image_shape shape);
struct test_image image_clone(const struct test_image *original);
void image_destroy(struct test_image *image);

// The bytes from the first pixel to the last.
size_t image_size(const struct sgl_image *image);
uint32_t image_word(const struct sgl_image *image, int x, int y);
void image_set_word(const struct sgl_image *image, int x, int y, uint32_t word);
// Channels from 0 to 1, in the order of softgl/format.h.
void image_read(const struct sgl_image *image, int x, int y, double color[4]);

void image_fill(const struct sgl_image *image, uint32_t word);
// Random bytes, padding included: so also colours that are brighter than their alpha.
void image_fill_junk(const struct sgl_image *image, struct random *random);

#endif
