// One step of mean shift: the boxes around a guess are averaged, the better ones counting more.
// They are centred on the guess, so the result does not stick to any grid.
#include "detector/detector.h"
#include <math.h>

enum {
	REACH = 1, // pixels of the patch to each side
	SIDE = PATCH + 2 * REACH,
	SHAPES = 3 * 3 * 2 // sizes, turns, and half-pixel shifts
};

static const float size_step = 0.07F, slope_step = 0.12F, max_slope = 0.6F;
static const float softness = 8; // a score that is so much better counts e times as much

struct mean {
	double x, y, side, slope, margin, weight;
};

static struct box shift(struct box box, float right, float down) {
	float pixel = box.side / FACE_SIDE, cosine = sqrtf(1 - box.slope * box.slope);
	box.x += (right * cosine - down * box.slope) * pixel;
	box.y += (right * box.slope + down * cosine) * pixel;
	return box;
}

static void weigh_neighbours(const struct detector *detector, struct box box, struct mean *sum) {
	const struct detector_kernels *kernels = detector->pyramid.kernels;
	uint8_t grey[SIDE * SIDE + PLANE_SLACK] = {0}, codes[SIDE * SIDE + PLANE_SLACK] = {0};
	pyramid_cut(&detector->pyramid, box, SIDE, grey);
	kernels->encode(&(struct plane){grey, SIDE, SIDE}, codes);
	for (int y = 0; y <= 2 * REACH; y++) {
		for (int x = 0; x <= 2 * REACH; x++) {
			int score = kernels->score(&detector->model, codes + y * SIDE + x, SIDE);
			float margin = score - detector->model.threshold;
			double weight = exp(margin / (double)softness);
			struct box there = shift(box, x - REACH, y - REACH);
			sum->x += there.x * weight;
			sum->y += there.y * weight;
			sum->side += there.side * weight;
			sum->slope += there.slope * weight;
			sum->margin += margin * weight;
			sum->weight += weight;
		}
	}
}

struct face detector_refine(const struct detector *detector, struct box box) {
	struct mean sum = {0};
	for (int i = 0; i < SHAPES; i++) {
		int size = i % 3 - 1, turn = i / 3 % 3 - 1;
		float right = i < SHAPES / 2 ? -0.25F : 0.25F;
		struct box shape = shift(box, right, (size + turn) % 2 ? right : -right);
		shape.side *= 1 + size * size_step;
		shape.slope += turn * slope_step;
		weigh_neighbours(detector, shape, &sum);
	}
	// The limits keep a box that holds no face from wandering off.
	const struct plane *image = detector->pyramid.octaves;
	box.x = fmin(fmax(sum.x / sum.weight, 0), image->width);
	box.y = fmin(fmax(sum.y / sum.weight, 0), image->height);
	box.side = fmin(fmax(sum.side / sum.weight, PATCH), 1.5 * fmin(image->width, image->height));
	box.slope = fmin(fmax(sum.slope / sum.weight, -max_slope), max_slope);
	return (struct face){box, sum.margin / sum.weight};
}
