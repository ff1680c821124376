// Foveates triangles. The scene is drawn twice, into an inset and into a reduced image, which the
// painter then merges on the target.
#ifndef SOFTGL_FOVEATION_TRIANGLES_H
#define SOFTGL_FOVEATION_TRIANGLES_H

#include "softgl/rect/frame.h"
#include "softgl/tri/scene.h"

// Starts zeroed, and keeps its memory from frame to frame.
struct sgl_foveated_scene {
	// The two images hold a frame that has been drawn in part, and the rest must go there too.
	bool under_way;
	struct sgl_array inset, reduced; // uint32_t
	struct sgl_tiled planes[SGL_PLANES]; // the reduced image's; the inset has the target's
	struct sgl_layer periphery;
};

// Whether the scene is to be foveated. The target's old pixels are in neither image, so its frame
// must begin by clearing them all.
bool sgl_foveates_scene(const struct sgl_foveated_scene *foveated, const struct sgl_scene *scene,
	const struct sgl_frame *frame);
// In place of sgl_scene_draw(). Adds the merge to the frame, which must be empty.
bool sgl_foveated_scene_draw(struct sgl_foveated_scene *foveated, struct sgl_scene *scene,
	const struct sgl_surface *surface, struct sgl_frame *frame);
void sgl_foveated_scene_finish(struct sgl_foveated_scene *foveated);

#endif
