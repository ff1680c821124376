#include "pixels/pass.h"
#include "support/expect.h"

struct test_draw *pass_add(
	struct test_pass *pass, const struct sgl_image *texture, int x, int y, int width, int height) {
	expect(pass->draw_count < MAX_DRAWS);
	struct test_draw *draw = &pass->draws[pass->draw_count++];
	*draw = (struct test_draw){
		.quad = {x, y, width, height, .color = {1, 1, 1, 1}, .blend = SGL_BLEND_OVER,
			.u_length = texture ? texture->width : 0, .v_length = texture ? texture->height : 0},
		.texture = texture,
	};
	return draw;
}

struct sgl_image *pass_add_texture(struct test_pass *pass, struct image_shape shape) {
	expect(pass->texture_count < MAX_TEXTURES);
	pass->textures[pass->texture_count] = image_create(shape);
	return &pass->textures[pass->texture_count++].image;
}

void pass_finish(struct test_pass *pass) {
	for (int i = 0; i < pass->texture_count; i++) {
		image_destroy(&pass->textures[i]);
	}
}

void pass_record(const struct test_pass *pass, struct sgl_gl *gl, const struct sgl_image *target) {
	quad_begin(gl, target);
	for (const struct test_draw *draw = pass->draws; draw < pass->draws + pass->draw_count;
		draw++) {
		struct quad quad = draw->quad;
		quad.clips = draw->clip_count ? draw->clips : NULL;
		quad.clip_count = draw->clip_count;
		quad_draw(&quad, draw->texture, target);
	}
}
