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
static size_t append(struct gpu_commands *commands, struct sgl_array *array, const void *items,
	size_t count, size_t size) {
	void *room = sgl_array_reserve(array, count, size);
	if (room == NULL) {
		commands->failed = true;
		return 0;
	}
	if (count > 0) {
		memcpy(room, items, count * size);
	}
	array->count += count;
	return array->count - count;
}

static struct band *current_band(struct gpu_commands *commands) {
	return &commands->bands[commands->band_count - 1];
}

static void check_size(struct gpu_commands *commands, int width, int height) {
	commands->failed |= sgl_max(width, height) > commands->max_size;
}

void gpu_commands_draw(struct gpu_commands *commands, const struct gpu_draw *draw) {
	assert(draw->uniform_count <= GPU_UNIFORMS && draw->texture_count <= GPU_TEXTURES &&
		draw->attribute_count <= GPU_ATTRIBUTES);
	for (int i = 0; i < draw->texture_count; i++) {
		check_size(commands, draw->textures[i].image.width, draw->textures[i].image.height);
	}
	size_t vertex_floats = draw->mesh ? 0 : (size_t)draw->vertex_count * draw->attribute_count * 4;
	struct recorded_draw recorded = {.draw = *draw};
	recorded.first_uniform = append(commands, &commands->floats, draw->uniforms,
		(size_t)draw->uniform_count * 4, sizeof(float));
	recorded.first_vertex =
		append(commands, &commands->floats, draw->vertices, vertex_floats, sizeof(float));
	recorded.first_texture = append(commands, &commands->textures, draw->textures,
		draw->texture_count, sizeof(*draw->textures));
	append(commands, &commands->draws, &recorded, 1, sizeof(recorded));
	current_band(commands)->has_depth |= draw->depth_test;
}

void gpu_commands_use_scratch(struct gpu_commands *commands, int width, int height) {
	check_size(commands, width, height);
	current_band(commands)->scratch_width = width;
	current_band(commands)->scratch_height = height;
}

void gpu_commands_deliver(
	struct gpu_commands *commands, const pixman_region32_t *region, enum sgl_blend blend) {
	current_band(commands)->whole = false;
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(region, &count);
	for (int i = 0; i < count; i++) {
		struct sgl_box box = region_box(&boxes[i]);
		append(commands, &commands->deliveries[blend], &box, 1, sizeof(box));
	}
}

void gpu_commands_set_fragments(struct gpu_commands *commands, int64_t fragments) {
	current_band(commands)->fragments = fragments;
}

void gpu_commands_begin(
	struct gpu_commands *commands, const struct sgl_image *target, int max_size) {
	commands->max_size = max_size;
	commands->failed = false;
	commands->width = target->width;
	commands->height = target->height;
	commands->band_count = 0;
	commands->draws.count = commands->textures.count = commands->floats.count = 0;
	commands->deliveries[0].count = commands->deliveries[1].count = 0;
	check_size(commands, target->width, target->height);
}

void gpu_commands_add_band(
	struct gpu_commands *commands, struct band band, gpu_recorder *record, void *data) {
	struct band *added = &commands->bands[commands->band_count++];
	*added = band;
	added->whole = true;
	added->fragments = sgl_box_area(band.box);
	added->first_draw = commands->draws.count;
	for (int i = 0; i < 2; i++) {
		added->first_delivery[i] = commands->deliveries[i].count;
	}
	if (!commands->failed && !record(commands, band.box, data)) {
		commands->failed = true;
	}
	added->end_draw = commands->draws.count;
	for (int i = 0; i < 2; i++) {
		added->end_delivery[i] = commands->deliveries[i].count;
	}
}

void gpu_commands_finish(struct gpu_commands *commands) {
	sgl_array_finish(&commands->draws);
	sgl_array_finish(&commands->textures);
	sgl_array_finish(&commands->floats);
	sgl_array_finish(&commands->deliveries[0]);
	sgl_array_finish(&commands->deliveries[1]);
}
