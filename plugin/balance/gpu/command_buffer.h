// A command buffer: what a GPU is to draw, as plain data. It is recorded on the caller's thread and
// replayed on the GPU's, so a slow or hung GPU holds nothing of the caller's.
#ifndef BALANCE_GPU_COMMAND_BUFFER_H
#define BALANCE_GPU_COMMAND_BUFFER_H

#include "softgl/format.h"
#include "softgl/modes.h"
#include <pixman.h>

enum {
	GPU_UNIFORMS = 32, // vec4s
	GPU_TEXTURES = 4,
	GPU_ATTRIBUTES = 4,
	GPU_CHANGES = 16,
};

// GLSL ES 3.00, with a lasting address. Both stages are given `vec4 uniforms[]`, `vec2 viewport`
// (the size of what is drawn to), and `sampler2D texture0` to `texture3`, which are bilinear and
// clamped. The vertex shader has `vec4 attribute0` to `attribute3`, and the fragment shader writes
// `vec4 color`. As in softgl, channels are blue, green, red and alpha, and row 0 lies at y = -1.
struct gpu_program {
	const char *vertex, *fragment;
};

// The identity of a picture that changes, so that a GPU keeps it and uploads only the changes.
struct gpu_source {
	uint64_t id, change_count;
	struct sgl_box changes[GPU_CHANGES]; // a ring
};

// Never 0, and never the same twice.
uint64_t gpu_new_id(void);
void gpu_source_change(struct gpu_source *source, struct sgl_box texels);

// The same memory as an image, in linear layout.
struct gpu_dmabuf {
	uint64_t id; // 0 if there is none
	int fd;
	uint32_t drm_format, offset;
};

// What is drawn to. A scratch picture is for one draw to leave to another.
enum gpu_canvas {
	GPU_TARGET,
	GPU_SCRATCH,
	GPU_OTHER_SCRATCH,
	GPU_CANVASES,
};

struct gpu_texture {
	enum gpu_canvas scratch; // if it names one, the rest is unused
	struct gpu_source source;
	struct sgl_image image; // must last until the frame is finished
	struct sgl_box needed; // the texels that the draw reads
	struct gpu_dmabuf dmabuf;
};

// Triangles.
struct gpu_draw {
	const struct gpu_program *program;
	enum gpu_canvas canvas;
	bool depth_test; // for the target alone; the nearer wins
	enum sgl_blend blend;
	const float *uniforms;
	int uniform_count; // in vec4s
	const struct gpu_texture *textures;
	int texture_count;
	const float *vertices;
	int vertex_count, attribute_count; // each attribute is a vec4
	// From gpu_new_id(), for vertices that never change. They are then kept on the GPU, and must
	// last until the frame is finished. All else is copied.
	uint64_t mesh;
};

struct gpu_commands;

// Records the draws of one band of the target, to which they are scissored. The band begins
// transparent. Returning false leaves the GPU's region to the CPUs.
typedef bool gpu_recorder(struct gpu_commands *commands, struct sgl_box band, void *data);

// If one of these meets a limit of the GPU or of memory, the region goes to the CPUs too.
void gpu_commands_draw(struct gpu_commands *commands, const struct gpu_draw *draw);
// Gives the band its two scratch pictures, transparent and at least this large.
void gpu_commands_use_scratch(struct gpu_commands *commands, int width, int height);
// Without this the whole band is copied to the target. With it only such regions are, or are
// blended over it. They must not overlap.
void gpu_commands_deliver(
	struct gpu_commands *commands, const pixman_region32_t *region, enum sgl_blend blend);
// Without this, the band's fragments are its pixels.
void gpu_commands_set_fragments(struct gpu_commands *commands, int64_t fragments);

#endif
