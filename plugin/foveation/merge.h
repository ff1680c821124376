// Sets up shaders/merge.c, for the desktop and the headset.
#ifndef FOVEATION_MERGE_H
#define FOVEATION_MERGE_H

#include "foveation/foveation.h"
#include "shaders/shaders.h"
#include "softgl/rect/layer.h"

// A box of the target, drawn into memory.
struct patch {
	struct sgl_box box;
	struct sgl_image image;
};

// For pixels that both boxes hold. The periphery has been enlarged.
static inline struct sgl_shading merge_shading(sgl_fragment_shader *merge, const struct disc *disc,
	bool highlight, const struct patch *inset, const struct patch *periphery) {
	return (struct sgl_shading){
		.fragment = merge,
		.samplers = {{.image = inset->image}, {.image = periphery->image}},
		.uniforms =
			{
				[MERGE_GAZE] = disc->x,
				[MERGE_GAZE + 1] = disc->y,
				[MERGE_INSET_ORIGIN] = inset->box.x1,
				[MERGE_INSET_ORIGIN + 1] = inset->box.y1,
				[MERGE_PERIPHERY_ORIGIN] = periphery->box.x1,
				[MERGE_PERIPHERY_ORIGIN + 1] = periphery->box.y1,
				[MERGE_RADIUS] = disc->radius,
				[MERGE_BAND] = disc->band,
				[MERGE_HIGHLIGHT] = highlight,
			},
	};
}

#endif
