#include "softgl/kernels/kernels.h"

typedef uint16_t half_vector __attribute__((vector_size(LANES * 2)));

struct conversion {
	struct {
		int from_shift, to_shift;
		uint32_t mask; // 0 for a channel that is not carried over
		float scale;
	} channels[4];
	uint32_t alpha_fill;
	bool rescales;
};

static struct conversion plan(const struct sgl_layout *to, const struct sgl_layout *from) {
	struct conversion conversion = {0};
	for (int i = 0; i < 4; i++) {
		uint32_t from_max = (1U << from->channels[i].bits) - 1;
		uint32_t to_max = (1U << to->channels[i].bits) - 1;
		if (i == SGL_ALPHA && !(from->has_alpha && to->has_alpha)) {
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

SGL_INLINE vu32 convert_group(const struct conversion *conversion, vu32 pixels) {
	vu32 result = v_splat(conversion->alpha_fill);
#pragma GCC unroll 4
	for (int i = 0; i < 4; i++) {
		vu32 value = pixels >> conversion->channels[i].from_shift & conversion->channels[i].mask;
		if (conversion->rescales) {
			value = (vu32)v_truncate(v_to_float(value) * conversion->channels[i].scale + 0.5F);
		}
		result |= value << conversion->channels[i].to_shift;
	}
	return result;
}

// With three bytes a pixel, reads one byte past the group.
SGL_INLINE vu32 load_group(const uint8_t *from, int bytes) {
	if (bytes == 4) {
		return v_load(from);
	}
	if (bytes == 2) {
		half_vector halves;
		memcpy(&halves, from, sizeof(halves));
		return __builtin_convertvector(halves, vu32);
	}
#define LANE_TRIPLE(i) load_texel(from + 3 * (i))
	return (vu32){EACH_LANE(LANE_TRIPLE)};
}

SGL_INLINE void store_group(uint8_t *to, int bytes, vu32 pixels) {
	if (bytes == 4) {
		v_store(to, pixels);
	} else if (bytes == 2) {
		half_vector halves = __builtin_convertvector(pixels, half_vector);
		memcpy(to, &halves, sizeof(halves));
	} else {
		for (int i = 0; i < LANES; i++) {
			memcpy(to + 3 * i, (const uint8_t *)&pixels + 4 * i, 3);
		}
	}
}

void convert_row(
	void *to, enum sgl_format to_format, const void *from, enum sgl_format format, int count) {
	const struct conversion conversion = plan(&sgl_layouts[to_format], &sgl_layouts[format]);
	int to_bytes = sgl_layouts[to_format].bytes, bytes = sgl_layouts[format].bytes;
	uint8_t *out = to;
	const uint8_t *in = from;
	for (; count >= LANES + (bytes == 3); count -= LANES) {
		store_group(out, to_bytes, convert_group(&conversion, load_group(in, bytes)));
		out += LANES * to_bytes;
		in += LANES * bytes;
	}
	if (count > 0) {
		uint8_t rest[LANES * 4] = {0};
		memcpy(rest, in, count * bytes);
		store_group(rest, to_bytes, convert_group(&conversion, load_group(rest, bytes)));
		memcpy(out, rest, count * to_bytes);
	}
}
