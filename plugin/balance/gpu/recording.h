// The inside of a command buffer.
#ifndef BALANCE_GPU_RECORDING_H
#define BALANCE_GPU_RECORDING_H

#include "balance/gpu/command_buffer.h"
#include "softgl/array.h"

// One band is uploaded while the one before is drawn and read back.
enum {
	MAX_BANDS = 8
};

struct recorded_draw {
	struct gpu_draw draw; // its pointers have been replaced by these, but for a mesh's
	size_t first_uniform, first_vertex; // in `floats`
	size_t first_texture;
};

struct band {
	struct sgl_box box;
	int end_row; // of tiles
	double cost; // on a CPU
	int64_t fragments;
	size_t first_draw, end_draw;
	bool whole; // it is copied, and the deliveries say nothing
	size_t first_delivery[2], end_delivery[2]; // by enum sgl_blend
	int scratch_width, scratch_height;
	bool has_depth;
};

struct gpu_commands {
	int max_size; // of the GPU's textures
	bool failed;
	int width, height; // of the target
	struct band bands[MAX_BANDS];
	int band_count;
	struct sgl_array draws; // struct recorded_draw
	struct sgl_array textures; // struct gpu_texture
	struct sgl_array floats;
	struct sgl_array deliveries[2]; // struct sgl_box
};

void gpu_commands_begin(
	struct gpu_commands *commands, const struct sgl_image *target, int max_size);
// `band` has its box, row and cost set.
void gpu_commands_add_band(
	struct gpu_commands *commands, struct band band, gpu_recorder *record, void *data);
void gpu_commands_finish(struct gpu_commands *commands);

#endif
