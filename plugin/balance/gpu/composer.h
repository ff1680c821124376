// Records for a GPU what softgl has recorded for the CPUs, so that both give the same pixels.
#ifndef BALANCE_GPU_COMPOSER_H
#define BALANCE_GPU_COMPOSER_H

#include "balance/gpu/painter.h"
#include "balance/workers.h"

// Starts zeroed, and keeps its memory from frame to frame.
struct composer {
	struct sgl_frame *frame;
	// What has no layer under it that hides the target is opaque all the same, as in wlr_scene's
	// frames. Otherwise such places are left to the CPUs: blending the layers first and the target
	// last would saturate differently.
	bool covers_target;
	// Sets the source and the dmabuf of the texture that has this image.
	void (*identify)(void *data, const struct sgl_image *image, struct gpu_texture *texture);
	// Draws what a box shader would, from its data. A reduced box goes to the corner of
	// GPU_SCRATCH, and a sharp one to its place in the target. Returns false if it cannot. May be
	// NULL.
	bool (*draw_box_shader)(
		struct gpu_commands *commands, const void *data, const struct sgl_box_request *request);
	void *data;

	// Of what has been recorded.
	bool foveated;
	double saving;
	int64_t fragments;

	struct sgl_array pieces; // struct sgl_piece, cut to the band
	struct gpu_painter painter;
	struct sgl_array boxes; // pixman_box32_t
	struct quads quads;
};

// Its data is a composer.
gpu_recorder composer_record;
// After the frame: adds to softgl's foveation report what the GPUs have delivered. CPUs that stole
// their tiles count for themselves.
void composer_conclude(struct composer *composer, const int64_t fragments[MAX_WORKERS]);
void composer_finish(struct composer *composer);

#endif
