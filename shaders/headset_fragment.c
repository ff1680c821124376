// A pixel is the mean of the texels under it: a box as wide as the pixel, and at least one texel.
// At 1:1 that is bilinear filtering. On a shrunken screen it is sharper than blending two mipmaps,
// and still misses no texel.
//
// A lane holds a position as two 16-bit numbers, u and above it v, counted from the block's corner.
#include "shaders/headset.h"
#include "softgl/simd.h"
#include <math.h>

enum {
	FRACTION_BITS = 9,
	MAX_EXTENT = 96, // texels across a block
	MAX_ROWS = 15,
	BLOCKS_AHEAD = 4, // to prefetch for
	COLUMN_BITS = 6, // of the weights
	ROW_BITS = 12,
};

// Colours that the lens parts by fewer texels are filtered together.
static const float unparted = 0.1F;

struct filter {
	const struct mipmap *mipmap;
	float scale; // from the screen's texels to the mipmap's
	float width, height; // of the box
	int rows; // that four neighbouring pixels read
	ptrdiff_t ahead; // from a texel to the one that a later block will read
};

// A block's corners in reading order.
struct quad {
	float u[4], v[4];
};

// One colour's walk down a block.
struct walk {
	const uint8_t *origin;
	vu16 position, step;
};

SGL_INLINE float least(float a, float b) {
	return a < b ? a : b;
}

SGL_INLINE float most(float a, float b) {
	return a > b ? a : b;
}

SGL_INLINE struct quad quad_of(const struct block *block, int channel) {
	struct quad quad;
	for (int i = 0; i < 4; i++) {
		quad.u[i] = block->rows[i / 2].x[channel][block->column + i % 2];
		quad.v[i] = block->rows[i / 2].y[channel][block->column + i % 2];
	}
	return quad;
}

SGL_INLINE float texels_per_pixel(const float at[4]) {
	float across = at[1] - at[0] + at[3] - at[2], down = at[2] - at[0] + at[3] - at[1];
	return sqrtf(across * across + down * down) / (2 * BLOCK);
}

SGL_INLINE bool choose_filter(
	struct filter *filter, const struct mipmap *mipmaps, const struct quad *quad, float widest) {
	float width = texels_per_pixel(quad->u), height = texels_per_pixel(quad->v), scale = 1;
	int level = 0;
	for (; !(most(width, height) * scale <= widest); scale /= 2) {
		if (++level == MIPMAP_COUNT) {
			return false;
		}
	}
	*filter = (struct filter){
		mipmaps + level, scale, most(width * scale, 1), most(height * scale, 1), 0, 0};
	float slope = most(fabsf(quad->v[1] - quad->v[0]), fabsf(quad->v[3] - quad->v[2])) / BLOCK;
	// The last row also takes the weight of a sliver beyond it.
	filter->rows = (int)least(1.94F + 3 * slope * scale + filter->height, MAX_ROWS);
	float lead = BLOCKS_AHEAD * scale;
	filter->ahead = (ptrdiff_t)((quad->u[1] - quad->u[0]) * lead) +
		(ptrdiff_t)((quad->v[1] - quad->v[0]) * lead) * CHANNELS * filter->mipmap->pitch;
	return true;
}

SGL_INLINE bool are_parted(const struct quad *blue, const struct quad *red, float scale) {
	float parting = 0;
	for (int i = 0; i < 4; i++) {
		parting = most(parting, most(fabsf(blue->u[i] - red->u[i]), fabsf(blue->v[i] - red->v[i])));
	}
	return parting * scale > 2 * unparted;
}

// Finds the first texel that the boxes reach along an axis. Fails if they pass the border.
SGL_INLINE bool find_origin(int *origin, const float at[4], float scale, float box, int size) {
	float low = least(least(at[0], at[1]), least(at[2], at[3])) * scale - box / 2;
	float high = most(most(at[0], at[1]), most(at[2], at[3])) * scale;
	// A row is read 16 bytes at a time, and rounding may stray by a fraction of a texel.
	if (!(high - low < MAX_EXTENT && low > 2 - MIPMAP_BORDER &&
			high < (float)(size + MIPMAP_BORDER - 20))) {
		return false;
	}
	*origin = (int)(low + MIPMAP_BORDER) - MIPMAP_BORDER - 1;
	return true;
}

struct axis {
	vu32 position, step;
};

SGL_INLINE struct axis walk_axis(const float at[4], float scale, float start, vf32 across) {
	vf32 top = at[0] + (at[1] - at[0]) * across, bottom = at[2] + (at[3] - at[2]) * across;
	// The step may be negative, which v_round() does not take.
	return (struct axis){v_round((top * scale - start) * (1 << FRACTION_BITS)),
		v_round((bottom - top) * (scale * (1 << FRACTION_BITS) / BLOCK) + 0x10000) & 0xffff};
}

SGL_INLINE struct walk start_walk(const struct filter *filter, const struct quad *quad, int channel,
	const int origin[2], int x, int y) {
	vf32 across = v_to_float(v_lane_numbers() + x) / BLOCK;
	// Half a step of the weights further on, since they are rounded down.
	float left = (float)origin[0] + filter->width * (0.5F - 0.5F / (1 << COLUMN_BITS));
	struct axis u = walk_axis(quad->u, filter->scale, left, across);
	struct axis v =
		walk_axis(quad->v, filter->scale, (float)origin[1] + filter->height / 2, across);
	vu16 step = (vu16)(u.step | v.step << 16);
	return (struct walk){mipmap_at(filter->mipmap, channel, origin[0], origin[1]),
		(vu16)(u.position | v.position << 16) + step * (uint16_t)y, step};
}

SGL_INLINE vu16 least_of_four(vu16 values) {
#define LANE_NEIGHBOUR(i) ((i) ^ 1)
#define LANE_NEXT_PAIR(i) ((i) ^ 2)
	values = v_min16(values,
		(vu16)__builtin_shufflevector((vu32)values, (vu32)values, EACH_LANE(LANE_NEIGHBOUR)));
	return v_min16(values,
		(vu16)__builtin_shufflevector((vu32)values, (vu32)values, EACH_LANE(LANE_NEXT_PAIR)));
}

// The lowest byte of each lane, four times.
SGL_INLINE vu32 spread_byte(vu16 value) {
#if HAS_FAST_PICK
#define LANE_FIRST_BYTE(i) 4 * (i), 4 * (i), 4 * (i), 4 * (i)
	return (vu32)__builtin_shufflevector((vu8)value, (vu8)value, EACH_LANE(LANE_FIRST_BYTE));
#else
	return ((vu32)value & 0xff) * 0x01010101;
#endif
}

// A texel's weight is the share of the box that lies beyond its start, less that beyond its end.
struct weights {
	vu16 per_texel; // shares across and down
	vu32 column_ends; // a byte for each of four texels
	vu16 row_share;
	vu16 to_offset;
	ptrdiff_t pitch, ahead;
};

SGL_INLINE struct weights weights_of(const struct filter *filter) {
	float across = (1 << COLUMN_BITS) / filter->width, down = (1 << ROW_BITS) / filter->height;
	uint32_t ends = 0xff000000;
	for (int i = 0; i < 3; i++) {
		ends |= (uint32_t)(across * (float)(i + 1)) << 8 * i;
	}
	return (struct weights){
		(vu16)v_splat((uint32_t)across | (uint32_t)(down * 15.9999F) << 16),
		v_splat(ends),
		v_splat16((uint16_t)down),
		(vu16)v_splat(1 | CHANNELS * filter->mipmap->pitch << 16),
		filter->mipmap->pitch,
		filter->ahead,
	};
}

// Filters `count` colours at the walk's position, and returns them from the lowest byte up.
SGL_INLINE vu32 filter_texels(
	const struct walk *walk, const struct weights *weights, int rows, int count) {
	vu16 texel = walk->position >> FRACTION_BITS, first = least_of_four(texel);
	uint32_t starts[LANES];
	v_store(starts, v_dot16(first, weights->to_offset));
	// Reloading the offsets is cheaper than extracting them, which the compiler would do.
	__asm__("" : "+m"(starts));
	vu16 near = walk->position - (first << FRACTION_BITS);
	vu32 picks = spread_byte(texel - first) + 0x03020100;

	// How far into its first texel the box begins, and how far below the first row.
	vu16 passed = v_mulhi(near * (vu16)v_splat(1 << 7 | 1 << 3 << 16), weights->per_texel);
	vu32 beyond = v_subtract_saturated8(v_splat(0x01010101 << COLUMN_BITS),
		v_subtract_saturated8(weights->column_ends, spread_byte(passed)));
	vu32 columns = (beyond << 8 | 1 << COLUMN_BITS) - beyond;
	vu16 below = v_spread_high((vu32)passed), remaining = v_splat16(1 << ROW_BITS), row_end = {0};

	vu32 sums[CHANNELS] = {0};
#pragma GCC unroll 4
	for (int row = 0; row < rows; row++) {
		row_end += weights->row_share;
		vu16 rest = row + 1 == rows
			? (vu16){0}
			: v_subtract_saturated(v_splat16(1 << ROW_BITS), v_subtract_saturated(row_end, below));
#pragma GCC unroll 3
		for (int i = 0; i < count; i++) {
			const uint8_t *texels = walk->origin + (row * CHANNELS + i) * weights->pitch;
			if (row > 0 && row < 4) {
				__builtin_prefetch(texels + starts[0] + weights->ahead);
			}
			sums[i] +=
				v_dot16(v_dot8(v_gather_near(texels, starts, picks), columns), remaining - rest);
		}
		remaining = rest;
	}
	vu32 colors = {0};
#pragma GCC unroll 3
	for (int i = 0; i < count; i++) {
		colors |= (sums[i] + (1 << (COLUMN_BITS + ROW_BITS - 1))) >> (COLUMN_BITS + ROW_BITS)
				<< 8 * i;
	}
	return colors;
}

// Shades `count` colours from `channel` on, in one column of vectors.
SGL_INLINE void shade_column(const struct block *block, int x, struct walk walk,
	const struct weights *weights, int rows, int channel, int count) {
	const struct block local = *block;
	uint32_t *pixels = local.pixels + (ptrdiff_t)local.first_row * local.stride + x;
	for (int y = local.first_row; y < local.end_row; y++, pixels += local.stride) {
		vu32 colors = filter_texels(&walk, weights, rows, count) << 8 * channel;
		if (local.over) {
			vu32 under = v_load(pixels);
			colors = under + v_subtract_saturated8(colors, under);
		} else if (channel > 0) {
			colors |= v_load(pixels);
		}
		v_store(pixels, colors);
		walk.position += walk.step;
	}
}

SGL_INLINE bool shade_channels(
	const struct block *block, const struct filter *filter, const struct quad *quads, int count) {
	int walks = CHANNELS / count, origins[CHANNELS][2];
	for (int i = 0; i < walks; i++) {
		const struct mipmap *mipmap = filter->mipmap;
		if (!find_origin(&origins[i][0], quads[i].u, filter->scale, filter->width, mipmap->width) ||
			!find_origin(
				&origins[i][1], quads[i].v, filter->scale, filter->height, mipmap->height)) {
			return false;
		}
	}
	const struct weights weights = weights_of(filter);
	for (int i = 0; i < walks; i++) {
		for (int x = 0; x < BLOCK; x += LANES) {
			struct walk walk = start_walk(filter, &quads[i], i, origins[i], x, block->first_row);
			switch (filter->rows) {
			case 2:
				shade_column(block, x, walk, &weights, 2, i, count);
				break;
			case 3:
				shade_column(block, x, walk, &weights, 3, i, count);
				break;
			case 4:
				shade_column(block, x, walk, &weights, 4, i, count);
				break;
			default:
				shade_column(block, x, walk, &weights, filter->rows, i, count);
			}
		}
	}
	return true;
}

bool SGL_AT_LEVEL(headset_fragments)(const struct mipmap *mipmaps, const struct block *block) {
	const struct quad quads[CHANNELS] = {
		quad_of(block, SGL_BLUE), quad_of(block, SGL_GREEN), quad_of(block, SGL_RED)};
	struct filter filter;
	if (!choose_filter(&filter, mipmaps, &quads[SGL_GREEN], block->widest)) {
		return false;
	}
	return are_parted(&quads[SGL_BLUE], &quads[SGL_RED], filter.scale)
		? shade_channels(block, &filter, quads, 1)
		: shade_channels(block, &filter, &quads[SGL_GREEN], CHANNELS);
}
