// The calls that give textures their images.
#include "softgl/api/pixels.h"
#include "softgl/format.h"
#include "softgl/mipmap_builder.h"

// A level of a texture, or of one of its faces.
struct place {
	struct texture *texture;
	int layer, level;
};

static bool find_place(struct sgl_gl *gl, struct place *place, GLenum target, GLint level) {
	bool face = is_cube_face(target);
	if (bad_enum(gl, !face && target != GL_TEXTURE_2D, "unknown target") ||
		bad_value(gl, level < 0 || level >= SGL_MAX_LEVELS, "the level must be from 0 to 13")) {
		return false;
	}
	*place = (struct place){gles_bound_texture(gl, face ? GL_TEXTURE_CUBE_MAP : target),
		face ? (int)(target - GL_TEXTURE_CUBE_MAP_POSITIVE_X) : 0, level};
	return true;
}

static bool refuse_size(
	struct sgl_gl *gl, const struct place *place, GLsizei width, GLsizei height, GLint border) {
	int limit = SGL_MAX_SIDE >> place->level;
	return bad_value(gl, width < 0 || height < 0 || width > limit || height > limit,
			   "each side must be from 0 to 8192, halved for each level") ||
		bad_value(gl, place->texture->kind == SGL_TEXTURE_CUBE && width != height,
			"a cube's face must be square") ||
		bad_value(gl, border != 0, "the border must be 0");
}

// NULL after an error, or if the image is empty.
static const struct sgl_image *define(
	struct sgl_gl *gl, const struct place *place, GLenum format, int width, int height) {
	if (!gles_define_image(gl, place->texture, place->layer, place->level, format, width, height)) {
		return NULL;
	}
	const struct sgl_image *image = &place->texture->images[place->layer][place->level];
	return image->data ? image : NULL;
}

// Returns false after an error, or if the part is empty.
static bool find_part(struct sgl_gl *gl, struct sgl_image *part, const struct place *place, GLint x,
	GLint y, GLsizei width, GLsizei height) {
	if (bad_operation(gl, format_of(place->texture, place->layer, place->level) == GL_NONE,
			"the level has no image")) {
		return false;
	}
	const struct sgl_image *image = &place->texture->images[place->layer][place->level];
	if (bad_value(gl,
			x < 0 || y < 0 || width < 0 || height < 0 || width > image->width - x ||
				height > image->height - y,
			"the region is outside the image") ||
		width == 0 || height == 0) {
		return false;
	}
	*part = sgl_image_part(image, (struct sgl_box){x, y, x + width, y + height});
	return true;
}

static bool refuse_internal_format(struct sgl_gl *gl, GLenum format, GLenum error) {
	return refuse(gl,
		!IS_ONE_OF(
			format, GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_RGB, GL_RGBA, GL_BGRA_EXT),
		error, "unknown internal format");
}

void glTexImage2D(GLenum target, GLint level, GLint internalformat, GLsizei width, GLsizei height,
	GLint border, GLenum format, GLenum type, const void *pixels) {
	struct sgl_gl *gl = ENTER();
	const struct pixel_format *from = gles_pixel_format(gl, format, type);
	struct place place;
	if (from == NULL || !find_place(gl, &place, target, level) ||
		refuse_size(gl, &place, width, height, border) ||
		refuse_internal_format(gl, internalformat, GL_INVALID_VALUE) ||
		bad_operation(gl, (GLenum)internalformat != format, "the two formats differ")) {
		return;
	}
	const struct sgl_image *image = define(gl, &place, format, width, height);
	if (image && pixels) {
		gles_unpack(gl, image, from, pixels);
	}
}

void glTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLsizei width,
	GLsizei height, GLenum format, GLenum type, const void *pixels) {
	struct sgl_gl *gl = ENTER();
	const struct pixel_format *from = gles_pixel_format(gl, format, type);
	struct place place;
	struct sgl_image part;
	if (from && find_place(gl, &place, target, level) &&
		find_part(gl, &part, &place, xoffset, yoffset, width, height) &&
		!bad_operation(gl, format != format_of(place.texture, place.layer, level),
			"the format is not the image's") &&
		pixels) {
		gles_change_texture(gl, place.texture);
		gles_unpack(gl, &part, from, pixels);
	}
}

// NULL after an error.
static const struct sgl_image *begin_copy(
	struct sgl_gl *gl, const struct place *place, GLenum format) {
	const struct sgl_image *from = gles_begin_reading(gl);
	bool needs_alpha = format != GL_RGB && format != GL_LUMINANCE;
	const struct texture *texture = place->texture;
	if (from == NULL ||
		bad_operation(gl, needs_alpha && !sgl_layouts[from->format].has_alpha,
			"the framebuffer has no alpha") ||
		bad_operation(gl,
			texture->images && texture->images[place->layer][place->level].data == from->data,
			"the image is the framebuffer's own")) {
		return NULL;
	}
	return from;
}

// Luminance is red.
static void keep_channels(struct sgl_image image, GLenum format) {
	if (!IS_ONE_OF(format, GL_ALPHA, GL_LUMINANCE, GL_LUMINANCE_ALPHA)) {
		return;
	}
	uint32_t spread = format == GL_ALPHA ? 0 : 0x010101;
	for (int y = 0; y < image.height; y++) {
		uint32_t *row = (uint32_t *)sgl_image_at(&image, 0, y);
		for (int x = 0; x < image.width; x++) {
			row[x] = (row[x] & SGL_OPAQUE) | (row[x] >> 8 * SGL_RED & UINT8_MAX) * spread;
		}
	}
}

void glCopyTexImage2D(GLenum target, GLint level, GLenum internalformat, GLint x, GLint y,
	GLsizei width, GLsizei height, GLint border) {
	struct sgl_gl *gl = ENTER();
	struct place place;
	if (!find_place(gl, &place, target, level) || refuse_size(gl, &place, width, height, border) ||
		refuse_internal_format(gl, internalformat, GL_INVALID_ENUM)) {
		return;
	}
	const struct sgl_image *from = begin_copy(gl, &place, internalformat);
	const struct sgl_image *image = from ? define(gl, &place, internalformat, width, height) : NULL;
	if (image) {
		keep_channels(gles_copy(gl, image, from, x, y), internalformat);
	}
}

void glCopyTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint x, GLint y,
	GLsizei width, GLsizei height) {
	struct sgl_gl *gl = ENTER();
	struct place place;
	struct sgl_image part;
	if (!find_place(gl, &place, target, level) ||
		!find_part(gl, &part, &place, xoffset, yoffset, width, height)) {
		return;
	}
	GLenum format = format_of(place.texture, place.layer, level);
	const struct sgl_image *from = begin_copy(gl, &place, format);
	if (from) {
		gles_change_texture(gl, place.texture);
		keep_channels(gles_copy(gl, &part, from, x, y), format);
	}
}

static void refuse_compressed(struct sgl_gl *gl) {
	gles_fail(gl, GL_INVALID_ENUM, "there are no compressed formats");
}

void glCompressedTexImage2D(GLenum target, GLint level, GLenum internalformat, GLsizei width,
	GLsizei height, GLint border, GLsizei imageSize, const void *data) {
	refuse_compressed(ENTER());
}

void glCompressedTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset,
	GLsizei width, GLsizei height, GLenum format, GLsizei imageSize, const void *data) {
	refuse_compressed(ENTER());
}

void glTexStorage3DEXT(GLenum target, GLsizei levels, GLenum internalformat, GLsizei width,
	GLsizei height, GLsizei depth) {
	struct sgl_gl *gl = ENTER();
	unsigned planes = gles_planes_of(internalformat);
	if (bad_enum(gl, target != GL_TEXTURE_2D_ARRAY, "the target must be GL_TEXTURE_2D_ARRAY") ||
		bad_enum(gl, planes == 0, "unknown internal format") ||
		bad_value(
			gl, levels < 1 || width < 1 || height < 1 || depth < 1, "a size is less than 1") ||
		bad_value(gl, width > SGL_MAX_SIDE || height > SGL_MAX_SIDE || depth > MAX_LAYERS,
			"an array is at most 8192 by 8192 by 256") ||
		bad_operation(gl, levels > (planes == 1 << SGL_COLOR ? top_level(width, height) + 1 : 1),
			"too many levels")) {
		return;
	}
	struct texture *texture = gles_bound_texture(gl, target);
	if (bad_operation(gl, texture->object.name == 0, "no texture is bound") ||
		bad_operation(gl, texture->images, "the texture has its storage already")) {
		return;
	}
	texture->layer_count = depth;
	texture->level_count = levels;
	for (int i = 0; i < depth * levels; i++) {
		int level = i % levels;
		if (!gles_define_image(gl, texture, i / levels, level, internalformat,
				level_size(width, level), level_size(height, level))) {
			gles_finish_texture(texture);
			memset(texture->formats, 0, sizeof(texture->formats));
			return;
		}
	}
}

void glGenerateMipmap(GLenum target) {
	struct sgl_gl *gl = ENTER();
	struct texture *texture = gles_bound_texture(gl, target);
	if (texture == NULL ||
		bad_operation(
			gl, !gles_has_levels(texture, 0), "level 0 is missing, or its faces differ")) {
		return;
	}
	for (int layer = 0; layer < texture->layer_count; layer++) {
		struct sgl_image *images = texture->images[layer];
		for (int level = 1; level <= gles_last_level(texture); level++) {
			if (!gles_define_image(gl, texture, layer, level, format_of(texture, 0, 0),
					level_size(images->width, level), level_size(images->height, level))) {
				return;
			}
		}
		sgl_mipmap_builder_for(gl->frame.level)(images, gles_last_level(texture) + 1, false,
			(struct sgl_box){0, 0, images->width, images->height});
	}
}
