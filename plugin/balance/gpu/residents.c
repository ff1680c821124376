#include "balance/gpu/residents.h"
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
	// The lender may have to wait for one such copy.
	CHUNK_BYTES = 512 << 10,
};

struct resident {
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

static struct resident *find(struct residents *residents, uint64_t id) {
	struct resident *entries = residents->entries.data;
	for (size_t i = 0; i < residents->entries.count; i++) {
		if (entries[i].id == id) {
			entries[i].last_used = residents->now;
			return &entries[i];
		}
	}
	return NULL;
}

static struct resident *admit(struct residents *residents, uint64_t id) {
	struct resident *resident = sgl_array_reserve(&residents->entries, 1, sizeof(*resident));
	if (resident) {
		residents->entries.count++;
		*resident = (struct resident){.id = id, .last_used = residents->now};
		pixman_region32_init(&resident->current);
	}
	return resident;
}

static void forget_changes(struct resident *resident, const struct gpu_source *source) {
	// This also holds for a frame that is older than the last one drawn.
	if (source->change_count - resident->change_count > GPU_CHANGES) {
		pixman_region32_clear(&resident->current);
		resident->change_count = source->change_count;
	}
	for (; resident->change_count < source->change_count; resident->change_count++) {
		pixman_region32_t changed;
		region_init_box(&changed, source->changes[resident->change_count % GPU_CHANGES]);
		pixman_region32_subtract(&resident->current, &resident->current, &changed);
		pixman_region32_fini(&changed);
	}
}

static void *map_staging(struct residents *residents, size_t size) {
	if (residents->staging == 0) {
		glGenBuffers(1, &residents->staging);
		glBindBuffer(GL_PIXEL_UNPACK_BUFFER, residents->staging);
		glBufferData(GL_PIXEL_UNPACK_BUFFER, STAGING_BYTES, NULL, GL_STREAM_DRAW);
	}
	if (residents->staging_used + size > STAGING_BYTES) {
		residents->staging_used = 0;
		if (!device_await(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0))) {
			return NULL;
		}
	}
	return glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, (GLintptr)residents->staging_used,
		(GLsizeiptr)size,
		GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
}

static bool upload(struct residents *residents, const struct sgl_image *image, struct sgl_box box,
	struct loan *loan) {
	int width = sgl_box_width(box), height = sgl_box_height(box);
	size_t size = (size_t)width * height * 4;
	struct sgl_image staged = {
		map_staging(residents, size), width * 4, width, height, SGL_ARGB8888};
	if (staged.data == NULL) {
		return false;
	}
	bool copied = loan_borrow(loan);
	if (copied) {
		const struct quad quad = quad_copying(box, 0, 0);
		quad_begin(residents->copier, &staged);
		quad_draw(&quad, image, &staged);
		copied = quad_finish();
		loan_return(loan);
	}
	if (!glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER) || !copied) {
		return false;
	}
	// NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
	const void *offset = (const void *)residents->staging_used;
	glTexSubImage2D(
		GL_TEXTURE_2D, 0, box.x1, box.y1, width, height, GL_RGBA, GL_UNSIGNED_BYTE, offset);
	residents->staging_used += (size + 255) & ~(size_t)255;
	return true;
}

static bool refresh(struct residents *residents, struct resident *resident,
	const struct gpu_texture *texture, struct loan *loan) {
	pixman_region32_t stale;
	region_init_box(&stale, texture->needed);
	bool fresh = pixman_region32_subtract(&stale, &stale, &resident->current);
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(&stale, &count);
	for (int i = 0; i < count; i++) {
		struct sgl_box box = region_box(&boxes[i]);
		int rows = CHUNK_BYTES / 4 / sgl_box_width(box);
		for (struct sgl_box chunk = {0};
			fresh && sgl_box_next_part(&chunk, box, SGL_MAX_SIZE, rows);) {
			fresh = upload(residents, &texture->image, chunk, loan) &&
				region_add_box(&resident->current, chunk);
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
	struct residents *residents, const struct gpu_texture *texture, struct loan *loan) {
	struct resident *resident = find(residents, texture->dmabuf.id);
	if (resident == NULL && loan_borrow(loan)) {
		int fd = fcntl(texture->dmabuf.fd, F_DUPFD_CLOEXEC, 0);
		loan_return(loan);
		if (fd < 0) {
			return 0;
		}
		resident = admit(residents, texture->dmabuf.id);
		if (resident) {
			resident->texture = import(residents->device, texture, fd);
		}
		close(fd);
	}
	return resident ? resident->texture : 0;
}

bool residents_bind_texture(
	struct residents *residents, const struct gpu_texture *texture, struct loan *loan) {
	GLuint name = texture->dmabuf.id && residents->device->imports_dmabufs
		? imported(residents, texture, loan)
		: 0;
	if (name) {
		glBindTexture(GL_TEXTURE_2D, name);
		return true;
	}
	struct resident *resident = find(residents, texture->source.id);
	if (resident == NULL) {
		resident = admit(residents, texture->source.id);
		if (resident == NULL) {
			return false;
		}
		resident->texture = texture_create(texture->image.width, texture->image.height);
	}
	glBindTexture(GL_TEXTURE_2D, resident->texture);
	forget_changes(resident, &texture->source);
	return refresh(residents, resident, texture, loan);
}

static struct resident *upload_mesh(
	struct residents *residents, const struct gpu_draw *draw, struct loan *loan) {
	size_t size = (size_t)draw->vertex_count * draw->attribute_count * 16;
	void *vertices = malloc(size);
	struct resident *resident = NULL;
	if (vertices && loan_borrow(loan)) {
		memcpy(vertices, draw->vertices, size);
		loan_return(loan);
		resident = admit(residents, draw->mesh);
	}
	if (resident) {
		glGenBuffers(1, &resident->buffer);
		glBindBuffer(GL_ARRAY_BUFFER, resident->buffer);
		glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, vertices, GL_STATIC_DRAW);
	}
	free(vertices);
	return resident;
}

bool residents_bind_mesh(
	struct residents *residents, const struct gpu_draw *draw, struct loan *loan) {
	struct resident *resident = find(residents, draw->mesh);
	if (resident == NULL) {
		resident = upload_mesh(residents, draw, loan);
	}
	if (resident) {
		glBindBuffer(GL_ARRAY_BUFFER, resident->buffer);
	}
	return resident != NULL;
}

void residents_evict(struct residents *residents, int64_t before) {
	struct resident *entries = residents->entries.data;
	for (size_t i = residents->entries.count; i-- > 0;) {
		if (entries[i].last_used < before) {
			glDeleteTextures(1, &entries[i].texture);
			glDeleteBuffers(1, &entries[i].buffer);
			pixman_region32_fini(&entries[i].current);
			entries[i] = entries[--residents->entries.count];
		}
	}
}

void residents_finish(struct residents *residents) {
	residents_evict(residents, INT64_MAX);
	sgl_array_finish(&residents->entries);
}
