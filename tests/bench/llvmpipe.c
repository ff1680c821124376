#include "bench/contender.h"
#include "bench/gles_scene.h"
#include "support/expect.h"
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES2/gl2.h>
#include <string.h>

struct llvmpipe {
	struct contender base;
	EGLDisplay display;
	GLuint program;
	GLuint *textures;
	int texture_count;
	GLuint targets[TARGET_COUNT], framebuffers[TARGET_COUNT];
};

static const char vertex_source[] =
	"attribute vec4 corner; varying vec2 texel;"
	"void main() { gl_Position = vec4(corner.xy, 0, 1); texel = corner.zw; }";
static const char fragment_source[] =
	"precision highp float; varying vec2 texel; uniform sampler2D surface; uniform float opacity;"
	"void main() { gl_FragColor = texture2D(surface, texel) * opacity; }";

static void load(struct contender *contender, const struct scene *scene) {
	struct llvmpipe *gl = (struct llvmpipe *)contender;
	glGenFramebuffers(TARGET_COUNT, gl->framebuffers);
	for (int i = 0; i < TARGET_COUNT; i++) {
		gl->targets[i] = gles_upload(&scene->targets[i].image);
		glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffers[i]);
		glFramebufferTexture2D(
			GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, gl->targets[i], 0);
	}
	gl->textures = gles_scene_load(scene);
	gl->texture_count = scene->surface_count;
}

static void draw(struct contender *contender, const struct scene *scene, int target) {
	struct llvmpipe *gl = (struct llvmpipe *)contender;
	glBindFramebuffer(GL_FRAMEBUFFER, gl->framebuffers[target]);
	gles_scene_draw(scene, gl->textures, gl->program, -1);
}

static void unload(struct contender *contender) {
	struct llvmpipe *gl = (struct llvmpipe *)contender;
	glDeleteFramebuffers(TARGET_COUNT, gl->framebuffers);
	glDeleteTextures(TARGET_COUNT, gl->targets);
	gles_scene_unload(gl->textures, gl->texture_count);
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
	return &gl->base;
}
