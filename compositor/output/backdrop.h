// What an output shows where no client covers it.
#ifndef COMPOSITOR_OUTPUT_BACKDROP_H
#define COMPOSITOR_OUTPUT_BACKDROP_H

struct outputs;

struct backdrop {
	struct wlr_scene_rect *color;
	struct wlr_scene_buffer *hints, *lock_warning;
};

void backdrop_init(struct backdrop *backdrop, struct outputs *outputs);
void backdrop_finish(struct backdrop *backdrop);
void backdrops_update(struct outputs *outputs);

#endif
