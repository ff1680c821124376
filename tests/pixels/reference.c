// What wlroots' GLES2 renderer means by a pass, in double precision.
#include "pixels/pass.h"
#include "support/expect.h"
#include <math.h>
#include <string.h>

struct expected_pixel {
	double color[4];
	double tolerance;
	bool drawn;
};

struct reference {
	const struct sgl_image *before;
	struct expected_pixel pixels[];
};

// Turns a point of the box, measured from its centre, into one of the source box.
static void transform_point(int transform, double *x, double *y) {
	for (int turns = transform % 4; turns > 0; turns--) {
		double old_x = *x;
		*x = -*y;
		*y = old_x;
	}
	*x = transform >= 4 ? -*x : *x;
}

static void add_texel(
	double color[4], const struct sgl_image *image, double u, double v, double weight) {
	double texel[4];
	image_read(image, sgl_clamp((int)u, 0, image->width - 1),
		sgl_clamp((int)v, 0, image->height - 1), texel);
	for (int i = 0; i < 4; i++) {
		color[i] += texel[i] * weight;
	}
}

// Returns false where the nearest texel is a matter of rounding.
static bool sample(double color[4], const struct test_draw *draw, int x, int y) {
	const struct quad *quad = &draw->quad;
	double u = (x + 0.5 - quad->x) / quad->width - 0.5,
		   v = (y + 0.5 - quad->y) / quad->height - 0.5;
	transform_point(quad->transform, &u, &v);
	u = quad->u + (u + 0.5) * quad->u_length;
	v = quad->v + (v + 0.5) * quad->v_length;
	if (quad->filter == SGL_NEAREST) {
		add_texel(color, draw->texture, u, v, quad->color[0]);
		return fabs(u - round(u)) > 1e-3 && fabs(v - round(v)) > 1e-3;
	}
	double left = floor(u - 0.5), top = floor(v - 0.5), across = u - 0.5 - left,
		   down = v - 0.5 - top;
	add_texel(color, draw->texture, left, top, (1 - across) * (1 - down) * quad->color[0]);
	add_texel(color, draw->texture, left + 1, top, across * (1 - down) * quad->color[0]);
	add_texel(color, draw->texture, left, top + 1, (1 - across) * down * quad->color[0]);
	add_texel(color, draw->texture, left + 1, top + 1, across * down * quad->color[0]);
	return true;
}

static int green_bits(const struct sgl_image *image) {
	return sgl_layouts[image->format].channels[SGL_GREEN].bits;
}

// Whether an opaque texel must arrive bit for bit.
static bool is_exact_copy(const struct test_draw *draw, const struct sgl_image *target) {
	const struct quad *quad = &draw->quad;
	bool swap = quad->transform % 2;
	// Blending works in eight bits, even where a texel proves opaque.
	if (draw->texture == NULL ||
		(green_bits(target) > 8 && quad->blend == SGL_BLEND_OVER &&
			sgl_layouts[draw->texture->format].has_alpha)) {
		return false;
	}
	return quad->color[0] == 1 && quad->u == floor(quad->u) && quad->v == floor(quad->v) &&
		quad->u_length == (swap ? quad->height : quad->width) &&
		quad->v_length == (swap ? quad->width : quad->height) &&
		green_bits(draw->texture) == green_bits(target);
}

static void draw_pixel(
	struct expected_pixel *pixel, const struct test_draw *draw, bool exact, int x, int y) {
	const float *rgba = draw->quad.color;
	double color[4] = {0};
	bool certain = true;
	if (draw->texture) {
		certain = sample(color, draw, x, y);
	} else {
		memcpy(color, (double[]){rgba[2], rgba[1], rgba[0], rgba[3]}, sizeof(color));
	}
	double kept = draw->quad.blend == SGL_BLEND_OVER ? 1 - color[SGL_ALPHA] : 0;
	for (int i = 0; i < 4; i++) {
		pixel->color[i] = fmin(color[i] + pixel->color[i] * kept, 1);
	}
	bool opaque = fabs(kept) < 1e-9;
	pixel->tolerance =
		!certain ? 1 : (opaque ? 0 : pixel->tolerance) + (exact && opaque ? 0 : 2.0 / 255);
	pixel->drawn = true;
}

static void draw_all(struct reference *reference, const struct test_draw *draw) {
	const struct sgl_image *target = reference->before;
	const struct quad *quad = &draw->quad;
	struct sgl_box box = {sgl_max(quad->x, 0), sgl_max(quad->y, 0),
		(int)fmin((double)quad->x + quad->width, target->width),
		(int)fmin((double)quad->y + quad->height, target->height)};
	bool exact = is_exact_copy(draw, target);
	for (int i = 0; i < sgl_max(draw->clip_count, 1); i++) {
		struct sgl_box part = draw->clip_count ? sgl_box_intersect(box, draw->clips[i]) : box;
		for (int y = part.y1; y < part.y2; y++) {
			for (int x = part.x1; x < part.x2; x++) {
				draw_pixel(&reference->pixels[y * target->width + x], draw, exact, x, y);
			}
		}
	}
}

struct reference *reference_create(const struct test_pass *pass, const struct sgl_image *before) {
	struct reference *reference = calloc(1,
		sizeof(*reference) +
			(size_t)before->width * before->height * sizeof(struct expected_pixel));
	expect(reference);
	reference->before = before;
	for (int i = 0; i < before->width * before->height; i++) {
		image_read(before, i % before->width, i / before->width, reference->pixels[i].color);
	}
	for (int i = 0; i < pass->draw_count; i++) {
		draw_all(reference, &pass->draws[i]);
	}
	return reference;
}

void reference_destroy(struct reference *reference) {
	free(reference);
}

static void check_pixel(const struct reference *reference, const struct sgl_image *after, int x,
	int y, const char *what) {
	const struct expected_pixel *pixel = &reference->pixels[y * after->width + x];
	if (!pixel->drawn) {
		expect_that(image_word(after, x, y) == image_word(reference->before, x, y),
			"%s: pixel %d,%d is outside the pass, and changed", what, x, y);
		return;
	}
	const struct sgl_layout *layout = &sgl_layouts[after->format];
	double color[4];
	image_read(after, x, y, color);
	for (int i = 0; i < (layout->has_alpha ? 4 : 3); i++) {
		// Deeper or shallower than eight bits, the target rounds once more.
		int bits = layout->channels[i].bits;
		double half_step = bits == 8 ? 0 : 0.5 / ((1 << bits) - 1);
		expect_that(fabs(color[i] - pixel->color[i]) <= pixel->tolerance + half_step + 1e-9,
			"%s: pixel %d,%d of format %d has %.2f in channel %d, not %.2f ± %.2f", what, x, y,
			after->format, color[i] * 255, i, pixel->color[i] * 255, pixel->tolerance * 255);
	}
}

void reference_check(
	const struct reference *reference, const struct sgl_image *after, const char *what) {
	for (int y = 0; y < after->height; y++) {
		for (int x = 0; x < after->width; x++) {
			check_pixel(reference, after, x, y, what);
		}
		const uint8_t *padding = sgl_image_at(after, after->width, y);
		expect_that(y + 1 == after->height ||
				memcmp(padding, sgl_image_at(reference->before, after->width, y),
					sgl_image_at(after, 0, y + 1) - padding) == 0,
			"%s: the padding of row %d changed", what, y);
	}
}
