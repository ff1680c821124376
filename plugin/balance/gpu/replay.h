// Turns a command buffer into GL calls, on the GPU's thread.
#ifndef BALANCE_GPU_REPLAY_H
#define BALANCE_GPU_REPLAY_H

#include "balance/gpu/recording.h"
#include "balance/gpu/texture_cache.h"

enum {
	MAX_PROGRAMS = 16
};

// A framebuffer that only grows.
struct canvas {
	GLuint framebuffer, texture, depth;
	int width, height;
};

struct linked_program {
	const struct gpu_program *source;
	GLuint name;
	GLint uniforms, viewport;
};

struct readback {
	GLuint buffer;
	size_t size;
	GLsync fence;
};

// Starts zeroed, but for the cache. The context's end frees its GL objects.
struct replay {
	struct texture_cache cache;
	struct linked_program programs[MAX_PROGRAMS];
	struct canvas canvases[GPU_CANVASES];
	GLuint vertices;
	struct readback readbacks[MAX_BANDS];
	char fault[256]; // set once the GPU has failed
};

void replay_begin(struct replay *replay, const struct gpu_commands *commands);
// Sends a band to the GPU and does not wait. Fails if the guard has closed or the GPU has failed.
bool replay_band(struct replay *replay, const struct gpu_commands *commands, int index,
	struct frame_guard *guard);
// Waits for it, and maps its pixels until replay_unmap().
bool replay_map(
	struct replay *replay, const struct gpu_commands *commands, int index, struct sgl_image *image);
void replay_unmap(struct replay *replay);
void replay_end(struct replay *replay);

#endif
