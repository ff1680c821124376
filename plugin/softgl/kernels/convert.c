#include "softgl/kernels/output.h"

typedef uint16_t half_vector __attribute__((vector_size(LANES * 2)));

struct conversion {
	struct {
		int from_shift, to_shift;
		uint32_t mask;
		float scale;
	} channels[4];
	uint32_t alpha_fill;
	bool has_alpha, rescales;
	int from_bytes;
	const uint8_t *row;
};

static struct conversion plan(const struct sgl_layout *to, const struct sgl_layout *from) {
	struct conversion conversion = {
		.has_alpha = from->has_alpha && to->has_alpha, .from_bytes = from->bytes};
	for (int i = 0; i < 4; i++) {
		uint32_t from_max = (1U << from->channels[i].bits) - 1;
		uint32_t to_max = (1U << to->channels[i].bits) - 1;
		if (i == SGL_ALPHA && !conversion.has_alpha) {
			conversion.alpha_fill = to_max << to->channels[i].shift;
			break;
		}
		conversion.channels[i].from_shift = from->channels[i].shift;
		conversion.channels[i].to_shift = to->channels[i].shift;
		conversion.channels[i].mask = from_max;
		conversion.channels[i].scale = (float)to_max / (float)from_max;
		conversion.rescales |= from_max != to_max;
	}
	return conversion;
}

SGL_INLINE vu32 load_whole(const uint8_t *from, int bytes) {
	if (bytes == 2) {
		half_vector halves;
		memcpy(&halves, from, sizeof(halves));
		return __builtin_convertvector(halves, vu32);
	}
	// The last is loaded from a byte earlier, so as not to read past it.
#define LANE_TRIPLE(i) \
	((i) < LANES - 1 ? load_texel(from + 3 * (i)) : load_texel(from + 3 * (i) - 1) >> 8)
	return (vu32){EACH_LANE(LANE_TRIPLE)};
}

SGL_INLINE vu32 load_group(const uint8_t *from, int bytes, int count) {
	if (bytes == 4) {
		return v_load_part(from, count);
	}
	if (count == LANES) {
		return load_whole(from, bytes);
	}
	uint8_t rest[LANES * 3] = {0};
	memcpy(rest, from, count * bytes);
	return load_whole(rest, bytes);
}

SGL_INLINE vu32 shade_converted(const void *state, struct group group) {
	const struct conversion *conversion = state;
	int bytes = conversion->from_bytes;
	vu32 pixels = load_group(conversion->row + group.x * bytes, bytes, group.count);
	vu32 result = v_splat(conversion->alpha_fill);
#pragma GCC unroll 4
	for (int i = 0; i < (conversion->has_alpha ? 4 : 3); i++) {
		vu32 value = pixels >> conversion->channels[i].from_shift & conversion->channels[i].mask;
		if (conversion->rescales) {
			value = v_round(v_to_float(value) * conversion->channels[i].scale);
		}
		result |= value << conversion->channels[i].to_shift;
	}
	return result;
}

// These constants round every byte as multiplying by 31 / 255 or 63 / 255 would.
SGL_INLINE vu16 to_five_bits(vu16 bytes) {
	return v_mulhi(bytes + 4, v_splat16(7971));
}

SGL_INLINE vu16 to_six_bits(vu16 bytes) {
	return v_mulhi(bytes + 2, v_splat16(16192));
}

// The usual narrow target, from two vectors at once. Returns how many pixels it has done.
static int native_to_565(uint8_t *to, const uint8_t *from, int width, ptrdiff_t ahead) {
	int x = 0;
	for (; x + 2 * LANES <= width; x += 2 * LANES) {
		prefetch(from + ahead + x * 4);
		if (LANES == 16) {
			prefetch(from + ahead + x * 4 + 64);
		}
		vu16 a = (vu16)v_load(from + x * 4), b = (vu16)v_load(from + (x + LANES) * 4);
		vu16 blue_red = (vu16)v_narrow16(a & 255, b & 255);
		vu16 green = (vu16)v_narrow16(a >> 8, b >> 8) & 255;
		vu16 pixels = to_five_bits(blue_red >> 8) << 11 | to_six_bits(green) << 5 |
			to_five_bits(blue_red & 255);
		v_store(to + x * 2, (vu32)pixels);
	}
	return x;
}

SGL_INLINE void store_narrow(uint8_t *to, int bytes, vu32 pixels, int count) {
	if (bytes == 2 && count == LANES) {
		half_vector halves = __builtin_convertvector(pixels, half_vector);
		memcpy(to, &halves, sizeof(halves));
		return;
	}
	for (int i = 0; i < count; i++) {
		uint32_t pixel = pixels[i];
		memcpy(to + bytes * i, &pixel, bytes);
	}
}

// For the formats of two or three bytes a pixel, which the output stage does not write.
SGL_INLINE void narrow_row(uint8_t *to, int bytes, const struct conversion *conversion, int x,
	int width, const uint8_t *ahead) {
	for (; x + LANES <= width; x += LANES) {
		prefetch(ahead + x * conversion->from_bytes);
		store_narrow(to + x * bytes, bytes,
			shade_converted(conversion, (struct group){x, .count = LANES}), LANES);
	}
	if (x < width) {
		store_narrow(to + x * bytes, bytes,
			shade_converted(conversion, (struct group){x, .count = width - x}), width - x);
	}
}

void convert_image(const struct sgl_image *to, const struct sgl_image *from, bool stream) {
	struct conversion conversion = plan(&sgl_layouts[to->format], &sgl_layouts[from->format]);
	const struct sgl_block block = {.box = {0, 0, to->width, to->height},
		.out = {.data = to->data, .stride = to->stride},
		.stream = stream};
	int width = to->width, bytes = sgl_layouts[to->format].bytes;
	ptrdiff_t ahead = rows_ahead(width) * from->stride;
	if ((to->format == from->format && bytes == 4) ||
		(sgl_format_is_native(to->format) && sgl_format_is_native(from->format))) {
		merge_rows(
			&block, (struct sgl_rows){from->data, from->stride, conversion.alpha_fill}, UINT16_MAX);
		return;
	}
	for (int y = 0; y < to->height; y++) {
		conversion.row = sgl_image_at(from, 0, y);
		if (to->format == from->format) {
			memcpy(sgl_image_at(to, 0, y), conversion.row, width * bytes);
		} else if (bytes == 4) {
			output_row(&block, y, shade_converted, &conversion, conversion.row + ahead);
		} else if (bytes == 2) {
			int done = to->format == SGL_RGB565 && sgl_format_is_native(from->format)
				? native_to_565(sgl_image_at(to, 0, y), conversion.row, width, ahead)
				: 0;
			narrow_row(sgl_image_at(to, 0, y), 2, &conversion, done, width, conversion.row + ahead);
		} else {
			narrow_row(sgl_image_at(to, 0, y), 3, &conversion, 0, width, conversion.row + ahead);
		}
	}
}
