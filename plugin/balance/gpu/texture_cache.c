#include "balance/gpu/texture_cache.h"
#include "foveation/region_box.h"
#include "shaders/quad.h"
#include "softgl/format.h"
#include "softgl/job.h"
#include <drm_fourcc.h>
#include <fcntl.h>
#include <pixman.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
	STAGING_BYTES = 16 << 20,
	// The caller's thread may have to wait for one such copy.
	CHUNK_BYTES = 512 << 10,
};

struct cache_entry {
	uint64_t id;
	int64_t last_used;
	GLuint texture, buffer; // a dmabuf that could not be imported has neither
	uint64_t change_count;
	pixman_region32_t current; // the texels that are up to date
};

GLuint texture_create(int width, int height) {
	GLuint texture;
	glGenTextures(1, &texture);
	glBindTexture(GL_TEXTURE_2D, texture);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
	if (width > 0) {
		glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, width, height);
	}
	return texture;
}

static struct cache_entry *find(struct texture_cache *cache, uint64_t id) {
	struct cache_entry *entries = cache->entries.data;
	for (size_t i = 0; i < cache->entries.count; i++) {
		if (entries[i].id == id) {
			entries[i].last_used = cache->now;
			return &entries[i];
		}
	}
	return NULL;
}

static struct cache_entry *add_entry(struct texture_cache *cache, uint64_t id) {
	struct cache_entry *entry = sgl_array_reserve(&cache->entries, 1, sizeof(*entry));
	if (entry) {
		cache->entries.count++;
		*entry = (struct cache_entry){.id = id, .last_used = cache->now};
		pixman_region32_init(&entry->current);
	}
	return entry;
}

static void forget_changes(struct cache_entry *entry, const struct gpu_source *source) {
	// This also holds for a frame that is older than the last one drawn.
	if (source->change_count - entry->change_count > GPU_CHANGES) {
		pixman_region32_clear(&entry->current);
		entry->change_count = source->change_count;
	}
	for (; entry->change_count < source->change_count; entry->change_count++) {
		pixman_region32_t changed;
		region_init_box(&changed, source->changes[entry->change_count % GPU_CHANGES]);
		pixman_region32_subtract(&entry->current, &entry->current, &changed);
		pixman_region32_fini(&changed);
	}
}

static void *map_staging(struct texture_cache *cache, size_t size) {
	if (cache->staging == 0) {
		glGenBuffers(1, &cache->staging);
		glBindBuffer(GL_PIXEL_UNPACK_BUFFER, cache->staging);
		glBufferData(GL_PIXEL_UNPACK_BUFFER, STAGING_BYTES, NULL, GL_STREAM_DRAW);
	}
	if (cache->staging_used + size > STAGING_BYTES) {
		cache->staging_used = 0;
		if (!device_await(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0))) {
			return NULL;
		}
	}
	return glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, (GLintptr)cache->staging_used, (GLsizeiptr)size,
		GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
}

static bool upload(struct texture_cache *cache, const struct sgl_image *image, struct sgl_box box,
	struct frame_guard *guard) {
	int width = sgl_box_width(box), height = sgl_box_height(box);
	size_t size = (size_t)width * height * 4;
	struct sgl_image staged = {map_staging(cache, size), width * 4, width, height, SGL_ARGB8888};
	if (staged.data == NULL) {
		return false;
	}
	bool copied = frame_guard_enter(guard);
	if (copied) {
		const struct quad quad = quad_copying(box, 0, 0);
		quad_begin(cache->copier, &staged);
		quad_draw(&quad, image, &staged);
		copied = quad_finish();
		frame_guard_leave(guard);
	}
	if (!glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER) || !copied) {
		return false;
	}
	// NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
	const void *offset = (const void *)cache->staging_used;
	glTexSubImage2D(
		GL_TEXTURE_2D, 0, box.x1, box.y1, width, height, GL_RGBA, GL_UNSIGNED_BYTE, offset);
	cache->staging_used += (size + 255) & ~(size_t)255;
	return true;
}

static bool refresh(struct texture_cache *cache, struct cache_entry *entry,
	const struct gpu_texture *texture, struct frame_guard *guard) {
	pixman_region32_t stale;
	region_init_box(&stale, texture->needed);
	bool fresh = pixman_region32_subtract(&stale, &stale, &entry->current);
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(&stale, &count);
	for (int i = 0; i < count; i++) {
		struct sgl_box box = region_box(&boxes[i]);
		int rows = CHUNK_BYTES / 4 / sgl_box_width(box);
		for (struct sgl_box chunk = {0};
			fresh && sgl_box_next_part(&chunk, box, SGL_MAX_SIZE, rows);) {
			fresh = upload(cache, &texture->image, chunk, guard) &&
				region_add_box(&entry->current, chunk);
		}
	}
	pixman_region32_fini(&stale);
	return fresh;
}

// Returns 0 if the driver refuses.
static GLuint import(const struct device *device, const struct gpu_texture *texture, int fd) {
	const struct gpu_dmabuf *dmabuf = &texture->dmabuf;
	const EGLint attributes[] = {EGL_WIDTH, texture->image.width, EGL_HEIGHT, texture->image.height,
		EGL_LINUX_DRM_FOURCC_EXT, (EGLint)dmabuf->drm_format, EGL_DMA_BUF_PLANE0_FD_EXT, fd,
		EGL_DMA_BUF_PLANE0_OFFSET_EXT, (EGLint)dmabuf->offset, EGL_DMA_BUF_PLANE0_PITCH_EXT,
		(EGLint)texture->image.stride, EGL_DMA_BUF_PLANE0_MODIFIER_LO_EXT, DRM_FORMAT_MOD_LINEAR,
		EGL_DMA_BUF_PLANE0_MODIFIER_HI_EXT, 0, EGL_NONE};
	EGLImageKHR image =
		eglCreateImageKHR(device->display, EGL_NO_CONTEXT, EGL_LINUX_DMA_BUF_EXT, NULL, attributes);
	if (image == EGL_NO_IMAGE_KHR) {
		return 0;
	}
	GLuint name = texture_create(0, 0);
	glEGLImageTargetTexture2DOES(GL_TEXTURE_2D, image);
	eglDestroyImageKHR(device->display, image);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_BLUE);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_B, GL_RED);
	// Some drivers take linear buffers only as external textures.
	if (glGetError() != GL_NO_ERROR) {
		glDeleteTextures(1, &name);
		return 0;
	}
	return name;
}

static GLuint imported(
	struct texture_cache *cache, const struct gpu_texture *texture, struct frame_guard *guard) {
	struct cache_entry *entry = find(cache, texture->dmabuf.id);
	if (entry == NULL && frame_guard_enter(guard)) {
		int fd = fcntl(texture->dmabuf.fd, F_DUPFD_CLOEXEC, 0);
		frame_guard_leave(guard);
		if (fd < 0) {
			return 0;
		}
		entry = add_entry(cache, texture->dmabuf.id);
		if (entry) {
			entry->texture = import(cache->device, texture, fd);
		}
		close(fd);
	}
	return entry ? entry->texture : 0;
}

bool texture_cache_bind_texture(
	struct texture_cache *cache, const struct gpu_texture *texture, struct frame_guard *guard) {
	GLuint name =
		texture->dmabuf.id && cache->device->imports_dmabufs ? imported(cache, texture, guard) : 0;
	if (name) {
		glBindTexture(GL_TEXTURE_2D, name);
		return true;
	}
	struct cache_entry *entry = find(cache, texture->source.id);
	if (entry == NULL) {
		entry = add_entry(cache, texture->source.id);
		if (entry == NULL) {
			return false;
		}
		entry->texture = texture_create(texture->image.width, texture->image.height);
	}
	glBindTexture(GL_TEXTURE_2D, entry->texture);
	forget_changes(entry, &texture->source);
	return refresh(cache, entry, texture, guard);
}

static struct cache_entry *upload_mesh(
	struct texture_cache *cache, const struct gpu_draw *draw, struct frame_guard *guard) {
	size_t size = (size_t)draw->vertex_count * draw->attribute_count * 16;
	void *vertices = malloc(size);
	struct cache_entry *entry = NULL;
	if (vertices && frame_guard_enter(guard)) {
		memcpy(vertices, draw->vertices, size);
		frame_guard_leave(guard);
		entry = add_entry(cache, draw->mesh);
	}
	if (entry) {
		glGenBuffers(1, &entry->buffer);
		glBindBuffer(GL_ARRAY_BUFFER, entry->buffer);
		glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, vertices, GL_STATIC_DRAW);
	}
	free(vertices);
	return entry;
}

bool texture_cache_bind_mesh(
	struct texture_cache *cache, const struct gpu_draw *draw, struct frame_guard *guard) {
	struct cache_entry *entry = find(cache, draw->mesh);
	if (entry == NULL) {
		entry = upload_mesh(cache, draw, guard);
	}
	if (entry) {
		glBindBuffer(GL_ARRAY_BUFFER, entry->buffer);
	}
	return entry != NULL;
}

void texture_cache_evict(struct texture_cache *cache, int64_t before) {
	struct cache_entry *entries = cache->entries.data;
	for (size_t i = cache->entries.count; i-- > 0;) {
		if (entries[i].last_used < before) {
			glDeleteTextures(1, &entries[i].texture);
			glDeleteBuffers(1, &entries[i].buffer);
			pixman_region32_fini(&entries[i].current);
			entries[i] = entries[--cache->entries.count];
		}
	}
}

void texture_cache_finish(struct texture_cache *cache) {
	texture_cache_evict(cache, INT64_MAX);
	sgl_array_finish(&cache->entries);
}
