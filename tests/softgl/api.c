#include "softgl/api.h"
#include "softgl/box.h"
#include "softgl/mesa.h"
#include "support/expect.h"
#include <GLES3/gl3.h>

#define FROM_SOFTGL(name) .name = sgl##name,
#define FROM_MESA(name) .name = gl##name,

struct api api_softgl(enum sgl_level level, int threads) {
	return (struct api){
		SGL_EACH_FUNCTION(FROM_SOFTGL).is_softgl = true, .level = level, .threads = threads};
}

struct api api_llvmpipe(void) {
	mesa_open();
	return (struct api){SGL_EACH_FUNCTION(FROM_MESA)};
}

static void attach(GLuint renderbuffer, GLenum attachment, GLenum format, int samples,
	const struct sgl_image *size) {
	glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
	glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size->width, size->height);
	glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

// As much of it as the scenes change without setting it again.
static void reset_mesa(void) {
	static const GLenum switches[] = {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_DITHER,
		GL_POLYGON_OFFSET_FILL, GL_SAMPLE_COVERAGE, GL_SCISSOR_TEST, GL_STENCIL_TEST};
	for (size_t i = 0; i < LENGTH(switches); i++) {
		glDisable(switches[i]);
	}
	for (int i = 0; i < 3; i++) {
		glDisableVertexAttribArray(i);
		glVertexAttrib1f(i, 0);
	}
	glBindBuffer(GL_ARRAY_BUFFER, 0);
	glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
	glActiveTexture(GL_TEXTURE0);
	glColorMask(true, true, true, true);
	glDepthMask(true);
	glStencilMask(UINT32_MAX);
	glDepthFunc(GL_LESS);
	glDepthRangef(0, 1);
	glFrontFace(GL_CCW);
	glCullFace(GL_BACK);
	glBlendEquation(GL_FUNC_ADD);
	glLineWidth(1);
	glClearColor(0, 0, 0, 0);
	glClearDepthf(1);
	glClearStencil(0);
	glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
}

void api_begin(struct api *gl, int width, int height, int samples) {
	gl->image = (struct sgl_image){NULL, width * 4, width, height, SGL_ARGB8888};
	if (gl->is_softgl) {
		gl->context = sglCreateContext(
			&(struct sgl_options){gl->threads, samples, sgl_level_name(gl->level)});
		gl->image.data = aligned_alloc(64, sgl_whole_lines(width * height) * 4);
		expect(gl->context && gl->image.data);
		memset(gl->programs, 0, sizeof(gl->programs));
		sglSetTarget(&gl->image);
		return;
	}
	reset_mesa();
	glGenRenderbuffers(3, gl->renderbuffers);
	glGenFramebuffers(1, &gl->resolved);
	glBindFramebuffer(GL_FRAMEBUFFER, gl->resolved);
	attach(gl->renderbuffers[0], GL_COLOR_ATTACHMENT0, GL_RGBA8, 0, &gl->image);
	gl->framebuffer = gl->resolved;
	if (samples > 1) {
		glGenFramebuffers(1, &gl->framebuffer);
		glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
		attach(gl->renderbuffers[1], GL_COLOR_ATTACHMENT0, GL_RGBA8, samples, &gl->image);
	}
	attach(gl->renderbuffers[2], GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8,
		samples > 1 ? samples : 0, &gl->image);
	expect(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
	glViewport(0, 0, width, height);
}

void api_end(struct api *gl) {
	if (gl->is_softgl) {
		sglDestroyContext(gl->context);
		free(gl->image.data);
	} else {
		glDeleteFramebuffers(2, (GLuint[]){gl->framebuffer, gl->resolved});
		glDeleteRenderbuffers(3, gl->renderbuffers);
	}
}

static void compile(GLuint program, GLenum stage, const char *source) {
	const char *sources[] = {stage == GL_FRAGMENT_SHADER
			? "#extension GL_OES_standard_derivatives : enable\nprecision highp float;"
			: "",
		glsl_declarations, source};
	GLuint shader = glCreateShader(stage);
	glShaderSource(shader, LENGTH(sources), sources, NULL);
	glCompileShader(shader);
	GLint compiled;
	char log[1024];
	glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
	glGetShaderInfoLog(shader, sizeof(log), NULL, log);
	expect_that(compiled, "%s", log);
	glAttachShader(program, shader);
}

static GLuint link_program(enum program_id id) {
	GLuint program = glCreateProgram();
	compile(program, GL_VERTEX_SHADER, glsl_sources[id].vertex);
	compile(program, GL_FRAGMENT_SHADER, glsl_sources[id].fragment);
	for (int i = 0; i < 3; i++) {
		glBindAttribLocation(program, i, (char[]){'a', (char)('0' + i), '\0'});
	}
	glLinkProgram(program);
	return program;
}

GLuint api_use(struct api *gl, enum program_id id) {
	GLuint *program = &gl->programs[id];
	if (*program == 0) {
		*program = gl->is_softgl ? sglCreateProgram(c_program(id, gl->level)) : link_program(id);
	}
	gl->UseProgram(*program);
	gl->UniformMatrix4fv(
		gl->GetUniformLocation(*program, "matrix"), 1, false, (float *)GLM_MAT4_IDENTITY);
	gl->Uniform4f(gl->GetUniformLocation(*program, "tint"), 1, 1, 1, 1);
	gl->Uniform4f(gl->GetUniformLocation(*program, "jitter"), 0, 0, 0, 0);
	gl->Uniform1i(gl->GetUniformLocation(*program, "picture"), 0);
	return *program;
}

void api_resolve(const struct api *gl) {
	int width = gl->image.width, height = gl->image.height;
	if (gl->framebuffer != gl->resolved) {
		glDisable(GL_SCISSOR_TEST);
		glBindFramebuffer(GL_DRAW_FRAMEBUFFER, gl->resolved);
		glBlitFramebuffer(
			0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
		glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
	}
}

void api_read(const struct api *gl, uint8_t *pixels) {
	api_resolve(gl);
	gl->BindFramebuffer(GL_FRAMEBUFFER, gl->resolved);
	gl->ReadPixels(0, 0, gl->image.width, gl->image.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
	gl->BindFramebuffer(GL_FRAMEBUFFER, gl->framebuffer);
	api_expect_no_error(gl);
}

void api_expect_no_error(const struct api *gl) {
	GLenum error = gl->GetError();
	expect_that(error == GL_NO_ERROR, "error %#x from %s", error,
		gl->is_softgl ? sglGetErrorMessage() : "llvmpipe");
}
