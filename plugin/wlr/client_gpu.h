// Decides how the dmabufs of clients that draw on a GPU are read, and how long they are waited for.
#ifndef FOVEA_WLR_CLIENT_GPU_H
#define FOVEA_WLR_CLIENT_GPU_H

#include "settings/keys.h"
#include <wlr/render/drm_format_set.h>
#include <wlr/types/wlr_buffer.h>

struct client_gpu {
	enum dmabuf_choice choice;
	bool started;
	int display_fd; // a duplicate, until it has started; -1 if there is none
	int fd; // -1 if linux-dmabuf is not offered
	struct wlr_drm_format_set formats;
	struct transfers *transfers; // NULL if dmabufs can only be mapped
	bool is_integrated_i915;
	// The time that may still be spent waiting for GPUs, and when that was worked out.
	int64_t allowance, allowance_time;
};

void client_gpu_init(struct client_gpu *gpu);
void client_gpu_finish(struct client_gpu *gpu);
void client_gpu_set_display(struct client_gpu *gpu, int drm_fd);
// The first call makes the choice, and logs it. Returns whether linux-dmabuf is offered.
bool client_gpu_start(struct client_gpu *gpu);

// Whether it is a dmabuf that takes transfers. Any other buffer is for buffer_open().
bool client_gpu_transfers(struct client_gpu *gpu, struct wlr_buffer *buffer);

// Around a wait. The first gives its deadline on now_ns(), which is later if it is `patient`. All
// waits share one allowance, so that slow clients do not add up.
int64_t client_gpu_begin_wait(struct client_gpu *gpu, bool patient);
void client_gpu_end_wait(struct client_gpu *gpu);
// Returns whether the client's GPU has finished with the buffer, after such a wait.
bool client_gpu_await_fences(struct client_gpu *gpu, struct wlr_buffer *buffer, bool writes);

#endif
