#include "wlr/dmabuf.h"
#include "softgl/format.h"
#include "softgl/run/clock.h"
#include "wlr/formats.h"
#include <drm_fourcc.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/dma-buf.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wlr/util/log.h>

// The driver that made a buffer decides how it is mapped, and that need not be the display's.
static void read_exporter(int fd, char name[32]) {
	char line[128];
	snprintf(line, sizeof(line), "/proc/self/fdinfo/%d", fd);
	FILE *file = fopen(line, "re");
	*name = '\0';
	if (file) {
		while (fgets(line, sizeof(line), file) && sscanf(line, "exp_name: %31s", name) != 1) {
		}
		fclose(file);
	}
}

bool dmabuf_is_cheap_to_map(const struct wlr_dmabuf_attributes *dmabuf, bool i915_is_integrated) {
	if (dmabuf->n_planes != 1 || dmabuf->modifier != DRM_FORMAT_MOD_LINEAR ||
		!format_is_known(dmabuf->format)) {
		return false;
	}
	char exporter[32];
	read_exporter(dmabuf->fd[0], exporter);
	return strcmp(exporter, "udmabuf") == 0 ||
		(i915_is_integrated && strcmp(exporter, "i915") == 0);
}

static bool describe(
	struct wlr_buffer *buffer, struct wlr_dmabuf_attributes *found, struct sgl_image *image) {
	if (!wlr_buffer_get_dmabuf(buffer, found) || found->n_planes != 1 ||
		found->modifier != DRM_FORMAT_MOD_LINEAR) {
		wlr_log(WLR_ERROR, "A buffer is neither shared memory nor a linear dmabuf");
		return false;
	}
	if (!format_from_drm(found->format, &image->format)) {
		return false;
	}
	image->stride = found->stride[0];
	if (image->stride < image->width * sgl_layouts[image->format].bytes ||
		found->offset[0] + image->stride * image->height > lseek(found->fd[0], 0, SEEK_END)) {
		wlr_log(WLR_ERROR, "A dmabuf is too small for its width and height");
		return false;
	}
	return true;
}

bool dmabuf_map(
	struct dmabuf_mapping *mapping, struct wlr_buffer *buffer, struct sgl_image *image) {
	struct wlr_dmabuf_attributes found;
	if (!describe(buffer, &found, image)) {
		return false;
	}
	int fd = found.fd[0];
	bool writable = (fcntl(fd, F_GETFL) & O_ACCMODE) == O_RDWR;
	size_t size = found.offset[0] + image->stride * image->height;
	uint8_t *start = mmap(NULL, size, PROT_READ | (writable ? PROT_WRITE : 0), MAP_SHARED, fd, 0);
	if (start == MAP_FAILED) {
		wlr_log_errno(WLR_ERROR, "Cannot map a dmabuf; with render.dmabuf = no, clients use none");
		return false;
	}
	*mapping = (struct dmabuf_mapping){
		{gpu_new_id(), fd, found.format, found.offset[0]}, start, size, .writable = writable};
	image->data = start + found.offset[0];
	return true;
}

void dmabuf_unmap(struct dmabuf_mapping *mapping) {
	if (mapping->start) {
		munmap(mapping->start, mapping->size);
	}
}

static bool is_idle(int fd, bool writes, int64_t deadline) {
	int64_t left = deadline > 0 ? deadline - now_ns() : 0;
	const struct timespec wait = {.tv_nsec = left > 0 ? left : 0};
	return ppoll(&(struct pollfd){fd, writes ? POLLOUT : POLLIN, 0}, 1, &wait, NULL) > 0;
}

int dmabuf_busy_fd(struct wlr_buffer *buffer, bool writes, int64_t deadline) {
	struct wlr_dmabuf_attributes dmabuf;
	int planes = wlr_buffer_get_dmabuf(buffer, &dmabuf) ? dmabuf.n_planes : 0;
	for (int i = 0; i < planes; i++) {
		if (!is_idle(dmabuf.fd[i], writes, deadline)) {
			return dmabuf.fd[i];
		}
	}
	return -1;
}

static void synchronise(const struct dmabuf_mapping *mapping, uint64_t phase) {
	struct dma_buf_sync sync = {mapping->sync_flags | phase};
	while (mapping->sync_flags && ioctl(mapping->dmabuf.fd, DMA_BUF_IOCTL_SYNC, &sync) != 0 &&
		(errno == EINTR || errno == EAGAIN)) {
	}
}

bool dmabuf_begin(struct dmabuf_mapping *mapping, bool writes) {
	if (writes && !mapping->writable) {
		wlr_log(WLR_ERROR, "A dmabuf that is open only for reading cannot be drawn to");
		return false;
	}
	// The ioctl would wait without a limit.
	bool idle = is_idle(mapping->dmabuf.fd, writes, 0);
	mapping->sync_flags = !idle ? 0 : writes ? DMA_BUF_SYNC_RW : DMA_BUF_SYNC_READ;
	synchronise(mapping, DMA_BUF_SYNC_START);
	return true;
}

void dmabuf_end(struct dmabuf_mapping *mapping) {
	synchronise(mapping, DMA_BUF_SYNC_END);
}
