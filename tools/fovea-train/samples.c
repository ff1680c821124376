#include "samples.h"

enum {
	ORIENTATIONS = 8,
	MAX_SCENERY_WINDOWS = 64 << 20,
	MISTAKES_PER_SAMPLE = 4 // neighbouring windows are much alike, so only some are taken
};

static void add_window(struct samples *samples, const uint8_t *codes, int width) {
	if (samples->count == MAX_SAMPLES) {
		return;
	}
	for (int place = 0; place < WINDOW_TAPS; place++) {
		samples->codes[place][samples->count] = codes[place / WINDOW * width + place % WINDOW];
	}
	samples->count++;
}

static float within(GRand *random, double limit) {
	return (float)g_rand_double_range(random, -limit, limit);
}

// Small pictures of faces tend to be sharper than the scan's scales, which must not tell them
// apart.
static void soften(uint8_t grey[PATCH * PATCH], float amount) {
	uint8_t sharp[PATCH * PATCH];
	memcpy(sharp, grey, sizeof(sharp));
	for (int i = 0; i < PATCH * PATCH; i++) {
		int x = i % PATCH, y = i / PATCH;
		int around = sharp[i - (x > 0)] + sharp[i + (x < PATCH - 1)] + sharp[i - (y > 0) * PATCH] +
			sharp[i + (y < PATCH - 1) * PATCH];
		grey[i] = (uint8_t)(sharp[i] + (around / 4.0F - sharp[i]) * amount + 0.5F);
	}
}

static void add_view(
	struct samples *samples, const struct pyramid *pyramid, struct box box, GRand *random) {
	// The scan's grid is off by up to half a pixel, and half a step of scale.
	box.x += within(random, 0.5) * box.side / FACE_SIDE;
	box.y += within(random, 0.5) * box.side / FACE_SIDE;
	box.side *= 1 + within(random, 0.08);
	box.slope += within(random, 0.2);
	uint8_t grey[PATCH * PATCH + PLANE_SLACK] = {0}, codes[sizeof(grey)];
	pyramid_cut(pyramid, box, PATCH, grey);
	soften(grey, 0.3F + within(random, 0.3));

	float exposure = 0.8F + within(random, 0.2);
	float across = within(random, 0.3) / PATCH, down = within(random, 0.3) / PATCH;
	for (int y = 0; y < PATCH; y++) {
		for (int x = 0; x < PATCH; x++) {
			int right = x - PATCH / 2, below = y - PATCH / 2;
			float lit = grey[y * PATCH + x] * exposure * (1 + right * across + below * down);
			grey[y * PATCH + x] = (uint8_t)CLAMP(lit + 0.5F, 0, 255);
		}
	}
	pyramid->kernels->encode(&(struct plane){grey, PATCH, PATCH}, codes);
	add_window(samples, codes, PATCH);
}

void samples_add_faces(struct samples *samples, const GArray *portraits, int count, GRand *random) {
	int64_t sides = 2 * (int64_t)portraits->len;
	for (int i = 0; i < sides; i++) {
		struct portrait portrait = g_array_index(portraits, struct portrait, i / 2);
		bool mirrored = i % 2;
		if (mirrored) {
			portrait.box.x = portrait.image->grey.width - portrait.box.x;
			portrait.box.slope = -portrait.box.slope;
		}
		struct detector detector;
		image_open(portrait.image, mirrored, &(struct model){0}, &detector);
		while (samples->count < (i + 1) * (int64_t)count / sides) {
			add_view(samples, &detector.pyramid, portrait.box, random);
		}
		detector_finish(&detector);
	}
	samples->faces = samples->count;
}

static int count_windows(const struct plane *codes) {
	return (codes->width - PATCH + 1) * (codes->height - PATCH + 1);
}

// Stretches and inverts some of the orientations, so that they are less alike.
static void open_variant(const struct image *image, int orientation, struct detector *detector) {
	struct image variant = *image;
	int width = image->grey.width, count = width * image->grey.height;
	int percent = 100 - orientation * 3 % ORIENTATIONS * 5;
	g_autofree uint8_t *bytes = variant.grey.bytes = g_malloc(count);
	for (int row = 0; row < count; row += width) {
		for (int x = 0; x < width; x++) {
			uint8_t grey = image->grey.bytes[row + x * percent / 100];
			bytes[row + x] = orientation % 3 == 1 ? 255 - grey : grey;
		}
	}
	image_open(&variant, orientation, &(struct model){0}, detector);
}

static void add_scales(struct scenery *scenery, const struct image *image, int orientation) {
	struct detector detector;
	open_variant(image, orientation, &detector);
	// A large picture's finest octave is smoother than what the scan meets, and most of the work.
	int scale = MIN(image->grey.width, image->grey.height) >= 8 * PATCH ? SCALES_PER_OCTAVE : 0;
	for (struct plane codes; pyramid_encode(&detector.pyramid, scale, &codes); scale++) {
		codes.bytes = g_memdup2(codes.bytes, codes.width * codes.height + PLANE_SLACK);
		g_array_append_val(scenery->planes, codes);
		scenery->windows += count_windows(&codes);
	}
	detector_finish(&detector);
}

void scenery_init(struct scenery *scenery, const GPtrArray *images) {
	*scenery = (struct scenery){.planes = g_array_new(false, false, sizeof(struct plane))};
	int largest = 0;
	for (int orientation = 0; orientation < ORIENTATIONS; orientation++) {
		for (guint i = 0; i < images->len; i++) {
			const struct image *image = images->pdata[i];
			if (orientation == 0 || scenery->windows < MAX_SCENERY_WINDOWS) {
				add_scales(scenery, image, orientation);
			}
			largest = MAX(largest, image->grey.width * image->grey.height);
		}
	}
	scenery->hits = g_new(struct hit, largest + PLANE_SLACK);
}

static const struct plane *plane_at(const struct scenery *scenery, guint index) {
	return &g_array_index(scenery->planes, struct plane, index);
}

void scenery_finish(struct scenery *scenery) {
	for (guint i = 0; i < scenery->planes->len; i++) {
		g_free(plane_at(scenery, i)->bytes);
	}
	g_array_unref(scenery->planes);
	g_free(scenery->hits);
}

static int scan(const struct scenery *scenery, guint index, const struct model *model) {
	return detector_kernels_for(sgl_level_best())
		->scan(model, plane_at(scenery, index), scenery->hits);
}

int scenery_threshold(const struct scenery *scenery, struct model model, int64_t allowed) {
	int64_t counts[MAX_SCORE + 1] = {0};
	model.threshold = 0;
	for (guint i = 0; i < scenery->planes->len; i++) {
		for (int left = scan(scenery, i, &model); left > 0; left--) {
			counts[scenery->hits[left - 1].score]++;
		}
	}
	int threshold = MAX_SCORE;
	while (threshold > 0 && (allowed -= counts[threshold - 1]) >= 0) {
		threshold--;
	}
	return threshold;
}

void samples_add_scenery(
	struct samples *samples, const struct scenery *scenery, int count, GRand *random) {
	int64_t passed = 0, added = 0;
	for (guint i = 0; i < scenery->planes->len; i++) {
		const struct plane *codes = plane_at(scenery, i);
		passed += count_windows(codes);
		for (; added < passed * count / scenery->windows; added++) {
			int x = g_rand_int_range(random, 0, codes->width - PATCH + 1);
			int y = g_rand_int_range(random, 0, codes->height - PATCH + 1);
			add_window(samples, codes->bytes + y * codes->width + x, codes->width);
		}
	}
}

void samples_add_mistakes(struct samples *samples, const struct scenery *scenery,
	struct model model, int count, GRand *random) {
	model.threshold = scenery_threshold(scenery, model, count * MISTAKES_PER_SAMPLE);
	for (guint i = 0; i < scenery->planes->len; i++) {
		const struct plane *codes = plane_at(scenery, i);
		for (int left = scan(scenery, i, &model); left > 0; left--) {
			if (g_rand_int_range(random, 0, MISTAKES_PER_SAMPLE) == 0) {
				add_window(samples, codes->bytes + scenery->hits[left - 1].place, codes->width);
			}
		}
	}
}
