#include "bench/contender.h"
#include "support/buffer.h"
#include "support/expect.h"
#include <wlr/render/pixman.h>

static void draw(struct contender *contender, const struct scene *scene, int target) {
	struct wlr_render_pass *pass =
		wlr_renderer_begin_buffer_pass(contender->renderer, scene->targets[target].buffer, NULL);
	expect(pass);
	struct wlr_texture *textures[scene->surface_count];
	int count = 0;
	for (int i = 0; i < scene->surface_count; i++) {
		const struct surface *surface = &scene->surfaces[i];
		if (!pixman_region32_not_empty(&surface->clip)) {
			continue;
		}
		struct wlr_texture *texture =
			wlr_texture_from_buffer(contender->renderer, surface->source.buffer);
		expect(texture);
		textures[count++] = texture;
		wlr_render_pass_add_texture(pass,
			&(struct wlr_render_texture_options){
				.texture = texture,
				.dst_box = surface->box,
				.alpha = &surface->opacity,
				.clip = &surface->clip,
				.transform = surface->transform,
				.filter_mode = surface->filter,
				.blend_mode = surface->blend ? WLR_RENDER_BLEND_MODE_PREMULTIPLIED
											 : WLR_RENDER_BLEND_MODE_NONE,
			});
	}
	expect(wlr_render_pass_submit(pass));
	while (count > 0) {
		wlr_texture_destroy(textures[--count]);
	}
}

static void destroy(struct contender *contender) {
	wlr_renderer_destroy(contender->renderer);
	free(contender);
}

static struct contender *create(struct wlr_renderer *renderer) {
	struct contender *contender = malloc(sizeof(*contender));
	expect(contender && renderer);
	*contender = (struct contender){.draw = draw, .destroy = destroy, .renderer = renderer};
	return contender;
}

struct contender *contender_fovea(enum sgl_level level, int threads) {
	return create(renderer_create_at(level, threads));
}

struct contender *contender_pixman(void) {
	return create(wlr_pixman_renderer_create());
}
