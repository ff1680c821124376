#include "headset/view.h"
#include "softgl/format.h"
#include <string.h>

struct shading {
	const struct eye *eye;
	const struct view_part *part;
	struct view_memory *memory;
	struct sgl_box blocks;
	uint32_t *pixels; // at the first block's corner
	int stride;
};

// The part of row y that the lens shows.
static struct sgl_box lit_row(const struct view_part *part, int y) {
	struct span lit = part->mesh->lit[y - part->mesh->pixels.y1];
	int x1 = sgl_clamp(lit.x1, part->box.x1, part->box.x2);
	return (struct sgl_box){x1, y, sgl_clamp(lit.x2, x1, part->box.x2), y + 1};
}

// Marks where the row's bit begins and ends. Adding up along the blocks then fills it in.
static int want(const struct shading *shading, struct sgl_box row, int *first_free) {
	if (sgl_box_empty(row)) {
		return 0;
	}
	struct sgl_box blocks = blocks_around(row);
	uint32_t *wanted = shading->memory->wanted[blocks.y1 - shading->blocks.y1];
	uint32_t bit = 1U << (row.y1 - blocks.y1 * BLOCK);
	wanted[sgl_max(blocks.x1 - shading->blocks.x1, *first_free)] += bit;
	*first_free = blocks.x2 - shading->blocks.x1;
	wanted[*first_free] -= bit;
	return sgl_box_width(row);
}

// Returns how many pixels pass.
static int64_t apply_stencil(const struct shading *shading) {
	const struct view_part *part = shading->part;
	struct view_memory *memory = shading->memory;
	int rows = sgl_box_height(shading->blocks);
	memset(memory->wanted, 0, rows * sizeof(*memory->wanted));
	memset(memory->drawn, 0, rows * sizeof(*memory->drawn));
	int64_t count = 0;
	for (int y = part->box.y1; y < part->box.y2; y++) {
		struct sgl_box row = lit_row(part, y);
		if (part->inside.radius > 0) {
			row = disc_touched(&part->inside, part->inside.radius, row);
		}
		struct sgl_box hole = disc_inside(&part->outside, part->outside.radius, row);
		int first_free = 0;
		if (!sgl_box_empty(hole)) {
			count += want(shading, (struct sgl_box){row.x1, y, hole.x1, y + 1}, &first_free);
			row.x1 = hole.x2;
		}
		count += want(shading, row, &first_free);
	}
	for (int row = 0; row < rows; row++) {
		for (int column = 1; column < sgl_box_width(shading->blocks); column++) {
			memory->wanted[row][column] += memory->wanted[row][column - 1];
		}
	}
	return count;
}

static struct block block_at(const struct shading *shading, int column, int row) {
	uint32_t wanted = shading->memory->wanted[row][column];
	return (struct block){
		.first_row = __builtin_ctz(wanted),
		.end_row = 32 - __builtin_clz(wanted),
		.widest = mesh_widest(shading->part->mesh),
		.pixels = shading->pixels + (row * shading->stride + column) * BLOCK,
		.stride = shading->stride,
		.over = shading->memory->drawn[row][column],
	};
}

// Projects a row of the corners of `blocks`.
static void project_row(const struct shading *shading, const struct sight *sight,
	struct sgl_box blocks, int row, struct corners *texels) {
	for (int channel = 0; channel < CHANNELS; channel++) {
		texels->x[channel] = shading->memory->texels[row][channel];
		texels->y[channel] = shading->memory->texels[row][CHANNELS + channel];
	}
	struct corners rays = mesh_rays(shading->part->mesh, blocks.x1, blocks.y1 + row);
	shading->eye->shaders.vertex(
		&sight->line, &rays, sgl_box_width(blocks) + 1, texels, shading->memory->outcodes[row]);
}

static void shade_screen(const struct shading *shading, const struct sight *sight) {
	struct view_memory *memory = shading->memory;
	struct sgl_box blocks = sgl_box_intersect(
		shading->blocks, blocks_around(mesh_box(shading->part->mesh, sight->extents)));
	if (sgl_box_empty(blocks)) {
		return;
	}
	struct corners texels[PART_ROWS + 1];
	project_row(shading, sight, blocks, 0, texels);
	for (int j = 0; j < sgl_box_height(blocks); j++) {
		project_row(shading, sight, blocks, j + 1, texels + j + 1);
		const uint32_t *above = memory->outcodes[j], *below = memory->outcodes[j + 1];
		for (int i = 0; i < sgl_box_width(blocks); i++) {
			int column = blocks.x1 - shading->blocks.x1 + i,
				row = blocks.y1 - shading->blocks.y1 + j;
			if (above[i] & above[i + 1] & below[i] & below[i + 1] || !memory->wanted[row][column] ||
				(above[i] | above[i + 1] | below[i] | below[i + 1]) & MISSES) {
				continue;
			}
			struct block block = block_at(shading, column, row);
			block.rows = texels + j;
			block.column = i;
			memory->drawn[row][column] |=
				shading->eye->shaders.fragment(sight->picture->mipmaps, &block);
		}
	}
}

static void clear_empty_blocks(const struct shading *shading) {
	for (int row = 0; row < sgl_box_height(shading->blocks); row++) {
		for (int column = 0; column < sgl_box_width(shading->blocks); column++) {
			if (shading->memory->wanted[row][column] && !shading->memory->drawn[row][column]) {
				struct block block = block_at(shading, column, row);
				for (int y = block.first_row; y < block.end_row; y++) {
					memset(block.pixels + y * block.stride, 0, BLOCK * sizeof(*block.pixels));
				}
			}
		}
	}
}

static void clear_unlit(const struct view_part *part, const struct sgl_image *image) {
	for (int y = 0; y < image->height; y++) {
		struct sgl_box lit = lit_row(part, part->box.y1 + y);
		uint32_t *row = (uint32_t *)sgl_image_at(image, 0, y);
		memset(row, 0, (lit.x1 - part->box.x1) * sizeof(*row));
		memset(row + lit.x2 - part->box.x1, 0, (part->box.x2 - lit.x2) * sizeof(*row));
	}
}

struct sgl_image view_shade(const struct eye *eye, const struct view_part *part,
	struct view_memory *memory, struct view_pixels *pixels, int64_t *fragments) {
	struct sgl_box box = part->box, blocks = blocks_around(box);
	// An odd number of cache lines spreads a block's rows over the cache's sets.
	int stride = (sgl_box_width(blocks) | 1) * BLOCK;
	const struct shading shading = {eye, part, memory, blocks, pixels->data, stride};
	int64_t count = apply_stencil(&shading);
	for (int i = 0; i < eye->sight_count && count > 0; i++) {
		shade_screen(&shading, &eye->sights[i]);
	}
	clear_empty_blocks(&shading);
	struct sgl_image image = {
		pixels->data + (box.y1 - blocks.y1 * BLOCK) * stride + box.x1 - blocks.x1 * BLOCK,
		stride * 4, sgl_box_width(box), sgl_box_height(box), SGL_XRGB8888};
	clear_unlit(part, &image);
	*fragments += count;
	return image;
}
