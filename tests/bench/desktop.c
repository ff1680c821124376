#include "bench/contender.h"
#include "support/expect.h"
#include "support/stage.h"
#include "wlr/output.h"
#include <wlr/util/transform.h>

struct desktop {
	struct contender base;
	const char *mode;
	int refresh_hz;
	struct stage stage;
	struct wlr_scene_buffer **nodes;
	struct wlr_buffer *shown[TARGET_COUNT]; // held, so that the swapchain rotates
	struct stats stats; // of the last race
};

static void build_scene(struct contender *contender, const struct scene *scene) {
	struct desktop *desktop = (struct desktop *)contender;
	char override[64];
	snprintf(override, sizeof(override), "foveation.mode=%s", desktop->mode);
	stage_init(&desktop->stage, (const char *[]){override, NULL}, scene->width, scene->height,
		desktop->refresh_hz);
	desktop->nodes = calloc(scene->surface_count, sizeof(struct wlr_scene_buffer *));
	expect(desktop->nodes);
	for (int i = 0; i < scene->surface_count; i++) {
		const struct surface *surface = &scene->surfaces[i];
		struct wlr_scene_buffer *node = wlr_scene_buffer_create(&desktop->stage.scene->tree, NULL);
		wlr_scene_node_set_position(&node->node, surface->box.x, surface->box.y);
		wlr_scene_buffer_set_dest_size(node, surface->box.width, surface->box.height);
		wlr_scene_buffer_set_transform(node, wlr_output_transform_invert(surface->transform));
		wlr_scene_buffer_set_opacity(node, surface->opacity);
		pixman_region32_t opaque;
		pixman_region32_init_rect(&opaque, surface->opaque.x - surface->box.x,
			surface->opaque.y - surface->box.y, surface->opaque.width, surface->opaque.height);
		wlr_scene_buffer_set_opaque_region(node, &opaque);
		pixman_region32_fini(&opaque);
		desktop->nodes[i] = node;
	}
}

static void draw(struct contender *contender, const struct scene *scene, int target) {
	struct desktop *desktop = (struct desktop *)contender;
	for (int i = 0; i < scene->surface_count; i++) {
		wlr_scene_buffer_set_buffer(desktop->nodes[i], scene->surfaces[i].source.buffer);
	}
	wlr_buffer_unlock(desktop->shown[target]);
	desktop->shown[target] = stage_draw(&desktop->stage);
}

// Enough frames for `auto` to make up its mind.
static void load(struct contender *contender, const struct scene *scene) {
	build_scene(contender, scene);
	for (int i = 0; i < 4 * TARGET_COUNT; i++) {
		draw(contender, scene, i % TARGET_COUNT);
	}
}

static void unload(struct contender *contender) {
	struct desktop *desktop = (struct desktop *)contender;
	desktop->stats = stage_output(&desktop->stage)->stats;
	for (int i = 0; i < TARGET_COUNT; i++) {
		wlr_buffer_unlock(desktop->shown[i]);
		desktop->shown[i] = NULL;
	}
	free(desktop->nodes);
	stage_finish(&desktop->stage);
}

static void destroy(struct contender *contender) {
	free(contender);
}

struct contender *contender_desktop(const char *mode, int refresh_hz) {
	struct desktop *desktop = malloc(sizeof(*desktop));
	expect(desktop);
	*desktop =
		(struct desktop){.base = {.load = load, .draw = draw, .unload = unload, .destroy = destroy},
			.mode = mode,
			.refresh_hz = refresh_hz};
	return &desktop->base;
}

const struct stats *contender_desktop_stats(struct contender *contender) {
	return &((struct desktop *)contender)->stats;
}
