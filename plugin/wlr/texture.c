#include "wlr/texture.h"
#include "shaders/quad.h"
#include "wlr/formats.h"
#include <assert.h>
#include <stdlib.h>
#include <wlr/types/wlr_buffer.h>

static const struct wlr_texture_impl texture_impl;

struct texture *texture_from(struct wlr_texture *base) {
	assert(base->impl == &texture_impl);
	struct texture *texture = wl_container_of(base, texture, base);
	return texture;
}

static bool probe(struct wlr_buffer *buffer, enum sgl_format *format) {
	struct sgl_image image;
	if (!buffer_open(buffer, WLR_BUFFER_DATA_PTR_ACCESS_READ, &image)) {
		return false;
	}
	wlr_buffer_end_data_ptr_access(buffer);
	*format = image.format;
	return true;
}

// The new buffer holds the whole picture, so it simply takes the old one's place.
static bool update_from_buffer(
	struct wlr_texture *base, struct wlr_buffer *buffer, const pixman_region32_t *damage) {
	struct texture *texture = texture_from(base);
	enum sgl_format format;
	// wlr_scene learns whether a buffer is opaque only from a new texture.
	if (!probe(buffer, &format) || format != texture->format) {
		return false;
	}
	struct wlr_buffer *old = texture->buffer;
	texture->buffer = wlr_buffer_lock(buffer);
	wlr_buffer_unlock(old);
	return true;
}

static bool read_pixels(
	struct wlr_texture *base, const struct wlr_texture_read_pixels_options *options) {
	struct texture *texture = texture_from(base);
	struct renderer *renderer = renderer_from(base->renderer);
	struct wlr_box box;
	wlr_texture_read_pixels_options_get_src_box(options, base, &box);
	struct sgl_image source, target = {NULL, options->stride, box.width, box.height, 0};
	if (box.x < 0 || box.y < 0 || box.width > (int)base->width - box.x ||
		box.height > (int)base->height - box.y ||
		!format_from_drm(options->format, &target.format) ||
		!buffer_open(texture->buffer, WLR_BUFFER_DATA_PTR_ACCESS_READ, &source)) {
		return false;
	}
	target.data = wlr_texture_read_pixel_options_get_data(options);
	sgl_bind_target(renderer->gl, &target);
	const struct quad quad = {
		.width = box.width,
		.height = box.height,
		.color = {1},
		.u = box.x,
		.v = box.y,
		.u_length = box.width,
		.v_length = box.height,
	};
	sgl_scissor(renderer->gl, NULL, 0);
	quad_draw(renderer->gl, &renderer->shaders, &quad, &source, &target);
	bool drawn = sgl_finish(renderer->gl);
	wlr_buffer_end_data_ptr_access(texture->buffer);
	return drawn;
}

static uint32_t preferred_read_format(struct wlr_texture *base) {
	return format_to_drm(texture_from(base)->format);
}

static void destroy(struct wlr_texture *base) {
	struct texture *texture = texture_from(base);
	wl_list_remove(&texture->link);
	wlr_buffer_unlock(texture->buffer);
	free(texture);
}

static const struct wlr_texture_impl texture_impl = {
	.update_from_buffer = update_from_buffer,
	.read_pixels = read_pixels,
	.preferred_read_format = preferred_read_format,
	.destroy = destroy,
};

struct wlr_texture *texture_from_buffer(struct wlr_renderer *base, struct wlr_buffer *buffer) {
	enum sgl_format format;
	struct texture *texture = probe(buffer, &format) ? malloc(sizeof(*texture)) : NULL;
	if (texture == NULL) {
		return NULL;
	}
	wlr_texture_init(&texture->base, base, &texture_impl, buffer->width, buffer->height);
	texture->buffer = wlr_buffer_lock(buffer);
	texture->format = format;
	wl_list_insert(&renderer_from(base)->textures, &texture->link);
	return &texture->base;
}

void textures_finish(struct renderer *renderer) {
	struct texture *texture, *next;
	wl_list_for_each_safe(texture, next, &renderer->textures, link) {
		destroy(&texture->base);
	}
}
