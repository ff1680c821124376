#include "wlr/client_gpu.h"
#include "wlr/buffer.h"
#include "wlr/dmabuf.h"
#include "wlr/formats.h"
#include "wlr/render_node.h"
#include "wlr/transfer.h"
#include <drm_fourcc.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <wlr/util/log.h>
#include <xf86drm.h>

enum {
	USUAL_WAIT_MS = 8,
	LONGEST_WAIT_MS = 50
};

static void close_fd(int *fd) {
	if (*fd >= 0) {
		close(*fd);
	}
	*fd = -1;
}

void client_gpu_init(struct client_gpu *gpu) {
	*gpu = (struct client_gpu){.display_fd = -1, .fd = -1};
}

void client_gpu_finish(struct client_gpu *gpu) {
	transfers_destroy(gpu->transfers);
	wlr_drm_format_set_finish(&gpu->formats);
	close_fd(&gpu->display_fd);
	close_fd(&gpu->fd);
}

void client_gpu_set_display(struct client_gpu *gpu, int drm_fd) {
	if (!gpu->started && gpu->display_fd < 0 && drm_fd >= 0) {
		gpu->display_fd = fcntl(drm_fd, F_DUPFD_CLOEXEC, 0);
	}
}

// Returns the words for the log, or NULL if there is no way.
static const char *choose_route(struct client_gpu *gpu) {
	gpu->is_integrated_i915 = render_node_is_integrated_i915(gpu->fd);
	gpu->transfers = gpu->choice == DMABUF_MAP ? NULL : transfers_create(gpu->fd, &gpu->formats);
	if (gpu->transfers) {
		return "read back through GLES2";
	}
	bool maps = gpu->choice == DMABUF_MAP || gpu->is_integrated_i915;
	return maps && formats_list(&gpu->formats, DRM_FORMAT_MOD_LINEAR) ? "linear, and mapped" : NULL;
}

bool client_gpu_start(struct client_gpu *gpu) {
	if (gpu->started) {
		return gpu->fd >= 0;
	}
	gpu->started = true;
	gpu->fd = gpu->choice == DMABUF_NO ? -1 : render_node_open(gpu->display_fd);
	close_fd(&gpu->display_fd);
	if (gpu->fd < 0) {
		wlr_log(WLR_INFO, "Programs use shared memory: %s",
			gpu->choice == DMABUF_NO ? "render.dmabuf is off"
									 : "there is no GPU, or none is awake");
		return false;
	}
	char *name = drmGetDeviceNameFromFd2(gpu->fd);
	const char *route = choose_route(gpu), *node = name ? name : "the GPU";
	if (route) {
		wlr_log(WLR_INFO, "Programs may draw on %s; their dmabufs are %s", node, route);
	} else {
		wlr_log(WLR_INFO, "Programs use shared memory: GLES2 cannot read dmabufs on %s", node);
		close_fd(&gpu->fd);
	}
	free(name);
	return route != NULL;
}

bool client_gpu_transfers(struct client_gpu *gpu, struct wlr_buffer *buffer) {
	struct wlr_dmabuf_attributes dmabuf;
	return buffer_is_only_dmabuf(buffer) && wlr_buffer_get_dmabuf(buffer, &dmabuf) &&
		client_gpu_start(gpu) && gpu->transfers &&
		!dmabuf_is_cheap_to_map(&dmabuf, gpu->is_integrated_i915);
}

// The allowance grows by half of the time that is not spent waiting.
int64_t client_gpu_begin_wait(struct client_gpu *gpu, bool patient) {
	int64_t now = now_ns(), most = LONGEST_WAIT_MS * NS_PER_MS, usual = USUAL_WAIT_MS * NS_PER_MS;
	gpu->allowance += (now - gpu->allowance_time) / 2;
	gpu->allowance = gpu->allowance < most ? gpu->allowance : most;
	gpu->allowance_time = now;
	return now + (patient || gpu->allowance < usual ? gpu->allowance : usual);
}

void client_gpu_end_wait(struct client_gpu *gpu) {
	int64_t now = now_ns(), waited = now - gpu->allowance_time;
	gpu->allowance = waited < gpu->allowance ? gpu->allowance - waited : 0;
	gpu->allowance_time = now;
}

bool client_gpu_await_fences(struct client_gpu *gpu, struct wlr_buffer *buffer, bool writes) {
	if (!buffer_is_only_dmabuf(buffer)) {
		return true;
	}
	int64_t deadline = client_gpu_begin_wait(gpu, false);
	bool ready = dmabuf_busy_fd(buffer, writes, deadline) < 0;
	client_gpu_end_wait(gpu);
	return ready;
}
