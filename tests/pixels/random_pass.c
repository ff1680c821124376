#include "pixels/pass.h"
#include <math.h>

static struct image_shape random_shape(struct random *random, int width, int height) {
	return (struct image_shape){
		.width = width,
		.height = height,
		.format = random_int(random, 0, one_in(random, 2) ? SGL_XRGB8888 : SGL_FORMAT_COUNT - 1),
		.padding = one_in(random, 2) ? 0 : random_int(random, 1, 40),
		.at_end = one_in(random, 2),
	};
}

// Mostly small, but now and then past the sizes of vectors, strips and lines.
static int random_side(struct random *random, int usual, int rare) {
	if (one_in(random, 8)) {
		return random_int(random, 1, 3);
	}
	return random_int(random, 1, one_in(random, 8) ? rare : usual);
}

// Blending treats opaque runs apart, and rounding is worst between the extremes.
static void add_runs(const struct sgl_image *image, struct random *random) {
	const struct sgl_layout *layout = &sgl_layouts[image->format];
	uint32_t alpha = ((1U << layout->channels[SGL_ALPHA].bits) - 1)
		<< layout->channels[SGL_ALPHA].shift;
	int kind = random_int(random, 0, 3), margin = random_int(random, 0, 3) * 4;
	for (int y = margin; kind > 0 && y < image->height - margin; y++) {
		for (int x = margin; x < image->width - margin; x++) {
			uint32_t word = image_word(image, x, y);
			uint32_t extremes = (word & 0x01010101) * 255;
			image_set_word(image, x, y,
				kind == 1                     ? extremes
					: kind == 2 && x / 20 % 2 ? 0
											  : word | alpha);
		}
	}
}

static void choose_source(
	struct random *random, int side, bool fractional, double *start, double *length) {
	if (fractional) {
		// In the 256ths that wp_viewport sends.
		int first = random_int(random, 0, side * 256 - 1);
		*start = first / 256.0;
		*length = random_int(random, 1, side * 256 - first) / 256.0;
	} else if (one_in(random, 3)) {
		*start = random_int(random, 0, side - 1);
		*length = random_int(random, 1, side - (int)*start);
	}
}

static double random_scale(struct random *random) {
	static const double usual[] = {0.5, 2, 0.75, 1.25, 1.5, 1};
	return one_in(random, 2) ? usual[random_int(random, 0, 5)]
							 : exp(random_real(random, -2.8, 2.3));
}

static void shape_texture_draw(struct test_draw *draw, struct random *random) {
	struct quad *quad = &draw->quad;
	bool fractional = one_in(random, 4), scaled = one_in(random, 2);
	choose_source(random, draw->texture->width, fractional, &quad->u, &quad->u_length);
	choose_source(random, draw->texture->height, fractional, &quad->v, &quad->v_length);
	quad->transform = one_in(random, 2) ? 0 : random_int(random, 0, 7);
	quad->filter = one_in(random, 3) ? SGL_NEAREST : SGL_LINEAR;
	quad->color[0] = one_in(random, 3) ? (float)random_real(random, 0, 1) : 1;
	int along_u = (int)ceil(quad->u_length * (scaled ? random_scale(random) : 1));
	int along_v = (int)ceil(quad->v_length * (scaled ? random_scale(random) : 1));
	quad->width = quad->transform % 2 ? along_v : along_u;
	quad->height = quad->transform % 2 ? along_u : along_v;
}

// Each in its own columns, so that none overlap.
static void add_clips(
	struct test_draw *draw, struct random *random, const struct sgl_image *target) {
	draw->clip_count = random_int(random, 1, MAX_CLIPS);
	for (int i = 0, x = -2; i < draw->clip_count; i++) {
		struct sgl_box *clip = &draw->clips[i];
		clip->x1 = x + (one_in(random, 2) ? 0 : random_int(random, 0, target->width / 8));
		clip->x2 = x = clip->x1 + random_int(random, 1, 1 + 2 * target->width / draw->clip_count);
		clip->y1 = random_int(random, -2, target->height / 2);
		clip->y2 = clip->y1 + random_int(random, 1, target->height + 2);
	}
}

static void add_draw(
	struct test_pass *pass, struct random *random, const struct sgl_image *target) {
	const struct sgl_image *texture = one_in(random, 5)
		? NULL
		: &pass->textures[random_int(random, 0, pass->texture_count - 1)].image;
	struct test_draw *draw = pass_add(pass, texture, 0, 0, 0, 0);
	struct quad *quad = &draw->quad;
	if (texture) {
		shape_texture_draw(draw, random);
	} else {
		quad->width = random_int(random, 1, target->width);
		quad->height = random_int(random, 1, target->height);
		for (int i = 0; i < 4; i++) {
			quad->color[i] = one_in(random, 3) ? 1 : (float)random_real(random, 0, 1);
		}
	}
	if (one_in(random, 6)) {
		quad->width = target->width;
		quad->height = target->height;
	} else {
		quad->x = random_int(random, -quad->width / 2, sgl_max(target->width - quad->width / 2, 0));
		quad->y =
			random_int(random, -quad->height / 2, sgl_max(target->height - quad->height / 2, 0));
	}
	quad->blend = one_in(random, 4) ? SGL_BLEND_NONE : SGL_BLEND_OVER;
	if (one_in(random, 3)) {
		add_clips(draw, random, target);
	}
}

void pass_add_random(struct test_pass *pass, struct random *random, const struct sgl_image *target,
	bool opaque_base) {
	for (int i = random_int(random, 1, MAX_TEXTURES); i > 0; i--) {
		int width = random_side(random, 200, 5000);
		int height = random_side(random, width > 400 ? 20 : 100, 60000 / (width + 50));
		const struct sgl_image *texture =
			pass_add_texture(pass, random_shape(random, width, height));
		image_fill_junk(texture, random);
		add_runs(texture, random);
	}
	if (opaque_base) {
		pass_add(pass, NULL, 0, 0, target->width, target->height);
	}
	for (int i = random_int(random, 1, one_in(random, 6) ? MAX_DRAWS - pass->draw_count : 4); i > 0;
		i--) {
		add_draw(pass, random, target);
	}
}

// Many small pieces with no common base, which are opaque together unless one is left out.
static void add_patchwork(
	struct test_pass *pass, struct random *random, const struct sgl_image *target) {
	int width = target->width / 6 + 1, height = target->height / 5 + 1,
		missing = random_int(random, 0, 90);
	for (int i = 0; i < 30; i++) {
		if (i != missing) {
			pass_add(pass, NULL, i % 6 * width, i / 6 * height, width, height)->quad.color[i % 3] =
				i / 30.0F;
		}
	}
}

struct test_image pass_make_random(struct test_pass *pass, uint64_t seed) {
	struct random random = {seed};
	int width = random_side(&random, 260, 4500), height = random_side(&random, 90, 300);
	height = sgl_min(height, 60000 / width);
	// Large enough for several threads, and for streaming stores.
	if (seed % 64 == 0) {
		width = random_int(&random, 1000, 1300);
		height = 540;
	}
	struct test_image target = image_create(random_shape(&random, width, height));
	image_fill_junk(&target.image, &random);
	*pass = (struct test_pass){0};
	if (seed % 8 == 1) {
		add_patchwork(pass, &random, &target.image);
	}
	pass_add_random(pass, &random, &target.image, seed % 64 == 0);
	if (seed % 64 == 0) {
		pass->draw_count = sgl_min(pass->draw_count, 8);
	}
	return target;
}
