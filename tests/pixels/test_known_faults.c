// Kinds of wrong picture that users have reported against other compositors' renderers.
#include "pixels/driver_wlroots.h"
#include "support/expect.h"
#include "wlr/renderer.h"

static const uint32_t red = 0xffff0000, blue = 0xff0000ff;

struct scene {
	struct driver *driver;
	struct test_pass pass;
	struct test_image target;
};

static void begin(struct scene *scene, int width, int height) {
	scene->pass = (struct test_pass){0};
	scene->target = image_create((struct image_shape){width, height, SGL_XRGB8888, .at_end = true});
	image_fill(&scene->target.image, red);
}

static const struct sgl_image *add_texture(
	struct scene *scene, int width, int height, uint32_t fill) {
	const struct sgl_image *texture = pass_add_texture(
		&scene->pass, (struct image_shape){width, height, SGL_ARGB8888, .at_end = true});
	image_fill(texture, fill);
	return texture;
}

static void draw(struct scene *scene) {
	driver_draw(scene->driver, &scene->pass, &scene->target.image);
}

static void draw_and_compare(struct scene *scene) {
	struct test_image before = image_clone(&scene->target);
	struct reference *reference = reference_create(&scene->pass, &before.image);
	draw(scene);
	reference_check(reference, &scene->target.image, "the pass");
	reference_destroy(reference);
	image_destroy(&before);
}

static void end(struct scene *scene) {
	pass_finish(&scene->pass);
	image_destroy(&scene->target);
}

static bool is_all(const struct scene *scene, struct sgl_box box, uint32_t word) {
	for (struct sgl_box pixel = {0}; sgl_box_next_part(&pixel, box, 1, 1);) {
		if (image_word(&scene->target.image, pixel.x1, pixel.y1) != word) {
			return false;
		}
	}
	return true;
}

static void test_stretched_edges_neither_fade_nor_wrap(struct scene *scene) {
	begin(scene, 400, 72);
	pass_add(&scene->pass, add_texture(scene, 1, 24, blue), 0, 0, 400, 24);
	const struct sgl_image *cursor = add_texture(scene, 24, 24, 0);
	for (int y = 0; y < 24; y++) {
		image_set_word(cursor, 0, y, blue);
	}
	pass_add(&scene->pass, cursor, 0, 24, 48, 48);
	draw(scene);
	expect(is_all(scene, (struct sgl_box){0, 0, 400, 24}, blue));
	expect(is_all(scene, (struct sgl_box){0, 24, 1, 72}, blue));
	expect(is_all(scene, (struct sgl_box){3, 24, 400, 72}, red));
	end(scene);
}

static void test_a_source_box_shows_only_its_quadrant(struct scene *scene) {
	for (int i = 0; i < 16; i++) {
		begin(scene, 90, 50);
		const struct sgl_image *texture = add_texture(scene, 40, 60, 0xff00ff00);
		for (int texel = 0; texel < 20 * 30; texel++) {
			image_set_word(texture, 20 + texel % 20, texel / 20, blue);
		}
		struct quad *quad = &pass_add(&scene->pass, texture, 0, 0, 90, 50)->quad;
		*quad = (struct quad){0, 0, 90, 50, {1}, .u = 20, .u_length = 20, .v_length = 30,
			.transform = i % 8, .filter = i / 8};
		draw_and_compare(scene);
		// As on a GPU, the bilinear filter reaches half a texel past the box.
		int margin = quad->filter == SGL_LINEAR ? 2 : 0;
		expect(is_all(scene, (struct sgl_box){margin, margin, 90 - margin, 50 - margin}, blue));
		end(scene);
	}
}

static void test_work_follows_the_texture_not_the_output(struct scene *scene) {
	begin(scene, 3840, 2160);
	pass_add(&scene->pass, add_texture(scene, 24, 24, blue), 2000, 1000, 36, 36);
	draw(scene);
	const struct stream_report *report =
		stream_report(renderer_from(scene->driver->renderer)->stream);
	expect(report->fragments[0] == 36 * 36 && report->threads_woken == 0);
	expect(is_all(scene, (struct sgl_box){2000, 1000, 2036, 1036}, blue));
	end(scene);
}

static void test_huge_clips_and_boxes_do_not_overflow(struct scene *scene) {
	begin(scene, 1700, 30);
	struct test_draw *bar =
		pass_add(&scene->pass, add_texture(scene, 1919, 24, blue), 0, 0, 1599, 20);
	bar->clips[bar->clip_count++] = (struct sgl_box){0, 0, INT32_MAX, INT32_MAX};
	pass_add(&scene->pass, bar->texture, 1650, 25, INT32_MAX, INT32_MAX);
	pass_add(&scene->pass, bar->texture, -INT32_MAX + 10, 25, INT32_MAX, 5);
	// So far shrunk that no specialised shader takes it.
	pass_add(&scene->pass, add_texture(scene, SGL_MAX_SIZE, 1, blue), 100, 25, 2, 2);
	draw_and_compare(scene);
	expect(is_all(scene, (struct sgl_box){0, 0, 1599, 20}, blue));
	expect(is_all(scene, (struct sgl_box){1599, 0, 1700, 25}, red));
	end(scene);
}

static void test_three_byte_pixels_at_an_odd_stride(struct scene *scene) {
	begin(scene, 498, 40);
	const struct sgl_image *texture =
		pass_add_texture(&scene->pass, (struct image_shape){498, 40, SGL_RGB888, .at_end = true});
	expect(texture->stride == 1494);
	image_fill_junk(texture, &(struct random){1});
	pass_add(&scene->pass, texture, 0, 0, 498, 40);
	draw(scene);
	for (int i = 0; i < 498 * 40; i++) {
		const uint8_t *bytes = (const uint8_t *)texture->data + i * 3;
		expect(image_word(&scene->target.image, i % 498, i / 498) ==
			(SGL_OPAQUE | bytes[2] << 16 | bytes[1] << 8 | bytes[0]));
	}
	end(scene);
}

static void test_colours_brighter_than_their_alpha_saturate(struct scene *scene) {
	begin(scene, 40, 4);
	pass_add(&scene->pass, add_texture(scene, 40, 4, 0x10f000f0), 0, 0, 40, 4);
	draw(scene);
	expect(is_all(scene, (struct sgl_box){0, 0, 40, 4}, 0xffff00f0));
	end(scene);
}

int main(void) {
	for (int level = 0; level <= (int)sgl_level_best(); level++) {
		struct scene scene = {.driver = driver_create(level, 2)};
		test_stretched_edges_neither_fade_nor_wrap(&scene);
		test_a_source_box_shows_only_its_quadrant(&scene);
		test_work_follows_the_texture_not_the_output(&scene);
		test_huge_clips_and_boxes_do_not_overflow(&scene);
		test_three_byte_pixels_at_an_odd_stride(&scene);
		test_colours_brighter_than_their_alpha_saturate(&scene);
		driver_destroy(scene.driver);
	}
	return 0;
}
