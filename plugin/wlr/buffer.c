#include "wlr/buffer.h"
#include "wlr/dmabuf.h"
#include "wlr/formats.h"
#include "wlr/sigbus.h"
#include <stdlib.h>
#include <wlr/interfaces/wlr_buffer.h>
#include <wlr/util/log.h>

// Kept with the buffer for its life.
struct access {
	struct wlr_addon addon;
	const struct wlr_buffer_impl *impl; // the buffer's own
	int users;
	bool writable;
	struct sgl_image image; // while it has users; a dmabuf's lasts
	struct dmabuf_mapping mapping;
};

static void destroy_access(struct wlr_addon *addon) {
	struct access *access = wl_container_of(addon, access, addon);
	wlr_addon_finish(addon);
	dmabuf_unmap(&access->mapping);
	free(access);
}

static const struct wlr_addon_interface access_interface = {"fovea_access", destroy_access};

static struct access *find_access(struct wlr_buffer *buffer) {
	struct access *access;
	struct wlr_addon *addon = wlr_addon_find(&buffer->addons, NULL, &access_interface);
	return addon ? wl_container_of(addon, access, addon) : NULL;
}

static struct access *get_access(struct wlr_buffer *buffer) {
	struct access *access = find_access(buffer);
	if (access) {
		return access;
	}
	if (sgl_min(buffer->width, buffer->height) < 1 ||
		sgl_max(buffer->width, buffer->height) > SGL_MAX_SIZE) {
		wlr_log(WLR_ERROR, "A buffer of %d×%d is outside the limit of %d pixels a side",
			buffer->width, buffer->height, SGL_MAX_SIZE);
		return NULL;
	}
	access = calloc(1, sizeof(*access));
	if (access == NULL) {
		wlr_log(WLR_ERROR, "Out of memory while opening a buffer");
		return NULL;
	}
	access->impl = buffer->impl;
	access->image = (struct sgl_image){.width = buffer->width, .height = buffer->height};
	if (buffer->impl->begin_data_ptr_access == NULL &&
		!dmabuf_map(&access->mapping, buffer, &access->image)) {
		free(access);
		return NULL;
	}
	wlr_addon_init(&access->addon, &buffer->addons, NULL, &access_interface);
	return access;
}

static bool is_mapped(const struct access *access) {
	return access->mapping.dmabuf.id != 0;
}

static bool begin_access(struct access *access, struct wlr_buffer *buffer, bool writes) {
	access->writable = writes;
	if (is_mapped(access)) {
		return dmabuf_begin(&access->mapping, writes);
	}
	uint32_t drm_format;
	size_t stride;
	if (buffer->accessing_data_ptr ||
		!wlr_buffer_begin_data_ptr_access(buffer,
			WLR_BUFFER_DATA_PTR_ACCESS_READ | (writes ? WLR_BUFFER_DATA_PTR_ACCESS_WRITE : 0),
			&access->image.data, &drm_format, &stride)) {
		wlr_log(WLR_ERROR, "A buffer is not in memory that the CPU can reach");
		return false;
	}
	if (!format_from_drm(drm_format, &access->image.format)) {
		wlr_buffer_end_data_ptr_access(buffer);
		return false;
	}
	access->image.stride = (ptrdiff_t)stride;
	return true;
}

bool buffer_open(struct wlr_buffer *buffer, bool writes, struct sgl_image *image) {
	struct access *access = get_access(buffer);
	if (access == NULL || (access->users == 0 && !begin_access(access, buffer, writes))) {
		return false;
	}
	if (writes && !access->writable) {
		wlr_log(WLR_ERROR, "A buffer cannot be drawn to while a frame reads it");
		return false;
	}
	access->users++;
	*image = access->image;
	return true;
}

void buffer_close(struct wlr_buffer *buffer) {
	struct access *access = find_access(buffer);
	if (--access->users > 0) {
		return;
	}
	if (is_mapped(access)) {
		dmabuf_end(&access->mapping);
		return;
	}
	buffer->impl = access->impl;
	buffer->accessing_data_ptr = true;
	sigbus_hold();
	wlr_buffer_end_data_ptr_access(buffer);
	sigbus_release();
}

bool buffer_probe(struct wlr_buffer *buffer, enum sgl_format *format) {
	struct access *access = get_access(buffer);
	// Opening a dmabuf would wait for its GPU.
	if (access && !is_mapped(access)) {
		struct sgl_image image;
		if (!buffer_open(buffer, false, &image)) {
			return false;
		}
		buffer_close(buffer);
	}
	*format = access ? access->image.format : 0;
	return access != NULL;
}

struct gpu_dmabuf buffer_dmabuf(struct wlr_buffer *buffer) {
	return find_access(buffer)->mapping.dmabuf;
}

// wlroots aborts if an open buffer is opened again, and a client can make it do that: by committing
// a single-pixel buffer twice, or by capturing into a buffer that it shows. So a buffer that stays
// open looks closed, and has this stand-in for its functions, which hands out the open pointer.
static const struct wlr_buffer_impl stand_in;

static bool stand_in_begin(
	struct wlr_buffer *buffer, uint32_t flags, void **data, uint32_t *format, size_t *stride) {
	const struct access *access = find_access(buffer);
	*data = access->image.data;
	*format = format_to_drm(access->image.format);
	*stride = access->image.stride;
	// Shared memory is always mapped for writing.
	return access->writable || access->impl->get_shm || !(flags & WLR_BUFFER_DATA_PTR_ACCESS_WRITE);
}

static void stand_in_end(struct wlr_buffer *buffer) {
}

static bool stand_in_get_dmabuf(struct wlr_buffer *buffer, struct wlr_dmabuf_attributes *found) {
	buffer->impl = find_access(buffer)->impl;
	bool has = wlr_buffer_get_dmabuf(buffer, found);
	buffer->impl = &stand_in;
	return has;
}

static bool stand_in_get_shm(struct wlr_buffer *buffer, struct wlr_shm_attributes *found) {
	buffer->impl = find_access(buffer)->impl;
	bool has = wlr_buffer_get_shm(buffer, found);
	buffer->impl = &stand_in;
	return has;
}

// It needs no `destroy`, since an open buffer is locked.
static const struct wlr_buffer_impl stand_in = {
	.get_dmabuf = stand_in_get_dmabuf,
	.get_shm = stand_in_get_shm,
	.begin_data_ptr_access = stand_in_begin,
	.end_data_ptr_access = stand_in_end,
};

void buffer_keep_open(struct wlr_buffer *buffer) {
	if (buffer->accessing_data_ptr) {
		buffer->impl = &stand_in;
		buffer->accessing_data_ptr = false;
	}
}
