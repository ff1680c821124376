#include "balance/gpu/recording.h"
#include "foveation/region_box.h"
#include <assert.h>
#include <stdatomic.h>
#include <string.h>

uint64_t gpu_new_id(void) {
	static _Atomic uint64_t last;
	return atomic_fetch_add_explicit(&last, 1, memory_order_relaxed) + 1;
}

void gpu_source_change(struct gpu_source *source, struct sgl_box texels) {
	source->changes[source->change_count++ % GPU_CHANGES] = texels;
}

// Returns the index of the first.
static size_t append(
	struct gpu_list *list, struct sgl_array *array, const void *items, size_t count, size_t size) {
	void *room = sgl_array_reserve(array, count, size);
	if (room == NULL) {
		list->failed = true;
		return 0;
	}
	if (count > 0) {
		memcpy(room, items, count * size);
	}
	array->count += count;
	return array->count - count;
}

static struct band *current_band(struct gpu_list *list) {
	return &list->bands[list->band_count - 1];
}

static void check_size(struct gpu_list *list, int width, int height) {
	list->failed |= sgl_max(width, height) > list->max_size;
}

void gpu_list_draw(struct gpu_list *list, const struct gpu_draw *draw) {
	assert(draw->uniform_count <= GPU_UNIFORMS && draw->texture_count <= GPU_TEXTURES &&
		draw->attribute_count <= GPU_ATTRIBUTES);
	for (int i = 0; i < draw->texture_count; i++) {
		check_size(list, draw->textures[i].image.width, draw->textures[i].image.height);
	}
	size_t vertex_floats = draw->mesh ? 0 : (size_t)draw->vertex_count * draw->attribute_count * 4;
	struct recorded_draw recorded = {.draw = *draw};
	recorded.first_uniform =
		append(list, &list->floats, draw->uniforms, (size_t)draw->uniform_count * 4, sizeof(float));
	recorded.first_vertex =
		append(list, &list->floats, draw->vertices, vertex_floats, sizeof(float));
	recorded.first_texture =
		append(list, &list->textures, draw->textures, draw->texture_count, sizeof(*draw->textures));
	append(list, &list->draws, &recorded, 1, sizeof(recorded));
	current_band(list)->has_depth |= draw->depth_test;
}

void gpu_list_use_scratch(struct gpu_list *list, int width, int height) {
	check_size(list, width, height);
	current_band(list)->scratch_width = width;
	current_band(list)->scratch_height = height;
}

void gpu_list_deliver(
	struct gpu_list *list, const pixman_region32_t *region, enum sgl_blend blend) {
	current_band(list)->whole = false;
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(region, &count);
	for (int i = 0; i < count; i++) {
		struct sgl_box box = region_box(&boxes[i]);
		append(list, &list->deliveries[blend], &box, 1, sizeof(box));
	}
}

void gpu_list_set_fragments(struct gpu_list *list, int64_t fragments) {
	current_band(list)->fragments = fragments;
}

void gpu_list_begin(struct gpu_list *list, const struct sgl_image *target, int max_size) {
	list->max_size = max_size;
	list->failed = false;
	list->width = target->width;
	list->height = target->height;
	list->band_count = 0;
	list->draws.count = list->textures.count = list->floats.count = 0;
	list->deliveries[0].count = list->deliveries[1].count = 0;
	check_size(list, target->width, target->height);
}

void gpu_list_add_band(struct gpu_list *list, struct band band, gpu_recorder *record, void *data) {
	struct band *added = &list->bands[list->band_count++];
	*added = band;
	added->whole = true;
	added->fragments = sgl_box_area(band.box);
	added->first_draw = list->draws.count;
	for (int i = 0; i < 2; i++) {
		added->first_delivery[i] = list->deliveries[i].count;
	}
	if (!list->failed && !record(list, band.box, data)) {
		list->failed = true;
	}
	added->end_draw = list->draws.count;
	for (int i = 0; i < 2; i++) {
		added->end_delivery[i] = list->deliveries[i].count;
	}
}

void gpu_list_finish(struct gpu_list *list) {
	sgl_array_finish(&list->draws);
	sgl_array_finish(&list->textures);
	sgl_array_finish(&list->floats);
	sgl_array_finish(&list->deliveries[0]);
	sgl_array_finish(&list->deliveries[1]);
}
