#include "bench/contender.h"
#include "support/expect.h"
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <GLES2/gl2ext.h>
#include <string.h>

struct llvmpipe {
	struct contender base;
	EGLDisplay display;
	GLuint program;
	GLuint *textures; // the targets', then the surfaces'
	int texture_count;
	GLuint framebuffers[TARGET_COUNT];
};

static const char vertex_source[] =
	"attribute vec4 corner; varying vec2 texel;"
	"void main() { gl_Position = vec4(corner.xy, 0, 1); texel = corner.zw; }";
static const char fragment_source[] =
	"precision highp float; varying vec2 texel; uniform sampler2D surface; uniform float opacity;"
	"void main() { gl_FragColor = texture2D(surface, texel) * opacity; }";

static void upload(GLuint texture, const struct sgl_image *image) {
	glBindTexture(GL_TEXTURE_2D, texture);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_BGRA_EXT, image->width, image->height, 0, GL_BGRA_EXT,
		GL_UNSIGNED_BYTE, image->data);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void load(struct contender *contender, const struct scene *scene) {
	struct llvmpipe *gl = (struct llvmpipe *)contender;
	gl->texture_count = TARGET_COUNT + scene->surface_count;
	gl->textures = calloc(gl->texture_count, sizeof(GLuint));
	expect(gl->textures);
	glGenTextures(gl->texture_count, gl->textures);
	glGenFramebuffers(TARGET_COUNT, gl->framebuffers);
	for (int i = 0; i < TARGET_COUNT; i++) {
		upload(gl->textures[i], &scene->targets[i].image);
		glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffers[i]);
		glFramebufferTexture2D(
			GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, gl->textures[i], 0);
	}
	for (int i = 0; i < scene->surface_count; i++) {
		upload(gl->textures[TARGET_COUNT + i], &scene->surfaces[i].source.image);
	}
	glViewport(0, 0, scene->width, scene->height);
}

// Two triangles for each box of the clip, as wlroots' GLES2 renderer draws.
static void draw_surface(const struct scene *scene, const struct surface *surface) {
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(&surface->clip, &count);
	if (count == 0) {
		return;
	}
	float corners[count * 6][4];
	for (int i = 0; i < count * 6; i++) {
		int corner = i % 6 < 3 ? i % 6 : i % 6 - 2;
		float x = corner % 2 ? boxes[i / 6].x2 : boxes[i / 6].x1,
			  y = corner / 2 ? boxes[i / 6].y2 : boxes[i / 6].y1;
		float u = (x - surface->box.x) / surface->box.width,
			  v = (y - surface->box.y) / surface->box.height;
		bool turned = surface->transform == WL_OUTPUT_TRANSFORM_90;
		memcpy(corners[i],
			(float[]){2 * x / scene->width - 1, 2 * y / scene->height - 1, turned ? 1 - v : u,
				turned ? u : v},
			sizeof(corners[i]));
	}
	(surface->blend ? glEnable : glDisable)(GL_BLEND);
	glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, corners);
	glDrawArrays(GL_TRIANGLES, 0, count * 6);
}

static void draw(struct contender *contender, const struct scene *scene, int target) {
	struct llvmpipe *gl = (struct llvmpipe *)contender;
	glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffers[target]);
	for (int i = 0; i < scene->surface_count; i++) {
		glBindTexture(GL_TEXTURE_2D, gl->textures[TARGET_COUNT + i]);
		glUniform1f(glGetUniformLocation(gl->program, "opacity"), scene->surfaces[i].opacity);
		draw_surface(scene, &scene->surfaces[i]);
	}
	glFinish();
	expect(glGetError() == GL_NO_ERROR);
}

static void unload(struct contender *contender) {
	struct llvmpipe *gl = (struct llvmpipe *)contender;
	glDeleteFramebuffers(TARGET_COUNT, gl->framebuffers);
	glDeleteTextures(gl->texture_count, gl->textures);
	free(gl->textures);
}

static void destroy(struct contender *contender) {
	eglTerminate(((struct llvmpipe *)contender)->display);
	free(contender);
}

static EGLDisplay open_software_device(void) {
	PFNEGLQUERYDEVICESEXTPROC query_devices = (void *)eglGetProcAddress("eglQueryDevicesEXT");
	PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
		(void *)eglGetProcAddress("eglQueryDeviceStringEXT");
	EGLDeviceEXT devices[16];
	int count = 0;
	expect(query_devices && query_string && query_devices(LENGTH(devices), devices, &count));
	for (int i = 0; i < count; i++) {
		if (strstr(query_string(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software")) {
			return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
		}
	}
	return EGL_NO_DISPLAY;
}

static void attach_shader(GLuint program, GLenum kind, const char *source) {
	GLuint shader = glCreateShader(kind);
	glShaderSource(shader, 1, &source, NULL);
	glCompileShader(shader);
	glAttachShader(program, shader);
}

struct contender *contender_llvmpipe(void) {
	struct llvmpipe *gl = malloc(sizeof(*gl));
	expect(gl);
	*gl = (struct llvmpipe){
		.base = {.load = load, .draw = draw, .unload = unload, .destroy = destroy},
		.display = open_software_device()};
	expect(eglInitialize(gl->display, NULL, NULL));
	EGLContext context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
		(EGLint[]){EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE});
	expect(eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
	expect(strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"));

	gl->program = glCreateProgram();
	attach_shader(gl->program, GL_VERTEX_SHADER, vertex_source);
	attach_shader(gl->program, GL_FRAGMENT_SHADER, fragment_source);
	glBindAttribLocation(gl->program, 0, "corner");
	glLinkProgram(gl->program);
	glUseProgram(gl->program);
	glEnableVertexAttribArray(0);
	glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
	return &gl->base;
}
