#include "wlr/dmabuf.h"
#include "softgl/format.h"
#include "wlr/formats.h"
#include <drm_fourcc.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/dma-buf.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wlr/util/log.h>

// Then the buffer is shown as it is: one client's GPU must not stop the desktop.
enum {
	LONGEST_WAIT_MS = 50
};

int dmabuf_open_render_node(void) {
	const char *named = getenv("WLR_RENDER_DRM_DEVICE");
	if (named) {
		int fd = open(named, O_RDWR | O_CLOEXEC);
		if (fd < 0) {
			wlr_log_errno(WLR_ERROR, "Cannot open WLR_RENDER_DRM_DEVICE, %s", named);
		}
		return fd;
	}
	glob_t nodes;
	int fd = -1;
	if (glob("/dev/dri/renderD*", 0, NULL, &nodes) == 0) {
		for (size_t i = 0; i < nodes.gl_pathc && fd < 0; i++) {
			fd = open(nodes.gl_pathv[i], O_RDWR | O_CLOEXEC);
		}
	}
	globfree(&nodes);
	return fd;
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

bool dmabuf_is_ready(int fd, bool writes, int wait_ms) {
	return poll(&(struct pollfd){fd, writes ? POLLOUT : POLLIN, 0}, 1, wait_ms) > 0;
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
	mapping->stalled =
		!dmabuf_is_ready(mapping->dmabuf.fd, writes, mapping->stalled ? 0 : LONGEST_WAIT_MS);
	mapping->sync_flags = mapping->stalled ? 0 : writes ? DMA_BUF_SYNC_RW : DMA_BUF_SYNC_READ;
	synchronise(mapping, DMA_BUF_SYNC_START);
	return true;
}

void dmabuf_end(struct dmabuf_mapping *mapping) {
	synchronise(mapping, DMA_BUF_SYNC_END);
}
