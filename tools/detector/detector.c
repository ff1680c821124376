#include "detector/detector.h"
#include <math.h>
#include <stdlib.h>

enum {
	LONG_SHOTS = 4, // so many of the best candidates are refined, however weak
	FAIR_MISS = 8 // and all that are no further than this under the threshold
};

bool detector_init(struct detector *detector, const struct model *model, enum sgl_level level,
	int width, int height) {
	*detector = (struct detector){
		.model = *model,
		.hits = malloc((width * height + PLANE_SLACK) * sizeof(struct hit)),
	};
	if (!detector->hits || !pyramid_init(&detector->pyramid, level, width, height)) {
		detector_finish(detector);
		return false;
	}
	return true;
}

void detector_finish(struct detector *detector) {
	pyramid_finish(&detector->pyramid);
	free(detector->hits);
	detector->hits = NULL;
}

bool boxes_overlap(struct box a, struct box b) {
	float reach = fmaxf(a.side, b.side) / 2;
	return fabsf(a.x - b.x) < reach && fabsf(a.y - b.y) < reach;
}

bool boxes_alike(struct box a, struct box b) {
	return boxes_overlap(a, b) && fmaxf(a.side, b.side) < 1.4F * fminf(a.side, b.side);
}

// Keeps the list sorted, and only the best of faces that are the `same`. Returns the new count.
static int add_face(struct face faces[MAX_FACES], int count, struct face face,
	bool (*same)(struct box, struct box)) {
	int rank = 0;
	for (; rank < count && faces[rank].margin >= face.margin; rank++) {
		if (same(faces[rank].box, face.box)) {
			return count;
		}
	}
	struct face worse[MAX_FACES];
	int kept = 0;
	for (int i = rank; i < count; i++) {
		if (!same(faces[i].box, face.box)) {
			worse[kept++] = faces[i];
		}
	}
	for (int i = -1; i < kept && rank < MAX_FACES; i++) {
		faces[rank++] = i < 0 ? face : worse[i];
	}
	return rank;
}

// The best windows of the scan's grid, down to NEAR_MISS under the threshold. Part of a face can
// outscore the whole there, so both are kept.
static int find_candidates(struct detector *detector, float min_side, struct face *faces) {
	struct model lenient = model_lowered(&detector->model, NEAR_MISS);
	int count = 0, scale = pyramid_first_scale(min_side);
	for (struct plane codes; pyramid_encode(&detector->pyramid, scale, &codes); scale++) {
		float step = pyramid_step(scale);
		int hits = detector->pyramid.kernels->scan(&lenient, &codes, detector->hits);
		for (const struct hit *hit = detector->hits; hit < detector->hits + hits; hit++) {
			int x = hit->place % codes.width, y = hit->place / codes.width;
			struct box box = {
				(x + PATCH / 2.0F) * step, (y + PATCH / 2.0F) * step, FACE_SIDE * step, 0};
			count = add_face(faces, count,
				(struct face){box, hit->score - detector->model.threshold}, boxes_alike);
		}
	}
	return count;
}

// A face scores well in all the boxes around it, and clutter only in a lucky one.
int detector_find(struct detector *detector, float min_side, struct face faces[MAX_FACES]) {
	struct face candidates[MAX_FACES];
	int count = 0, candidate_count = find_candidates(detector, min_side, candidates);
	for (int i = 0; i < candidate_count; i++) {
		if (i >= LONG_SHOTS && candidates[i].margin < -FAIR_MISS) {
			break;
		}
		struct face face = detector_refine(detector, candidates[i].box);
		if (face.margin >= -NEAR_MISS) {
			face = detector_refine(detector, face.box);
		}
		if (face.margin >= 0) {
			count = add_face(faces, count, face, boxes_overlap);
		}
	}
	return count;
}
