#include "detector/pyramid.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The fifth roots of two in 65536ths: written out, so that training does not depend on libm.
static const int steps[SCALES_PER_OCTAVE] = {65536, 75281, 86475, 99334, 114105};

extern const struct detector_kernels SGL_EACH_LEVEL(detector_kernels);

const struct detector_kernels *detector_kernels_for(enum sgl_level level) {
	static const struct detector_kernels *const all[] = {SGL_EACH_LEVEL_ADDRESS(detector_kernels)};
	return all[level];
}

static uint8_t *allocate_plane(int width, int height) {
	return calloc(width * height + PLANE_SLACK, 1);
}

bool pyramid_init(struct pyramid *pyramid, enum sgl_level level, int width, int height) {
	*pyramid = (struct pyramid){
		.kernels = detector_kernels_for(level),
		.shrunk = allocate_plane(width, height),
		.codes = allocate_plane(width, height),
	};
	bool allocated = pyramid->shrunk && pyramid->codes;
	do {
		struct plane octave = {allocate_plane(width, height), width, height};
		pyramid->octaves[pyramid->octave_count++] = octave;
		allocated = allocated && octave.bytes;
		width /= 2;
		height /= 2;
	} while (width >= PATCH && height >= PATCH);
	if (!allocated) {
		pyramid_finish(pyramid);
	}
	return allocated;
}

void pyramid_finish(struct pyramid *pyramid) {
	for (int i = 0; i < pyramid->octave_count; i++) {
		free(pyramid->octaves[i].bytes);
	}
	free(pyramid->shrunk);
	free(pyramid->codes);
	*pyramid = (struct pyramid){0};
}

void pyramid_load(struct pyramid *pyramid, const uint8_t *grey, int stride) {
	const struct plane *octaves = pyramid->octaves;
	for (int y = 0; y < octaves->height; y++) {
		memcpy(octaves->bytes + y * octaves->width, grey + y * stride, octaves->width);
	}
	for (int i = 1; i < pyramid->octave_count; i++) {
		pyramid->kernels->halve(&octaves[i - 1], &octaves[i]);
	}
}

float pyramid_step(int scale) {
	return (float)(steps[scale % SCALES_PER_OCTAVE] << scale / SCALES_PER_OCTAVE) / 65536;
}

int pyramid_first_scale(float min_side) {
	int scale = 0;
	while (scale + 1 < MAX_OCTAVES * SCALES_PER_OCTAVE &&
		FACE_SIDE * pyramid_step(scale + 1) <= min_side) {
		scale++;
	}
	return scale;
}

bool pyramid_encode(struct pyramid *pyramid, int scale, struct plane *codes) {
	if (scale / SCALES_PER_OCTAVE >= pyramid->octave_count) {
		return false;
	}
	const struct plane *octave = &pyramid->octaves[scale / SCALES_PER_OCTAVE];
	int step = steps[scale % SCALES_PER_OCTAVE];
	struct plane grey = {
		pyramid->shrunk, (octave->width << 16) / step, (octave->height << 16) / step};
	if (grey.width < PATCH || grey.height < PATCH) {
		return false;
	}
	if (step == 65536) {
		grey = *octave;
	} else {
		pyramid->kernels->shrink(octave, &grey, step);
	}
	pyramid->kernels->encode(&grey, pyramid->codes);
	*codes = (struct plane){pyramid->codes, grey.width, grey.height};
	return true;
}

static int clamp(int value, int limit) {
	return value < 0 ? 0 : (value > limit ? limit : value);
}

// `u` and `v` are in 65536ths. Past the last column or row, the neighbour has no share.
static uint8_t sample(const struct plane *plane, int u, int v) {
	u = clamp(u, (plane->width - 1) << 16);
	v = clamp(v, (plane->height - 1) << 16);
	int across = u >> 8 & 255, down = v >> 8 & 255;
	const uint8_t *top = plane->bytes + (v >> 16) * plane->width + (u >> 16);
	const uint8_t *bottom = down ? top + plane->width : top;
	int above = top[0] * 256 + (top[1] - top[0]) * across;
	int below = bottom[0] * 256 + (bottom[1] - bottom[0]) * across;
	return (above * 256 + (below - above) * down + 32768) >> 16;
}

void pyramid_cut(const struct pyramid *pyramid, struct box box, int side, uint8_t *grey) {
	int octave = 0;
	while (octave + 1 < pyramid->octave_count && box.side >= FACE_SIDE * (2 << octave)) {
		octave++;
	}
	const struct plane plane = pyramid->octaves[octave];
	float unit = (float)(65536 >> octave), step = box.side / FACE_SIDE * unit;
	int sine = (int)(step * box.slope), cosine = (int)(step * sqrtf(1 - box.slope * box.slope));
	int left = (int)(box.x * unit) - 32768 - (cosine - sine) * (side - 1) / 2;
	int top = (int)(box.y * unit) - 32768 - (cosine + sine) * (side - 1) / 2;
	for (int y = 0; y < side; y++, left -= sine, top += cosine) {
		for (int x = 0; x < side; x++) {
			*grey++ = sample(&plane, left + x * cosine, top + x * sine);
		}
	}
}
