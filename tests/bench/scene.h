// What is drawn: surfaces of noise, so that no flat colour helps.
#ifndef TESTS_BENCH_SCENE_H
#define TESTS_BENCH_SCENE_H

#include "softgl/image.h"
#include "support/random.h"
#include <wlr/render/pass.h>
#include <wlr/types/wlr_scene.h>

enum {
	TARGET_COUNT = 3,
	FULL_FRAME_SCENES = 7
};

// In shared memory, as a client's buffers and a software output's are.
struct shared_image {
	struct sgl_image image;
	struct wlr_buffer *buffer;
};

struct surface {
	struct shared_image source;
	struct wlr_box box, opaque; // on the target
	enum wl_output_transform transform;
	enum wlr_scale_filter_mode filter;
	float opacity;
	// Set by scene_clip(), as wlr_scene would.
	pixman_region32_t clip;
	bool blend;
};

struct scene {
	int width, height;
	struct shared_image targets[TARGET_COUNT];
	struct surface *surfaces; // from the bottom up
	int surface_count;
	struct random random;
};

struct surface_shape {
	struct wlr_box box;
	double scale; // the size on screen over the buffer's; 0 for 1
	enum wl_output_transform transform;
	enum sgl_format format;
	double alpha; // of the buffer's pixels; 0 for 1
	int shadow; // the width of a translucent border
	float opacity; // 0 for 1
};

// The first FULL_FRAME_SCENES of these make the headline figure. NULL ends them.
extern const char *const scene_names[];

struct scene *scene_create(int width, int height, enum sgl_format format);
struct scene *scene_create_named(const char *name, int width, int height);
void scene_destroy(struct scene *scene);
struct surface *scene_add(struct scene *scene, struct surface_shape shape);
// Clips the surfaces to the damage, or to the target, less what opaque ones hide.
void scene_clip(struct scene *scene, const struct wlr_box *damage);

// Adds a tree with a node for each surface.
struct wlr_scene_tree *scene_show(const struct scene *scene, struct wlr_scene_tree *parent);
// Gives each of those its buffer anew.
void scene_damage(const struct scene *scene, struct wlr_scene_tree *tree);

#endif
