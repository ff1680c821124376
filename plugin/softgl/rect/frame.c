#include "softgl/rect/frame.h"
#include "softgl/rect/cost.h"
#include <unistd.h>

void sgl_frame_init(struct sgl_frame *frame, enum sgl_level level, struct sgl_pool *pool) {
	*frame = (struct sgl_frame){.level = level,
		.kernels = sgl_kernels_for(level),
		.cache_size = sysconf(_SC_LEVEL3_CACHE_SIZE),
		.pool = pool};
}

void sgl_frame_finish(struct sgl_frame *frame) {
	sgl_arena_finish(&frame->recording.layers);
	sgl_array_finish(&frame->recording.pieces);
	sgl_array_finish(&frame->tiles.ends);
	sgl_array_finish(&frame->tiles.bins);
}

bool sgl_frame_add(struct sgl_frame *frame, const struct sgl_layer *layer,
	const struct sgl_box *scissors, size_t count) {
	if (scissors == NULL) {
		scissors = &layer->bounds;
		count = 1;
	}
	struct sgl_recording *recording = &frame->recording;
	struct sgl_layer *kept = sgl_arena_take(&recording->layers, sizeof(*kept));
	struct sgl_piece *piece = sgl_array_reserve(&recording->pieces, count, sizeof(*piece));
	if (kept == NULL || piece == NULL) {
		return false;
	}
	*kept = *layer;
	int64_t area = 0;
	for (size_t i = 0; i < count; i++) {
		struct sgl_box box = sgl_box_intersect(scissors[i], layer->bounds);
		if (!sgl_box_empty(box)) {
			recording->extents =
				recording->pieces.count++ ? sgl_box_enclose(recording->extents, box) : box;
			*piece++ = (struct sgl_piece){box, kept};
			area += sgl_box_area(box);
		}
	}
	recording->area += area;
	recording->transposed_area += layer->transposed ? area : 0;
	recording->plain_area += sgl_layer_is_plain(layer) ? area : 0;
	recording->work += (double)area * sgl_layer_cost(layer, frame->level);
	return true;
}

const struct sgl_piece *sgl_pieces(const struct sgl_frame *frame, size_t *count) {
	*count = frame->recording.pieces.count;
	return frame->recording.pieces.data;
}

double sgl_work(const struct sgl_frame *frame) {
	return frame->recording.work;
}

const struct sgl_image *sgl_target(const struct sgl_frame *frame) {
	return &frame->target;
}
