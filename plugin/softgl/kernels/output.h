// The last stage of every kernel: blending and storing. Inlined, so that each kernel's colours
// go from registers to the target.
#ifndef SOFTGL_KERNELS_OUTPUT_H
#define SOFTGL_KERNELS_OUTPUT_H

#include "softgl/color.h"
#include "softgl/kernels/kernels.h"

// Up to LANES pixels of a row.
struct group {
	int x, count;
	bool blend;
	struct sgl_rows under; // the row
};

typedef vu32 group_shader(const void *state, struct group group);

SGL_INLINE vu32 blend_group(struct color color, struct group group) {
	vu32 under = v_load_part(group.under.data + group.x * 4, group.count) | group.under.alpha_fill;
	return color_to_pixels(color_over(color, color_from_pixels(under)));
}

// Both leave what lies under an opaque group unread: that may be a slow scan-out buffer.
SGL_INLINE vu32 output_pixels(vu32 pixels, struct group group) {
	if (!group.blend || v_all_opaque(pixels, group.count)) {
		return pixels;
	}
	return blend_group(color_from_pixels(pixels), group);
}

SGL_INLINE vu32 output_color(struct color color, struct group group) {
	if (!group.blend || color_all_opaque(color, group.count)) {
		return color_to_pixels(color);
	}
	return blend_group(color, group);
}

// What is done to texels on their way out.
struct fading {
	vu16 opacity;
	uint32_t alpha_fill;
	bool fades;
};

SGL_INLINE struct fading fading_of(uint16_t opacity, uint32_t alpha_fill) {
	return (struct fading){v_splat16(opacity), alpha_fill, opacity != UINT16_MAX};
}

SGL_INLINE vu32 output_faded(vu32 texels, const struct fading *fading, struct group group) {
	texels |= fading->alpha_fill;
	if (!fading->fades) {
		return output_pixels(texels, group);
	}
	struct color color = color_scale(color_from_pixels(texels), fading->opacity);
	return group.blend ? blend_group(color, group) : color_to_pixels(color);
}

SGL_INLINE vu32 put_behind(vu32 front, vu32 pixels) {
	if (!v_all_zero(front)) {
		pixels = color_to_pixels(color_over(color_from_pixels(front), color_from_pixels(pixels)));
	}
	return pixels | ((vu32)((vi32)(pixels >> 24) >= SGL_NEARLY_OPAQUE) & SGL_OPAQUE);
}

struct row_walk {
	group_shader *shader;
	const void *state;
	uint8_t *out;
	struct sgl_rows under;
	const uint8_t *source_ahead, *under_ahead; // either may be NULL
	bool blend, behind;
};

SGL_INLINE vu32 shade_group(const struct row_walk *walk, int x, int count) {
	vu32 pixels = walk->shader(walk->state, (struct group){x, count, walk->blend, walk->under});
	return walk->behind ? put_behind(v_load_part(walk->out + x * 4, count), pixels) : pixels;
}

SGL_INLINE void prefetch_line(const struct row_walk *walk, int x) {
	if (walk->source_ahead) {
		prefetch(walk->source_ahead + x * 4);
	}
	if (walk->under_ahead) {
		prefetch(walk->under_ahead + x * 4);
	}
}

SGL_INLINE void walk_lines(const struct row_walk *walk, int x, int end, bool stream) {
	for (; x < end; x += SGL_GROUP) {
		prefetch_line(walk, x);
#pragma GCC unroll 4
		for (int i = 0; i < SGL_GROUP; i += LANES) {
			vu32 pixels = shade_group(walk, x + i, LANES);
			if (stream) {
				v_stream(walk->out + (x + i) * 4, pixels);
			} else {
				v_store(walk->out + (x + i) * 4, pixels);
			}
		}
	}
}

SGL_INLINE void walk_ragged(const struct row_walk *walk, int x, int end) {
	if (x < end) {
		prefetch_line(walk, x);
	}
	for (; x + LANES <= end; x += LANES) {
		v_store(walk->out + x * 4, shade_group(walk, x, LANES));
	}
	if (x < end) {
		v_store_part(walk->out + x * 4, shade_group(walk, x, end - x), end - x);
	}
}

SGL_INLINE void walk_row(const struct row_walk *walk, int width, bool stream) {
	int head = stream ? (int)(-(uintptr_t)walk->out % 64 / 4) : 0;
	int tail = width - (width - head) % SGL_GROUP;
	if (stream) {
		walk_ragged(walk, 0, head);
		walk_lines(walk, head, tail, true);
	} else {
		walk_lines(walk, 0, tail, false);
	}
	walk_ragged(walk, tail, width);
	prefetch_line(walk, width - 1);
}

// How far into a group a row of the block begins. Lines that are used in step with it are aligned
// if they begin as far into one.
SGL_INLINE int output_phase(const struct sgl_block *block, int row) {
	uintptr_t start = (uintptr_t)(block->out.data + row * block->out.stride);
	return block->stream ? (int)(start % 64 / 4) : 0;
}

// Stores what `shader` returns for each group of the block's row `row`, counted from its top.
// Meanwhile prefetches as much from `source_ahead`, unless that is NULL.
SGL_INLINE void output_row(const struct sgl_block *block, int row, group_shader *shader,
	const void *state, const uint8_t *source_ahead) {
	int width = sgl_box_width(block->box), ahead = rows_ahead(width);
	struct row_walk walk = {
		.shader = shader,
		.state = state,
		.out = block->out.data + row * block->out.stride,
		.source_ahead = source_ahead,
	};
	bool stream = block->stream && width >= SGL_MIN_STREAMED_WIDTH && (uintptr_t)walk.out % 4 == 0;
	if (block->stream) {
		// Ragged ends go through the cache, and would hold up the stores behind them.
		const uint8_t *start = walk.out + ahead * block->out.stride, *end = start + width * 4;
		if (!stream || (uintptr_t)start % 64 != 0) {
			__builtin_prefetch(start, 1);
		}
		if (!stream || (uintptr_t)end % 64 != 0) {
			__builtin_prefetch(end - 1, 1);
		}
	}
	if (block->behind) {
		walk.behind = true;
		walk_row(&walk, width, false);
		return;
	}
	if (block->under.data == NULL) {
		walk_row(&walk, width, stream);
		return;
	}
	walk.blend = true;
	walk.under = sgl_rows_at(block->under, 0, row);
	// The canvas is in the cache already, and the target must not be read.
	if (block->under.data != block->out.data) {
		walk.under_ahead = walk.under.data + ahead * walk.under.stride;
	}
	walk_row(&walk, width, stream);
}

#endif
