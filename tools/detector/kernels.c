#include "detector/kernels.h"
#include "softgl/simd.h"

#define BYTES (LANES * 4)

SGL_INLINE vu8 load(const uint8_t *from) {
	return (vu8)v_load(from);
}

// The mean of each two by two pixels.
SGL_INLINE vu16 average_squares(const uint8_t *top, const uint8_t *bottom) {
	vu32 rows = v_average(v_load(top), v_load(bottom));
	return (vu16)v_average(rows, rows >> 8) & 255;
}

static void halve(const struct plane *from, const struct plane *to) {
	int width = to->width, stride = from->width;
	for (int y = 0; y < to->height; y++) {
		const uint8_t *top = from->bytes + 2 * y * stride;
		uint8_t *out = to->bytes + y * width;
		for (int x = 0; x < width; x += BYTES, top += 2 * BYTES) {
			vu16 left = average_squares(top, top + stride);
			vu16 right = average_squares(top + BYTES, top + stride + BYTES);
			v_store(out + x, v_narrow16(left, right));
		}
	}
}

// Bytes, mixed by 256ths. Narrow multiplications are quicker, and the high halves stay zero.
SGL_INLINE vu32 mix(vu32 a, vu32 b, vu32 share) {
	return (vu32)((vu16)(a << 8) + (vu16)(b - a) * (vu16)share + (vu16)v_splat(128)) >> 8;
}

// Lane i is row[columns[i]]. The columns ascend, by less than two vectors in all.
SGL_INLINE vu32 gather(const uint32_t *row, int first, vu32 columns) {
#if HAS_FAST_PICK
	return v_pick2(v_load(row + first), v_load(row + first + LANES), columns - first);
#else
#define LANE_GATHERED(i) row[columns[i]]
	return (vu32){EACH_LANE(LANE_GATHERED)};
#endif
}

static void shrink(const struct plane *from, const struct plane *to, int step) {
	_Alignas(BYTES) uint32_t row[MAX_IMAGE_SIDE + 4 * LANES];
	int width = to->width, stride = from->width, start = (step - 65536) / 2;
	vu32 offsets = (vu32)v_lane_numbers() * step;
	memset(row + stride, 0, 4 * LANES * sizeof(*row));
	for (int y = 0; y < to->height; y++) {
		int v = start + y * step;
		const uint8_t *top = from->bytes + (v >> 16) * stride;
		const uint8_t *bottom = (v >> 16) + 1 < from->height ? top + stride : top;
		for (int x = 0; x < stride; x += LANES) {
			v_store(row + x,
				mix(v_load_bytes(top + x), v_load_bytes(bottom + x), v_splat(v >> 8 & 255)));
		}
		uint8_t *out = to->bytes + y * width;
		for (int x = 0, u = start; x < width; x += LANES, u += LANES * step) {
			vu32 at = offsets + u;
			vu32 left = gather(row, u >> 16, at >> 16), right = gather(row + 1, u >> 16, at >> 16);
			v_store_bytes(out + x, mix(left, right, at >> 8 & 255));
		}
	}
}

// Like scan(), this takes the plane as one long row, so that short rows waste no lanes.
static void encode(const struct plane *grey, uint8_t *codes) {
	int width = grey->width, count = width * (grey->height - 2);
	const uint8_t *centre = grey->bytes + width + 1;
	for (int i = 0; i < count; i += BYTES, centre += BYTES) {
		// The margin keeps noise from making patterns. It grows with the light, as contrast does.
		vu8 own = load(centre), bar = own + (own >> 6) + 1;
		bar |= (vu8)(bar < own);
		vu8 left = (vu8)(load(centre - 1) > bar), right = (vu8)(load(centre + 1) > bar);
		vu8 above = (vu8)(load(centre - width) > bar), below = (vu8)(load(centre + width) > bar);
		v_store(codes + i, (vu32)((left & 1) | (right & 2) | (above & 4) | (below & 8)));
	}
}

// A lane for each tap of a row.
static int score(const struct model *model, const uint8_t *codes, int width) {
	int total = 0;
#if HAS_FAST_PICK
	vu32 sum = {0};
#pragma GCC unroll 2
	for (int x = 0; x < WINDOW; x += LANES) {
		vu32 columns = {0};
#pragma GCC unroll 15
		for (int y = 0; y < WINDOW; y++) {
			vu32 code = v_load_bytes(codes + y * width + x) & (CODES - 1);
			// The spare lane of the last row reads on into the sieve.
			vu32 taps = v_load((const char *)model + (y * WINDOW + x) * sizeof(uint32_t));
			columns += taps >> (code + code) & MAX_WEIGHT;
		}
		sum += columns & (vu32)(v_lane_numbers() + x < WINDOW);
	}
	for (int i = 0; i < LANES; i++) {
		total += (int)sum[i];
	}
#else
	for (int y = 0; y < WINDOW; y++) {
#pragma GCC unroll 15
		for (int x = 0; x < WINDOW; x++) {
			total += tap_weight(model->table[y * WINDOW + x], codes[y * width + x]);
		}
	}
#endif
	return total;
}

// A lane for each window. Some that pass hang over the right edge.
static int sift(const struct model *model, const struct plane *codes, struct hit *passed) {
	uint8_t weights[SIEVE_TAPS][CODES];
	const uint8_t *taps[SIEVE_TAPS];
	for (int t = 0; t < SIEVE_TAPS; t++) {
		int place = model->sieve_places[t];
		taps[t] = codes->bytes + place / WINDOW * codes->width + place % WINDOW;
		for (int code = 0; code < CODES; code++) {
			weights[t][code] = tap_weight(model->sieve[t], code);
		}
	}
	int count = 0, end = (codes->height - PATCH + 1) * codes->width - PATCH + 1;
	vu8 start = (vu8){0} + (uint8_t)(128 - model->sieve_threshold);
	for (int i = 0; i < end; i += BYTES) {
		vu8 sum = start;
#pragma GCC unroll 24
		for (int t = 0; t < SIEVE_TAPS; t++) {
			sum += v_look_up(weights[t], load(taps[t] + i));
		}
		for (uint64_t bits = v_top_bits(sum); bits; bits &= bits - 1) {
			passed[count++].place = i + __builtin_ctzll(bits);
		}
	}
	while (count > 0 && passed[count - 1].place >= end) {
		count--;
	}
	return count;
}

static int scan(const struct model *model, const struct plane *codes, struct hit *hits) {
	int passed = sift(model, codes, hits), count = 0, width = codes->width;
	for (int i = 0; i < passed; i++) {
		struct hit hit = {hits[i].place, score(model, codes->bytes + hits[i].place, width)};
		if (hit.score >= model->threshold && hit.place % width <= width - PATCH) {
			hits[count++] = hit;
		}
	}
	return count;
}

const struct detector_kernels SGL_AT_LEVEL(detector_kernels) = {halve, shrink, encode, score, scan};
