#include "support/image.h"
#include "support/expect.h"
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

size_t image_size(const struct sgl_image *image) {
	return sgl_image_at(image, image->width, image->height - 1) - (uint8_t *)image->data;
}

struct test_image image_create(struct image_shape shape) {
	size_t page = sysconf(_SC_PAGESIZE),
		   row = (size_t)shape.width * sgl_layouts[shape.format].bytes;
	size_t size = (row + shape.padding) * shape.height - shape.padding;
	size_t inside = (size + page - 1) / page * page;
	uint8_t *mapping = mmap(NULL, inside + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	expect(mapping != MAP_FAILED && mprotect(mapping + page, inside, PROT_READ | PROT_WRITE) == 0);
	uint8_t *data = mapping + page + (shape.at_end ? inside - size : 0);
	return (struct test_image){{data, row + shape.padding, shape.width, shape.height, shape.format},
		mapping, inside + 2 * page};
}

struct test_image image_clone(const struct test_image *original) {
	const struct sgl_image *image = &original->image;
	struct test_image clone = image_create((struct image_shape){image->width, image->height,
		image->format, image->stride - image->width * sgl_layouts[image->format].bytes,
		(uint8_t *)image->data != original->mapping + sysconf(_SC_PAGESIZE)});
	memcpy(clone.image.data, image->data, image_size(image));
	return clone;
}

void image_destroy(struct test_image *image) {
	munmap(image->mapping, image->mapping_size);
}

uint32_t image_word(const struct sgl_image *image, int x, int y) {
	const uint8_t *bytes = sgl_image_at(image, x, y);
	uint32_t word = 0;
	for (int i = 0; i < sgl_layouts[image->format].bytes; i++) {
		word |= (uint32_t)bytes[i] << 8 * i;
	}
	return word;
}

void image_set_word(const struct sgl_image *image, int x, int y, uint32_t word) {
	memcpy(sgl_image_at(image, x, y), &word, sgl_layouts[image->format].bytes);
}

void image_read(const struct sgl_image *image, int x, int y, double color[4]) {
	const struct sgl_layout *layout = &sgl_layouts[image->format];
	uint32_t word = image_word(image, x, y);
	color[SGL_ALPHA] = 1;
	for (int i = 0; i < (layout->has_alpha ? 4 : 3); i++) {
		uint32_t max = (1U << layout->channels[i].bits) - 1;
		color[i] = (double)(word >> layout->channels[i].shift & max) / max;
	}
}

void image_fill(const struct sgl_image *image, uint32_t word) {
	for (int y = 0; y < image->height; y++) {
		for (int x = 0; x < image->width; x++) {
			image_set_word(image, x, y, word);
		}
	}
}

void image_fill_junk(const struct sgl_image *image, struct random *random) {
	for (size_t i = 0, size = image_size(image); i < size; i += 4) {
		uint32_t word = random_word(random);
		memcpy((uint8_t *)image->data + i, &word, size - i < 4 ? size - i : 4);
	}
}
