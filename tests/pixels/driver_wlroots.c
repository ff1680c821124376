#include "pixels/driver_wlroots.h"
#include "support/buffer.h"
#include "support/expect.h"

struct driver *driver_create(enum sgl_level level, int threads) {
	struct driver *driver = malloc(sizeof(*driver));
	expect(driver);
	driver->renderer = renderer_create_at(level, threads);
	return driver;
}

void driver_destroy(struct driver *driver) {
	wlr_renderer_destroy(driver->renderer);
	free(driver);
}

static void add_draw(
	struct wlr_render_pass *pass, const struct test_draw *draw, struct wlr_texture *texture) {
	const struct quad *quad = &draw->quad;
	struct wlr_box box = {quad->x, quad->y, quad->width, quad->height};
	enum wlr_render_blend_mode blend = quad->blend == SGL_BLEND_OVER
		? WLR_RENDER_BLEND_MODE_PREMULTIPLIED
		: WLR_RENDER_BLEND_MODE_NONE;
	pixman_box32_t boxes[MAX_CLIPS];
	for (int i = 0; i < draw->clip_count; i++) {
		const struct sgl_box *clip = &draw->clips[i];
		boxes[i] = (pixman_box32_t){clip->x1, clip->y1, clip->x2, clip->y2};
	}
	// Like wlr_scene's, the clip and the opacity are gone by the time the pass is submitted.
	pixman_region32_t clip;
	pixman_region32_init_rects(&clip, boxes, draw->clip_count);
	float opacity = quad->color[0];
	if (texture) {
		wlr_render_pass_add_texture(pass,
			&(struct wlr_render_texture_options){
				.texture = texture,
				.src_box = {quad->u, quad->v, quad->u_length, quad->v_length},
				.dst_box = box,
				.alpha = &opacity,
				.clip = draw->clip_count ? &clip : NULL,
				.transform = quad->transform,
				.filter_mode = quad->filter == SGL_NEAREST ? WLR_SCALE_FILTER_NEAREST
														   : WLR_SCALE_FILTER_BILINEAR,
				.blend_mode = blend,
			});
	} else {
		struct wlr_render_color color = {
			quad->color[0], quad->color[1], quad->color[2], quad->color[3]};
		wlr_render_pass_add_rect(pass,
			&(struct wlr_render_rect_options){box, color, draw->clip_count ? &clip : NULL, blend});
	}
	pixman_region32_fini(&clip);
}

bool pass_submit(
	const struct test_pass *pass, struct wlr_renderer *renderer, const struct sgl_image *target) {
	struct wlr_buffer *target_buffer = buffer_wrap(target), *buffers[MAX_TEXTURES] = {0};
	struct wlr_render_pass *render_pass =
		wlr_renderer_begin_buffer_pass(renderer, target_buffer, NULL);
	bool succeeded = render_pass != NULL;
	for (int i = 0; succeeded && i < pass->draw_count; i++) {
		const struct test_draw *draw = &pass->draws[i];
		struct wlr_texture *texture = NULL;
		if (draw->texture) {
			// One buffer for each image, however often it is drawn.
			struct wlr_buffer **buffer =
				&buffers[(const struct test_image *)draw->texture - pass->textures];
			*buffer = *buffer ? *buffer : buffer_wrap(draw->texture);
			texture = wlr_texture_from_buffer(renderer, *buffer);
			succeeded = texture != NULL;
		}
		if (succeeded) {
			add_draw(render_pass, draw, texture);
		}
		wlr_texture_destroy(texture);
	}
	for (int i = 0; i < MAX_TEXTURES; i++) {
		wlr_buffer_drop(buffers[i]);
	}
	succeeded = render_pass && wlr_render_pass_submit(render_pass) && succeeded;
	wlr_buffer_drop(target_buffer);
	return succeeded;
}

void driver_draw(
	struct driver *driver, const struct test_pass *pass, const struct sgl_image *target) {
	expect(pass_submit(pass, driver->renderer, target));
}
