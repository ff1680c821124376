// A context's life, its target and its errors.
#include "softgl/api/gles.h"
#include "softgl/format.h"
#include "softgl/run/pool.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

_Thread_local struct sgl_gl *gles_current;

static void set_defaults(struct sgl_gl *gl) {
	const struct stencil_face face = {
		GL_ALWAYS, 0, UINT32_MAX, GL_KEEP, GL_KEEP, GL_KEEP, UINT32_MAX};
	gl->values = (struct values){
		.dither = true,
		.depth_range = {0, 1},
		.line_width = 1,
		.coverage = 1,
		.depth_mask = true,
		.color_mask = {true, true, true, true},
		.cull_mode = GL_BACK,
		.front_face = GL_CCW,
		.depth_function = GL_LESS,
		.back = face,
		.front = face,
		.blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
		.blend_sources = {GL_ONE, GL_ONE},
		.blend_destinations = {GL_ZERO, GL_ZERO},
		.clear_depth = 1,
		.pack_alignment = 4,
		.unpack_alignment = 4,
		.active_texture = GL_TEXTURE0,
		.mipmap_hint = GL_DONT_CARE,
		.derivative_hint = GL_DONT_CARE,
	};
	for (int i = 0; i < SGL_MAX_ATTRIBUTES; i++) {
		gl->attributes[i] = (struct attribute){.size = 4, .type = GL_FLOAT};
		gl->attribute_values[i][3] = 1;
	}
	for (int kind = 0; kind < SGL_TEXTURE_KINDS; kind++) {
		gles_init_texture(&gl->default_textures[kind], kind);
		for (int unit = 0; unit < SGL_TEXTURE_UNITS; unit++) {
			gl->textures[unit][kind] = &gl->default_textures[kind];
		}
	}
	gl->scene_number = 1;
}

struct sgl_gl *sglCreateContext(const struct sgl_options *options) {
	return sglCreateContextOnPool(options, NULL);
}

struct sgl_gl *sglCreateContextOnPool(const struct sgl_options *options, struct sgl_pool *pool) {
	const struct sgl_options chosen = options ? *options : (struct sgl_options){0};
	enum sgl_level level = sgl_level_best();
	if (chosen.threads < 0 || chosen.samples < 0 || chosen.samples > SGL_SAMPLES ||
		(chosen.simd && !sgl_level_parse(chosen.simd, &level))) {
		errno = EINVAL;
		return NULL;
	}
	if (!sgl_level_supported(level)) {
		errno = ENOTSUP;
		return NULL;
	}
	struct sgl_gl *gl = calloc(1, sizeof(*gl));
	struct sgl_pool *own_pool = gl && !pool ? sgl_pool_create(chosen.threads, false) : NULL;
	pool = pool ? pool : own_pool;
	if (gl == NULL || pool == NULL || !sgl_scene_init(&gl->scene, level, pool)) {
		sgl_pool_destroy(own_pool);
		free(gl);
		errno = ENOMEM;
		return NULL;
	}
	gl->own_pool = own_pool;
	sgl_frame_init(&gl->frame, level, pool);
	gl->samples = chosen.samples > 1 ? SGL_SAMPLES : 1;
	set_defaults(gl);
	return gles_current = gl;
}

void sglDestroyContext(struct sgl_gl *gl) {
	if (gl == NULL) {
		return;
	}
	gles_release((struct object *)gl->program);
	for (int kind = 0; kind < OBJECT_KINDS; kind++) {
		gles_finish_names(&gl->names[kind]);
	}
	for (int kind = 0; kind < SGL_TEXTURE_KINDS; kind++) {
		gles_finish_texture(&gl->default_textures[kind]);
	}
	for (int plane = 0; plane < SGL_PLANES; plane++) {
		sgl_tiled_finish(&gl->planes[plane]);
	}
	sgl_scene_finish(&gl->scene);
	sgl_foveated_scene_finish(&gl->foveated);
	sgl_frame_finish(&gl->frame);
	sgl_pool_destroy(gl->own_pool);
	sgl_array_finish(&gl->rectangles.vertices);
	sgl_array_finish(&gl->rectangles.layers);
	sgl_array_finish(&gl->scratch);
	gles_current = gles_current == gl ? NULL : gles_current;
	free(gl);
}

void sglMakeCurrent(struct sgl_gl *gl) {
	gles_current = gl;
}

enum sgl_level sglLevel(void) {
	return ENTER()->frame.level;
}

struct sgl_pool *sglGetPool(void) {
	return ENTER()->frame.pool;
}

void gles_fail(struct sgl_gl *gl, GLenum error, const char *cause) {
	if (gl->error == GL_NO_ERROR) {
		gl->error = error;
		snprintf(gl->message, sizeof(gl->message), "%s: %s", gl->call, cause);
	}
}

GLenum glGetError(void) {
	struct sgl_gl *gl = ENTER();
	GLenum error = gl->error;
	gl->error = GL_NO_ERROR;
	return error;
}

const char *sglGetErrorMessage(void) {
	return ENTER()->message;
}

static bool draw_scene(struct sgl_gl *gl) {
	return gl->surface.view_count > 0 && sgl_foveates_scene(&gl->foveated, &gl->scene, &gl->frame)
		? sgl_foveated_scene_draw(&gl->foveated, &gl->scene, &gl->surface, &gl->frame)
		: sgl_scene_draw(&gl->scene, &gl->surface);
}

// A frame that is drawn in one run needs its colour samples only within a tile.
static void run_scene(struct sgl_gl *gl, bool ends_frame) {
	struct sgl_surface *surface = &gl->surface;
	struct sgl_tiled *samples = &gl->planes[SGL_COLOR];
	if (surface->view_count > 0 && gl->framebuffer == NULL && gl->samples > 1) {
		gl->keeps_samples |= !ends_frame &&
			sgl_tiled_resize(
				samples, SGL_COLOR, sgl_tile_count(surface->width, surface->height), gl->samples);
		surface->planes[SGL_COLOR] = gl->keeps_samples ? samples : NULL;
	}
	if (surface->view_count > 0) {
		// Without its planes the scene is only emptied.
		if (gl->scene.draws.count > 0 && no_memory(gl, !gles_size_planes(gl))) {
			surface->view_count = 0;
		}
		no_memory(gl, !draw_scene(gl));
		sgl_scene_empty(&gl->scene);
		surface->view_count = 0;
		if (gl->framebuffer && surface->colors->data) {
			gl->framebuffer->attachments[SGL_COLOR].texture->status = UNCHECKED; // for its border
		}
		gl->scene_number++;
		memset(&gl->recorded, 0, sizeof(gl->recorded));
	}
	gl->foveated.under_way &= !ends_frame;
	if (ends_frame && gl->keeps_samples) {
		sgl_tiled_reset(samples, SGL_COLOR);
		gl->keeps_samples = false;
	}
}

static void draw_waiting(struct sgl_gl *gl, bool ends_frame) {
	bool waits = gl->surface.view_count > 0 || gl->frame.recording.pieces.count > 0;
	run_scene(gl, ends_frame);
	no_memory(gl, waits && sgl_frame_draw(&gl->frame) < 0);
}

void gles_flush(struct sgl_gl *gl) {
	draw_waiting(gl, false);
}

void glFlush(void) {
	draw_waiting(ENTER(), false);
}

void glFinish(void) {
	draw_waiting(ENTER(), true);
}

struct sgl_frame *sglFlushFrame(void) {
	struct sgl_gl *gl = ENTER();
	run_scene(gl, true);
	return &gl->frame;
}

int64_t sglDrawFrame(struct sgl_frame *frame) {
	return sgl_frame_draw(frame);
}

bool gles_refuse_image(struct sgl_gl *gl, const struct sgl_image *image) {
	return bad_enum(gl, (unsigned)image->format >= SGL_FORMAT_COUNT, "unknown pixel format") ||
		bad_value(gl,
			image->width < 1 || image->width > SGL_MAX_SIZE || image->height < 1 ||
				image->height > SGL_MAX_SIZE,
			"each side must be from 1 to 32768 pixels") ||
		bad_value(gl, image->data == NULL, "the image has no data") ||
		bad_value(gl, labs(image->stride) < image->width * sgl_layouts[image->format].bytes,
			"the stride, in bytes, is less than a row");
}

void sglSetTarget(const struct sgl_image *target) {
	struct sgl_gl *gl = ENTER();
	if (target && gles_refuse_image(gl, target)) {
		return;
	}
	draw_waiting(gl, true);
	sglFoveate(NULL);
	if (target == NULL) {
		gl->target = (struct sgl_image){0};
		return;
	}
	gl->target = *target;
	gl->target.data = sgl_image_at(target, 0, target->height - 1);
	gl->target.stride = -target->stride;
	if (!gl->had_target) {
		gl->values.viewport[2] = gl->values.scissor[2] = target->width;
		gl->values.viewport[3] = gl->values.scissor[3] = target->height;
		gl->had_target = true;
	}
}
