// Records for a GPU what softgl has recorded for the CPUs, so that both give the same pixels.
#ifndef BALANCE_GPU_COMPOSER_H
#define BALANCE_GPU_COMPOSER_H

#include "balance/gpu/patches.h"
#include "balance/gpu/twins.h"
#include "balance/workers.h"

// Starts zeroed, and keeps its memory from frame to frame.
struct composer {
	const struct sgl_context *gl;
	struct views_frame *views; // NULL for a sharp frame
	// What has no layer under it that hides the target is opaque all the same, as in wlr_scene's
	// frames. Otherwise such places are left to the CPUs: blending the layers first and the target
	// last would saturate differently.
	bool covers_target;
	// Sets the source and the dmabuf of the texture that has this image.
	void (*identify)(void *data, const struct sgl_image *image, struct gpu_texture *texture);
	void *data;

	// Of what has been recorded.
	bool foveated;
	double saving;
	int64_t fragments;

	struct sgl_array pieces; // struct sgl_piece, cut to the band
	struct patches patches;
	struct sgl_array boxes; // pixman_box32_t
	struct quads quads;
};

// Its data is a composer.
gpu_recorder composer_record;
// After the frame: tells the views of as much as the GPUs, and not thieves, have delivered.
void composer_conclude(struct composer *composer, const int64_t fragments[MAX_WORKERS]);
void composer_finish(struct composer *composer);

#endif
