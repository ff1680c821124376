#include "wlr/texture.h"
#include "foveation/region_box.h"
#include "shaders/quad.h"
#include "wlr/buffer.h"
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

static void record_changes(struct texture *texture, const pixman_region32_t *damage) {
	int count;
	// A GPU that skips a few frames should still know what changed.
	const pixman_box32_t *boxes = region_few_boxes(damage, GPU_CHANGES / 4, &count);
	for (int i = 0; i < count; i++) {
		gpu_source_change(&texture->source, region_box(&boxes[i]));
	}
}

// The new buffer holds the whole picture, so it simply takes the old one's place.
static bool update_from_buffer(
	struct wlr_texture *base, struct wlr_buffer *buffer, const pixman_region32_t *damage) {
	struct texture *texture = texture_from(base);
	enum sgl_format format;
	// wlr_scene learns whether a buffer is opaque only from a new texture.
	if (!buffer_probe(buffer, &format) || format != texture->format) {
		return false;
	}
	struct wlr_buffer *old = texture->buffer;
	texture->buffer = wlr_buffer_lock(buffer);
	wlr_buffer_unlock(old);
	record_changes(texture, damage);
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
		!buffer_open(texture->buffer, false, &source)) {
		return false;
	}
	target.data = wlr_texture_read_pixel_options_get_data(options);
	struct sgl_context *gl = segment_gl(renderer->segment);
	sgl_bind_target(gl, &target);
	const struct quad quad = {
		.width = box.width,
		.height = box.height,
		.color = {1},
		.u = box.x,
		.v = box.y,
		.u_length = box.width,
		.v_length = box.height,
	};
	sgl_scissor(gl, NULL, 0);
	quad_draw(gl, &renderer->shaders, &quad, &source, &target);
	segment_start(renderer->segment, &(struct segment_frame){0});
	bool drawn = segment_finish(renderer->segment);
	buffer_close(texture->buffer);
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
	struct texture *texture = buffer_probe(buffer, &format) ? malloc(sizeof(*texture)) : NULL;
	if (texture == NULL) {
		return NULL;
	}
	wlr_texture_init(&texture->base, base, &texture_impl, buffer->width, buffer->height);
	texture->buffer = wlr_buffer_lock(buffer);
	texture->format = format;
	texture->source = (struct gpu_source){.id = gpu_new_id()};
	wl_list_insert(&renderer_from(base)->textures, &texture->link);
	return &texture->base;
}

void textures_finish(struct renderer *renderer) {
	struct texture *texture, *next;
	wl_list_for_each_safe(texture, next, &renderer->textures, link) {
		destroy(&texture->base);
	}
}
