// Checks the bound framebuffer, and describes it to the pipeline.
#include "softgl/api/gles.h"

enum {
	MAX_PIECES = 1 << 20
};

// The planes are only named here. They get their size when the scene runs.
static GLenum describe_attachment(
	struct sgl_surface *surface, const struct attachment *attachment, enum sgl_plane plane) {
	struct texture *texture = attachment->texture;
	int views = sgl_max(attachment->view_count, 1);
	if (texture->images == NULL || attachment->layer + views > texture->layer_count) {
		return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
	}
	const struct sgl_image *image = &texture->images[attachment->layer][attachment->level];
	if (image->width == 0 || image->height == 0 ||
		!(gles_planes_of(format_of(texture, attachment->layer, attachment->level)) & 1 << plane)) {
		return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
	}
	int samples = attachment->samples || texture->samples ? SGL_SAMPLES : 1;
	if (surface->view_count == 0) {
		*surface = (struct sgl_surface){image->width, image->height, samples, .view_count = views};
	}
	for (int view = 0; plane == SGL_COLOR && view < views; view++) {
		surface->colors[view] = texture->images[attachment->layer + view][attachment->level];
	}
	if (plane != SGL_COLOR) {
		surface->planes[plane] = &texture->planes[plane];
		surface->first_layers[plane] = attachment->layer;
	}
	if (image->width != surface->width || image->height != surface->height) {
		return GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS;
	}
	return samples != surface->samples ? GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE_EXT
		: views != surface->view_count ? GL_FRAMEBUFFER_INCOMPLETE_VIEW_TARGETS_OVR
									   : GL_FRAMEBUFFER_COMPLETE;
}

GLenum gles_describe_surface(struct sgl_gl *gl, struct sgl_surface *surface) {
	if (gl->framebuffer == NULL) {
		*surface = (struct sgl_surface){gl->target.width, gl->target.height, gl->samples, 1,
			{gl->target}, .planes = {NULL, &gl->planes[SGL_DEPTH], &gl->planes[SGL_STENCIL]}};
		return gl->target.data ? GL_FRAMEBUFFER_COMPLETE : GL_FRAMEBUFFER_UNDEFINED_OES;
	}
	*surface = (struct sgl_surface){0};
	for (int plane = 0; plane < SGL_PLANES; plane++) {
		const struct attachment *attachment = &gl->framebuffer->attachments[plane];
		GLenum status = attachment->texture ? describe_attachment(surface, attachment, plane)
											: GL_FRAMEBUFFER_COMPLETE;
		if (status != GL_FRAMEBUFFER_COMPLETE) {
			return status;
		}
	}
	return surface->view_count ? GL_FRAMEBUFFER_COMPLETE
							   : GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT;
}

GLenum glCheckFramebufferStatus(GLenum target) {
	struct sgl_gl *gl = ENTER();
	struct sgl_surface surface;
	return bad_enum(gl, target != GL_FRAMEBUFFER, "unknown target")
		? 0
		: gles_describe_surface(gl, &surface);
}

static bool refuse_surface(struct sgl_gl *gl, struct sgl_surface *surface) {
	return refuse(gl, gles_describe_surface(gl, surface) != GL_FRAMEBUFFER_COMPLETE,
		GL_INVALID_FRAMEBUFFER_OPERATION,
		gl->framebuffer ? "the framebuffer is incomplete" : "sglSetTarget() has given no target");
}

bool gles_begin_drawing(struct sgl_gl *gl) {
	return (gl->surface.view_count > 0 && !sgl_scene_is_full(&gl->scene) &&
			   gl->frame.recording.pieces.count < MAX_PIECES) ||
		gles_restart_drawing(gl);
}

bool gles_restart_drawing(struct sgl_gl *gl) {
	if (gl->surface.view_count > 0) {
		gles_flush(gl);
	}
	struct sgl_surface surface;
	if (refuse_surface(gl, &surface)) {
		return false;
	}
	for (int plane = 0; gl->framebuffer && plane < SGL_PLANES; plane++) {
		struct texture *texture = gl->framebuffer->attachments[plane].texture;
		if (texture) {
			texture->object.last_scene = gl->scene_number;
		}
	}
	gl->surface = surface;
	gl->frame.target = *surface.colors;
	gl->frame.foveator.enabled = gl->frame.foveator.foveation.boxes && gl->framebuffer == NULL;
	return true;
}

bool gles_size_planes(struct sgl_gl *gl) {
	const struct sgl_surface *surface = &gl->surface;
	for (int plane = SGL_DEPTH; plane < SGL_PLANES; plane++) {
		const struct texture *texture =
			gl->framebuffer ? gl->framebuffer->attachments[plane].texture : NULL;
		int tiles =
			sgl_tile_count(surface->width, surface->height) * (texture ? texture->layer_count : 1);
		if (surface->planes[plane] &&
			!sgl_tiled_resize(surface->planes[plane], plane, tiles, surface->samples)) {
			return false;
		}
	}
	return true;
}

const struct sgl_image *gles_begin_reading(struct sgl_gl *gl) {
	gles_flush(gl);
	struct sgl_surface surface;
	if (refuse_surface(gl, &surface) ||
		refuse(gl, surface.view_count > 1, GL_INVALID_FRAMEBUFFER_OPERATION,
			"only one view can be read") ||
		bad_operation(gl, surface.colors->data == NULL, "the framebuffer has no colours")) {
		return NULL;
	}
	if (gl->framebuffer == NULL) {
		return &gl->target;
	}
	const struct attachment *color = &gl->framebuffer->attachments[SGL_COLOR];
	return &color->texture->images[color->layer][color->level];
}
