#include "wlr/buffer.h"
#include "wlr/dmabuf.h"
#include "wlr/formats.h"
#include "wlr/sealed.h"
#include <stdlib.h>
#include <wlr/interfaces/wlr_buffer.h>
#include <wlr/util/log.h>

// Kept with the buffer for its life.
struct access {
	struct wlr_addon addon;
	int users;
	bool writable;
	struct sgl_image image; // while it has users; a dmabuf's lasts
	struct dmabuf_mapping mapping;
	struct sealed_mapping *sealed; // may be NULL
};

static void destroy_access(struct wlr_addon *addon) {
	struct access *access = wl_container_of(addon, access, addon);
	wlr_addon_finish(addon);
	dmabuf_unmap(&access->mapping);
	sealed_mapping_put(access->sealed);
	free(access);
}

static const struct wlr_addon_interface access_interface = {"fovea_access", destroy_access};

static struct access *find_access(struct wlr_buffer *buffer) {
	struct access *access;
	struct wlr_addon *addon = wlr_addon_find(&buffer->addons, NULL, &access_interface);
	return addon ? wl_container_of(addon, access, addon) : NULL;
}

bool buffer_is_only_dmabuf(struct wlr_buffer *buffer) {
	struct wlr_dmabuf_attributes dmabuf;
	return buffer->impl->begin_data_ptr_access == NULL && wlr_buffer_get_dmabuf(buffer, &dmabuf);
}

bool buffer_size_is_allowed(const struct wlr_buffer *buffer) {
	if (sgl_min(buffer->width, buffer->height) < 1 ||
		sgl_max(buffer->width, buffer->height) > SGL_MAX_SIZE) {
		wlr_log(WLR_ERROR, "A buffer of %d×%d is outside the limit of %d pixels a side",
			buffer->width, buffer->height, SGL_MAX_SIZE);
		return false;
	}
	return true;
}

static struct access *get_access(struct wlr_buffer *buffer) {
	struct access *access = find_access(buffer);
	if (access) {
		return access;
	}
	if (!buffer_size_is_allowed(buffer)) {
		return NULL;
	}
	access = calloc(1, sizeof(*access));
	if (access == NULL) {
		wlr_log(WLR_ERROR, "Out of memory while opening a buffer");
		return NULL;
	}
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
	if (!wlr_buffer_begin_data_ptr_access(buffer,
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
	} else {
		wlr_buffer_end_data_ptr_access(buffer);
	}
}

bool buffer_probe(struct wlr_buffer *buffer, enum sgl_format *format) {
	struct access *access = get_access(buffer);
	struct wlr_shm_attributes shm;
	if (access && wlr_buffer_get_shm(buffer, &shm)) {
		return format_from_drm(shm.format, format);
	}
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

bool buffer_map_sealed(
	struct wlr_buffer *buffer, struct sealed_mappings *mappings, struct sgl_image *image) {
	struct access *access = find_access(buffer);
	struct wlr_shm_attributes shm;
	if (!wlr_buffer_get_shm(buffer, &shm)) {
		return false;
	}
	if (access->sealed == NULL) {
		access->sealed = sealed_mapping_get(mappings, &shm);
	}
	if (access->sealed == NULL) {
		return false;
	}
	*image = (struct sgl_image){
		access->sealed->data + shm.offset, shm.stride, buffer->width, buffer->height, 0};
	return format_from_drm(shm.format, &image->format);
}
