// Misuse raises the error that GLES 2 names, and changes nothing. Queries give back what was set.
#include "softgl/rig.h"
#include <errno.h>

#define bad_enum(call) expect_error(GL_INVALID_ENUM, call)
#define bad_value(call) expect_error(GL_INVALID_VALUE, call)
#define bad_operation(call) expect_error(GL_INVALID_OPERATION, call)
#define fine(call) expect_error(GL_NO_ERROR, call)

static GLint integer(GLenum name) {
	GLint values[4];
	fine(glGetIntegerv(name, values));
	return values[0];
}

static void test_state(void) {
	bad_enum(glEnable(GL_TEXTURE_2D));
	bad_enum(glDepthFunc(GL_KEEP));
	bad_enum(glCullFace(GL_CW));
	bad_enum(glFrontFace(GL_BACK));
	bad_enum(glBlendFunc(GL_DST_COLOR, GL_SRC_ALPHA_SATURATE));
	bad_enum(glBlendEquation(GL_ONE));
	bad_enum(glStencilOp(GL_INCR, GL_KEEP, GL_LESS));
	bad_enum(glStencilFuncSeparate(GL_CW, GL_LESS, 0, 0));
	bad_enum(glHint(GL_BLEND, GL_NICEST));
	bad_enum(glGetIntegerv(GL_ONE, (GLint[4]){0}));
	bad_enum(glGetString(GL_ONE));
	bad_value(glViewport(5, 0, -1, 1));
	bad_value(glLineWidth(0));
	bad_value(glPixelStorei(GL_PACK_ALIGNMENT, 3));
	bad_value(glClear(1));
	expect(integer(GL_BLEND_SRC_RGB) == GL_ONE && integer(GL_STENCIL_FAIL) == GL_KEEP &&
		integer(GL_VIEWPORT) == 0);

	// The first error stays until it is read.
	glDepthFunc(0);
	bad_enum(glLineWidth(0));
	expect(strcmp(sglGetErrorMessage(), "glDepthFunc: unknown comparison") == 0);

	glStencilFuncSeparate(GL_BACK, GL_GREATER, 7, 3);
	glStencilOpSeparate(GL_FRONT, GL_ZERO, GL_INVERT, GL_DECR);
	glStencilMaskSeparate(GL_BACK, 9);
	expect(integer(GL_STENCIL_BACK_REF) == 7 && integer(GL_STENCIL_FUNC) == GL_ALWAYS &&
		integer(GL_STENCIL_PASS_DEPTH_FAIL) == GL_INVERT &&
		integer(GL_STENCIL_BACK_FAIL) == GL_KEEP && integer(GL_STENCIL_BACK_WRITEMASK) == 9 &&
		integer(GL_STENCIL_BACK_VALUE_MASK) == 3);
	GLfloat color[4];
	GLboolean dither;
	glClearColor(2, 0.5F, -1, NAN);
	glGetFloatv(GL_COLOR_CLEAR_VALUE, color);
	glGetBooleanv(GL_DITHER, &dither);
	expect(color[0] == 1 && color[1] == 0.5F && color[2] == 0 && color[3] == 0 && dither);
	expect(integer(GL_COLOR_CLEAR_VALUE) == INT32_MAX && !glIsEnabled(GL_BLEND));
	expect(integer(GL_MAX_TEXTURE_SIZE) == 8192 && integer(GL_DEPTH_BITS) == 24 &&
		!integer(GL_SAMPLES));
	expect(strstr((const char *)glGetString(GL_EXTENSIONS), "GL_OVR_multiview "));
}

static void test_buffers_and_attributes(void) {
	GLuint buffer;
	GLint value;
	glGenBuffers(1, &buffer);
	expect(buffer != 0 && !glIsBuffer(buffer));
	bad_value(glGenBuffers(-1, &buffer));
	bad_operation(glBufferData(GL_ARRAY_BUFFER, 4, NULL, GL_STATIC_DRAW));
	bad_enum(glBindBuffer(GL_TEXTURE_2D, buffer));
	expect_error(GL_OUT_OF_MEMORY, glBindBuffer(GL_ARRAY_BUFFER, UINT32_MAX));
	fine(glBindBuffer(GL_ARRAY_BUFFER, buffer));
	bad_enum(glBufferData(GL_ARRAY_BUFFER, 4, NULL, GL_ONE));
	bad_value(glBufferData(GL_ARRAY_BUFFER, -4, NULL, GL_STATIC_DRAW));
	fine(glBufferData(GL_ARRAY_BUFFER, 4, NULL, GL_STREAM_DRAW));
	bad_value(glBufferSubData(GL_ARRAY_BUFFER, 2, 3, "abc"));
	glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &value);
	expect(value == 4 && glIsBuffer(buffer));

	bad_value(glEnableVertexAttribArray(8));
	bad_value(glVertexAttrib1f(8, 0));
	bad_value(glVertexAttribPointer(0, 5, GL_FLOAT, false, 0, NULL));
	bad_value(glVertexAttribPointer(0, 4, GL_FLOAT, false, -1, NULL));
	bad_enum(glVertexAttribPointer(0, 4, GL_INT, false, 0, NULL));
	fine(glVertexAttribPointer(3, 2, GL_SHORT, true, 6, (void *)2));
	glGetVertexAttribiv(3, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &value);
	void *pointer;
	glGetVertexAttribPointerv(3, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
	GLfloat current[4];
	glVertexAttrib2fv(3, (GLfloat[]){5, 6});
	glGetVertexAttribfv(3, GL_CURRENT_VERTEX_ATTRIB, current);
	expect((GLuint)value == buffer && pointer == (void *)2 && current[1] == 6 && current[3] == 1);
	glDeleteBuffers(1, &buffer);
	expect(!glIsBuffer(buffer) && integer(GL_ARRAY_BUFFER_BINDING) == 0);
}

static void test_programs_and_draws(void) {
	struct sgl_program program = *c_program(PROGRAM_COLOR, sglLevel());
	bad_enum(glDrawArrays(7, 0, 3));
	bad_enum(glDrawElements(GL_LINES, 2, GL_FLOAT, "ab"));
	bad_value(glDrawArrays(GL_LINES, -1, 2));
	bad_value(glDrawArrays(GL_LINES, 0, -2));
	bad_operation(glDrawElements(GL_LINES, 2, GL_UNSIGNED_BYTE, NULL));
	bad_operation(glUniform4f((GLint)(program.uniform_size / 4) - 3, 0, 0, 0, 0));
	bad_operation(glUniform1iv(0, INT32_MAX, NULL));
	bad_value(glUniformMatrix2fv(0, 1, true, GLM_VEC4_ZERO));
	fine(glUniform1f(glGetUniformLocation(integer(GL_CURRENT_PROGRAM), "nothing"), 0));
	bad_value(glUseProgram(99));
	bad_value(sglCreateProgram(&(struct sgl_program){0}));
	program.attribute_names = (const struct sgl_name[]){{"corner", 3}, {0}};
	GLuint named = sglCreateProgram(&program);
	expect(glIsProgram(named) && glGetAttribLocation(named, "corner") == 3);
	program.varying_count = 33;
	bad_value(sglCreateProgram(&program));
	glUseProgram(0);
	bad_operation(glDrawArrays(GL_LINES, 0, 2));
	bad_operation(glUniform1f(0, 0));
}

static void test_textures(void) {
	const GLenum flat = GL_TEXTURE_2D, bytes = GL_UNSIGNED_BYTE;
	bad_enum(glActiveTexture(GL_TEXTURE8));
	fine(glBindTexture(flat, 1));
	bad_operation(glBindTexture(GL_TEXTURE_CUBE_MAP, 1));
	bad_enum(glTexParameteri(flat, GL_TEXTURE_MAG_FILTER, GL_LINEAR_MIPMAP_LINEAR));
	bad_enum(glTexImage2D(GL_TEXTURE_CUBE_MAP, 0, GL_RGB, 1, 1, 0, GL_RGB, bytes, NULL));
	bad_enum(glTexImage2D(flat, 0, GL_RGB, 1, 1, 0, GL_RGB, GL_FLOAT, NULL));
	bad_enum(glCompressedTexImage2D(flat, 0, GL_ETC1_RGB8_OES, 4, 4, 0, 8, "12345678"));
	bad_value(glTexImage2D(flat, 0, GL_RGB, 8193, 1, 0, GL_RGB, bytes, NULL));
	bad_value(glTexImage2D(flat, 14, GL_RGB, 1, 1, 0, GL_RGB, bytes, NULL));
	bad_value(glTexImage2D(flat, 0, GL_RGB, 1, 1, 1, GL_RGB, bytes, NULL));
	bad_value(
		glTexImage2D(GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, 0, GL_RGB, 1, 2, 0, GL_RGB, bytes, NULL));
	bad_operation(glTexImage2D(flat, 0, GL_RGBA, 1, 1, 0, GL_RGB, bytes, NULL));
	bad_operation(glTexImage2D(flat, 0, GL_RGBA, 1, 1, 0, GL_RGBA, GL_UNSIGNED_SHORT_5_6_5, NULL));
	bad_operation(glTexSubImage2D(flat, 0, 0, 0, 1, 1, GL_RGB, bytes, "abc"));
	bad_operation(glGenerateMipmap(flat));
	fine(glTexImage2D(flat, 0, GL_RGB, 4, 4, 0, GL_RGB, bytes, NULL));
	bad_value(glTexSubImage2D(flat, 0, INT32_MAX, 0, 1, 1, GL_RGB, bytes, "abc"));
	bad_operation(glTexSubImage2D(flat, 0, 0, 0, 1, 1, GL_ALPHA, bytes, "abc"));
	fine(glCopyTexSubImage2D(flat, 0, 0, 0, INT32_MIN, INT32_MAX, 4, 4));
	GLfloat wrap;
	glTexParameterf(flat, GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT);
	glGetTexParameterfv(flat, GL_TEXTURE_WRAP_T, &wrap);
	expect(wrap == GL_MIRRORED_REPEAT && integer(GL_TEXTURE_BINDING_2D) == 1);

	bad_operation(glTexStorage3DEXT(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA8_OES, 4, 4, 2));
	glBindTexture(GL_TEXTURE_2D_ARRAY, 2);
	bad_operation(glTexStorage3DEXT(GL_TEXTURE_2D_ARRAY, 4, GL_RGBA8_OES, 4, 4, 2));
	fine(glTexStorage3DEXT(GL_TEXTURE_2D_ARRAY, 3, GL_RGBA8_OES, 4, 4, 2));
	bad_operation(glTexStorage3DEXT(GL_TEXTURE_2D_ARRAY, 1, GL_RGBA8_OES, 4, 4, 2));
	fine(glGenerateMipmap(GL_TEXTURE_2D_ARRAY));
}

static void expect_status(GLenum status) {
	expect(glCheckFramebufferStatus(GL_FRAMEBUFFER) == status);
	expect_error(status == GL_FRAMEBUFFER_COMPLETE ? GL_NO_ERROR : GL_INVALID_FRAMEBUFFER_OPERATION,
		glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT));
}

// Uses the textures of the test before.
static void test_framebuffers(void) {
	const GLenum frame = GL_FRAMEBUFFER, render = GL_RENDERBUFFER, color = GL_COLOR_ATTACHMENT0;
	GLint value;
	bad_operation(glFramebufferTexture2D(frame, color, GL_TEXTURE_2D, 1, 0));
	bad_operation(glReadPixels(0, 0, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, &value));
	glBindFramebuffer(frame, 1);
	expect_status(GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
	bad_operation(glFramebufferTexture2D(frame, color, GL_TEXTURE_2D, 77, 0));
	bad_enum(glFramebufferTexture2D(frame, color + 1, GL_TEXTURE_2D, 1, 0));
	glFramebufferTexture2D(frame, color, GL_TEXTURE_2D, 1, 1);
	expect_status(GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
	glFramebufferTexture2D(frame, color, GL_TEXTURE_2D, 1, 0);
	expect_status(GL_FRAMEBUFFER_COMPLETE);
	bad_operation(glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, 2, 2));

	bad_operation(glRenderbufferStorage(render, GL_DEPTH_COMPONENT16, 4, 4));
	glBindRenderbuffer(render, 1);
	bad_enum(glRenderbufferStorage(render, GL_RGB, 4, 4));
	bad_value(glRenderbufferStorageMultisampleEXT(render, 8, GL_DEPTH_COMPONENT16, 4, 4));
	glFramebufferRenderbuffer(frame, GL_DEPTH_ATTACHMENT, render, 1);
	glRenderbufferStorage(render, GL_STENCIL_INDEX8, 4, 4);
	expect_status(GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
	glRenderbufferStorage(render, GL_DEPTH_COMPONENT16, 4, 5);
	expect_status(GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS);
	glRenderbufferStorageMultisampleEXT(render, 2, GL_DEPTH_COMPONENT16, 4, 4);
	expect_status(GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE_EXT);
	glFramebufferTexture2DMultisampleEXT(frame, color, GL_TEXTURE_2D, 1, 0, 4);
	expect_status(GL_FRAMEBUFFER_COMPLETE);
	glGetRenderbufferParameteriv(render, GL_RENDERBUFFER_SAMPLES_EXT, &value);
	expect(value == 4 && integer(GL_SAMPLES) == 4 && integer(GL_ALPHA_BITS) == 0);

	bad_value(glFramebufferTextureMultiviewOVR(frame, color, 2, 0, 0, 5));
	glFramebufferTextureMultisampleMultiviewOVR(frame, color, 2, 0, 4, 0, 2);
	expect_status(GL_FRAMEBUFFER_INCOMPLETE_VIEW_TARGETS_OVR);
	glDeleteRenderbuffers(1, (GLuint[]){1});
	expect_status(GL_FRAMEBUFFER_COMPLETE);
	expect_error(GL_INVALID_FRAMEBUFFER_OPERATION,
		glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &value));

	// A framebuffer that is not bound keeps a deleted texture.
	glBindFramebuffer(frame, 0);
	glDeleteTextures(1, (GLuint[]){2});
	glBindFramebuffer(frame, 1);
	expect_status(GL_FRAMEBUFFER_COMPLETE);
	glGetFramebufferAttachmentParameteriv(
		frame, color, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_NUM_VIEWS_OVR, &value);
	expect(value == 2 && !glIsTexture(2) && glIsFramebuffer(1) && !glIsRenderbuffer(1));
	glDeleteFramebuffers(1, (GLuint[]){1});

	bad_value(sglSetTarget(&(struct sgl_image){&value, 1, 1, 1, SGL_XRGB8888}));
	bad_value(sglSetTarget(&(struct sgl_image){&value, 4, 1, 32769, SGL_XRGB8888}));
	sglSetTarget(NULL);
	expect_status(GL_FRAMEBUFFER_UNDEFINED_OES);
}

int main(void) {
	expect(sglCreateContext(&(struct sgl_options){.simd = "mmx"}) == NULL && errno == EINVAL);
	expect(sglCreateContext(&(struct sgl_options){.samples = 8}) == NULL && errno == EINVAL);
	struct rig rig = rig_open(sgl_level_best(), 8, 8, (struct sgl_options){0});
	test_state();
	test_buffers_and_attributes();
	test_programs_and_draws();
	test_textures();
	test_framebuffers();
	rig_close(&rig);
	return 0;
}
