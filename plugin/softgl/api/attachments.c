// Framebuffers and renderbuffers.
#include "softgl/api/gles.h"

static bool refuse_target(struct sgl_gl *gl, GLenum target, GLenum wanted) {
	return bad_enum(gl, target != wanted, "unknown target");
}

static bool refuse_samples(struct sgl_gl *gl, GLsizei samples) {
	return bad_value(gl, samples < 0 || samples > SGL_SAMPLES, "there are at most 4 samples");
}

void glBindRenderbuffer(GLenum target, GLuint renderbuffer) {
	struct sgl_gl *gl = ENTER();
	struct object *object;
	if (!refuse_target(gl, target, GL_RENDERBUFFER) &&
		gles_bind(gl, RENDERBUFFER, renderbuffer, &object)) {
		gl->renderbuffer = (struct texture *)object;
		if (object && !object->was_bound) {
			gles_init_texture(gl->renderbuffer, SGL_TEXTURE_2D);
		}
	}
}

static void unbind_renderbuffer(struct sgl_gl *gl, void *renderbuffer) {
	gl->renderbuffer = gl->renderbuffer == renderbuffer ? NULL : gl->renderbuffer;
	gles_detach(gl, renderbuffer);
}

void glDeleteRenderbuffers(GLsizei n, const GLuint *renderbuffers) {
	gles_delete(ENTER(), RENDERBUFFER, n, renderbuffers, unbind_renderbuffer);
}

// NULL after an error.
static struct texture *bound_renderbuffer(struct sgl_gl *gl, GLenum target) {
	return refuse_target(gl, target, GL_RENDERBUFFER) ||
			bad_operation(gl, gl->renderbuffer == NULL, "no renderbuffer is bound")
		? NULL
		: gl->renderbuffer;
}

static void define_renderbuffer(struct sgl_gl *gl, GLenum target, GLsizei samples, GLenum format,
	GLsizei width, GLsizei height) {
	struct texture *renderbuffer = bound_renderbuffer(gl, target);
	if (renderbuffer && !refuse_samples(gl, samples) &&
		!bad_enum(gl,
			gles_planes_of(format) == 0 || IS_ONE_OF(format, GL_RGB, GL_RGBA, GL_BGRA_EXT),
			"unknown internal format") &&
		!bad_value(gl, width < 0 || height < 0 || width > SGL_MAX_SIDE || height > SGL_MAX_SIDE,
			"each side must be from 0 to 8192") &&
		gles_define_image(gl, renderbuffer, 0, 0, format, width, height)) {
		renderbuffer->samples = samples ? SGL_SAMPLES : 0;
	}
}

void glRenderbufferStorage(GLenum target, GLenum internalformat, GLsizei width, GLsizei height) {
	define_renderbuffer(ENTER(), target, 0, internalformat, width, height);
}

void glRenderbufferStorageMultisampleEXT(
	GLenum target, GLsizei samples, GLenum internalformat, GLsizei width, GLsizei height) {
	define_renderbuffer(ENTER(), target, samples, internalformat, width, height);
}

void glGetRenderbufferParameteriv(GLenum target, GLenum pname, GLint *params) {
	struct sgl_gl *gl = ENTER();
	const struct texture *renderbuffer = bound_renderbuffer(gl, target);
	if (renderbuffer == NULL) {
		return;
	}
	const struct sgl_image image =
		renderbuffer->images ? **renderbuffer->images : (struct sgl_image){0};
	GLenum format = format_of(renderbuffer, 0, 0);
	unsigned planes = gles_planes_of(format);
	int color_bits = planes & 1 << SGL_COLOR ? 8 : 0;
	const GLint answers[][2] = {
		{GL_RENDERBUFFER_WIDTH, image.width},
		{GL_RENDERBUFFER_HEIGHT, image.height},
		{GL_RENDERBUFFER_INTERNAL_FORMAT, format ? format : GL_RGBA4},
		{GL_RENDERBUFFER_RED_SIZE, color_bits},
		{GL_RENDERBUFFER_GREEN_SIZE, color_bits},
		{GL_RENDERBUFFER_BLUE_SIZE, color_bits},
		{GL_RENDERBUFFER_ALPHA_SIZE, image.format == SGL_ARGB8888 ? color_bits : 0},
		{GL_RENDERBUFFER_DEPTH_SIZE, planes & 1 << SGL_DEPTH ? 24 : 0},
		{GL_RENDERBUFFER_STENCIL_SIZE, planes & 1 << SGL_STENCIL ? 8 : 0},
		{GL_RENDERBUFFER_SAMPLES_EXT, renderbuffer->samples},
	};
	gles_answer(gl, answers, LENGTH(answers), pname, params);
}

void glBindFramebuffer(GLenum target, GLuint framebuffer) {
	struct sgl_gl *gl = ENTER();
	struct object *object;
	if (!refuse_target(gl, target, GL_FRAMEBUFFER) &&
		gles_bind(gl, FRAMEBUFFER, framebuffer, &object) &&
		object != (struct object *)gl->framebuffer) {
		gles_flush(gl);
		gl->framebuffer = (struct framebuffer *)object;
		if (object) {
			object->was_bound = true;
		}
	}
}

static void unbind_framebuffer(struct sgl_gl *gl, void *framebuffer) {
	if (gl->framebuffer == framebuffer) {
		gles_flush(gl);
		gl->framebuffer = NULL;
	}
}

void glDeleteFramebuffers(GLsizei n, const GLuint *framebuffers) {
	gles_delete(ENTER(), FRAMEBUFFER, n, framebuffers, unbind_framebuffer);
}

// NULL after an error.
static struct attachment *find_attachment(struct sgl_gl *gl, GLenum target, GLenum name) {
	if (refuse_target(gl, target, GL_FRAMEBUFFER) ||
		bad_enum(gl,
			!IS_ONE_OF(name, GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT, GL_STENCIL_ATTACHMENT),
			"unknown attachment") ||
		bad_operation(gl, gl->framebuffer == NULL, "no framebuffer object is bound")) {
		return NULL;
	}
	return &gl->framebuffer->attachments[name == GL_COLOR_ATTACHMENT0 ? SGL_COLOR
			: name == GL_DEPTH_ATTACHMENT                             ? SGL_DEPTH
																	  : SGL_STENCIL];
}

static void replace(struct sgl_gl *gl, struct attachment *attachment, struct attachment with) {
	gles_flush(gl);
	if (with.texture) {
		with.texture->object.references++;
	}
	gles_release((struct object *)attachment->texture);
	*attachment = with;
}

void gles_detach(struct sgl_gl *gl, struct texture *texture) {
	for (int i = 0; gl->framebuffer && i < SGL_PLANES; i++) {
		if (gl->framebuffer->attachments[i].texture == texture) {
			replace(gl, &gl->framebuffer->attachments[i], (struct attachment){0});
		}
	}
}

// What a call asks to attach.
struct request {
	GLenum target, attachment;
	enum object_kind kind;
	GLuint name;
	enum sgl_texture_kind texture_kind;
	struct attachment how;
};

static void attach(struct sgl_gl *gl, struct request request) {
	struct attachment *attachment = find_attachment(gl, request.target, request.attachment);
	if (attachment == NULL) {
		return;
	}
	if (request.name == 0) {
		replace(gl, attachment, (struct attachment){0});
		return;
	}
	struct attachment how = request.how;
	how.texture = gles_find(gl, request.kind, request.name);
	if (!bad_operation(
			gl, how.texture == NULL || !how.texture->object.was_bound, "no such object") &&
		!bad_operation(
			gl, how.texture->kind != request.texture_kind, "the texture has another target") &&
		!bad_value(
			gl, how.level < 0 || how.level >= SGL_MAX_LEVELS, "the level must be from 0 to 13") &&
		!refuse_samples(gl, how.samples)) {
		how.samples = how.samples ? SGL_SAMPLES : 0;
		replace(gl, attachment, how);
	}
}

void glFramebufferRenderbuffer(
	GLenum target, GLenum attachment, GLenum renderbuffertarget, GLuint renderbuffer) {
	struct sgl_gl *gl = ENTER();
	if (renderbuffer == 0 || !refuse_target(gl, renderbuffertarget, GL_RENDERBUFFER)) {
		attach(gl, (struct request){target, attachment, RENDERBUFFER, .name = renderbuffer});
	}
}

static void attach_image(struct sgl_gl *gl, GLenum target, GLenum attachment, GLenum image_target,
	GLuint texture, GLint level, GLsizei samples) {
	bool face = is_cube_face(image_target);
	if (texture == 0 || face || !refuse_target(gl, image_target, GL_TEXTURE_2D)) {
		int layer = face ? (int)(image_target - GL_TEXTURE_CUBE_MAP_POSITIVE_X) : 0;
		attach(gl,
			(struct request){target, attachment, TEXTURE, texture,
				face ? SGL_TEXTURE_CUBE : SGL_TEXTURE_2D, {NULL, level, layer, 0, samples}});
	}
}

void glFramebufferTexture2D(
	GLenum target, GLenum attachment, GLenum textarget, GLuint texture, GLint level) {
	attach_image(ENTER(), target, attachment, textarget, texture, level, 0);
}

void glFramebufferTexture2DMultisampleEXT(GLenum target, GLenum attachment, GLenum textarget,
	GLuint texture, GLint level, GLsizei samples) {
	attach_image(ENTER(), target, attachment, textarget, texture, level, samples);
}

static void attach_views(
	struct sgl_gl *gl, GLenum target, GLenum attachment, GLuint texture, struct attachment how) {
	// The extension names the target for drawing, which is the only one here.
	target = target == GL_DRAW_FRAMEBUFFER_ANGLE ? GL_FRAMEBUFFER : target;
	if (texture == 0 ||
		(!bad_value(
			 gl, how.view_count < 1 || how.view_count > SGL_MAX_VIEWS, "there are 1 to 4 views") &&
			!bad_value(gl, how.layer < 0 || how.layer > MAX_LAYERS - how.view_count,
				"the layers must be from 0 to 255"))) {
		attach(gl, (struct request){target, attachment, TEXTURE, texture, SGL_TEXTURE_ARRAY, how});
	}
}

void glFramebufferTextureMultiviewOVR(GLenum target, GLenum attachment, GLuint texture, GLint level,
	GLint baseViewIndex, GLsizei numViews) {
	attach_views(ENTER(), target, attachment, texture,
		(struct attachment){NULL, level, baseViewIndex, numViews, 0});
}

void glFramebufferTextureMultisampleMultiviewOVR(GLenum target, GLenum attachment, GLuint texture,
	GLint level, GLsizei samples, GLint baseViewIndex, GLsizei numViews) {
	attach_views(ENTER(), target, attachment, texture,
		(struct attachment){NULL, level, baseViewIndex, numViews, samples});
}

void glGetFramebufferAttachmentParameteriv(
	GLenum target, GLenum attachment, GLenum pname, GLint *params) {
	struct sgl_gl *gl = ENTER();
	const struct attachment *found = find_attachment(gl, target, attachment);
	if (found == NULL) {
		return;
	}
	const struct texture *texture = found->texture;
	GLint type = !texture                 ? GL_NONE
		: texture->object.kind == TEXTURE ? GL_TEXTURE
										  : GL_RENDERBUFFER;
	bool face = texture && texture->kind == SGL_TEXTURE_CUBE;
	const GLint answers[][2] = {
		{GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, type},
		{GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, name_of(texture)},
		{GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, found->level},
		{GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE,
			face ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + found->layer : 0},
		{GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_SAMPLES_EXT, found->samples},
		{GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_NUM_VIEWS_OVR, found->view_count},
		{GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_BASE_VIEW_INDEX_OVR, face ? 0 : found->layer},
	};
	gles_answer(gl, answers, type == GL_TEXTURE ? LENGTH(answers) : texture ? 2 : 1, pname, params);
}
