#include "balance/gpu/device.h"
#include <dlfcn.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>

enum {
	MAX_DEVICES = 32
};

// Kernels reset a hung GPU at about this time.
static const GLuint64 longest_wait_ns = 10000000000;

// Loading the drivers costs tens of megabytes, which a machine without a GPU is spared.
static bool has_hardware(void) {
	glob_t found;
	bool any = glob("/dev/{dri/renderD*,nvidiactl}", GLOB_BRACE, NULL, &found) == 0;
	globfree(&found);
	return any;
}

bool device_any_asleep(const char *devices) {
	char pattern[256];
	snprintf(pattern, sizeof(pattern), "%s/power/runtime_status", devices);
	glob_t found = {0};
	glob(pattern, 0, NULL, &found);
	bool asleep = false;
	for (size_t i = 0; i < found.gl_pathc && !asleep; i++) {
		FILE *file = fopen(found.gl_pathv[i], "re");
		char status[16];
		if (file) {
			// "suspended" or "suspending"
			asleep = fgets(status, sizeof(status), file) && strstr(status, "suspend");
			fclose(file);
		}
	}
	globfree(&found);
	return asleep;
}

// Mesa lists devices from sysfs alone, but NVIDIA's library powers its own on to list them.
static bool listing_would_wake(void) {
	return device_any_asleep("/sys/bus/pci/drivers/nvidia/*");
}

static bool is_asleep(EGLDeviceEXT handle, const char *extensions) {
	const char *node = epoxy_extension_in_string(extensions, "EGL_EXT_device_drm")
		? eglQueryDeviceStringEXT(handle, EGL_DRM_DEVICE_FILE_EXT)
		: NULL;
	if (node == NULL) {
		return false;
	}
	char directory[128];
	snprintf(directory, sizeof(directory), "/sys/class/drm/%s/device", basename(node));
	return device_any_asleep(directory);
}

// libepoxy ends the process at a call for which it finds no library or extension.
static bool has_egl(void) {
	return epoxy_has_egl() && dlopen("libGLESv2.so.2", RTLD_LAZY) &&
		epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_enumeration") &&
		epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_device_query") &&
		epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device");
}

static bool make_context(struct device *device, int gles_version) {
	EGLDisplay display = device->display;
	if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_ES_API) ||
		!epoxy_has_egl_extension(display, "EGL_KHR_no_config_context")) {
		return false;
	}
	// So that a reset is reported as an error.
	bool robust = epoxy_has_egl_extension(display, "EGL_EXT_create_context_robustness");
	const EGLint attributes[] = {EGL_CONTEXT_CLIENT_VERSION, gles_version,
		robust ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT : EGL_NONE,
		EGL_LOSE_CONTEXT_ON_RESET_EXT, EGL_NONE};
	device->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
	return device->context &&
		eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, device->context);
}

// Mesa falls back on these for a card that it cannot drive, such as a virtual one without 3D.
static bool renders_in_software(void) {
	const char *name = (const char *)glGetString(GL_RENDERER);
	return name == NULL || strstr(name, "llvmpipe") || strstr(name, "softpipe");
}

static enum device_status try_device(struct device *device, EGLDeviceEXT handle, bool software) {
	const char *extensions = eglQueryDeviceStringEXT(handle, EGL_EXTENSIONS);
	if (!software && epoxy_extension_in_string(extensions, "EGL_MESA_device_software")) {
		return DEVICE_UNFIT;
	}
	if (!software && is_asleep(handle, extensions)) {
		return DEVICE_ASLEEP;
	}
	EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, handle, NULL);
	*device = (struct device){
		display, .owns_display = !software && eglQueryString(display, EGL_VERSION) == NULL};
	if (!make_context(device, 3) || (!software && renders_in_software())) {
		device_close(device);
		return DEVICE_UNFIT;
	}
	device->imports_dmabufs =
		epoxy_has_egl_extension(device->display, "EGL_EXT_image_dma_buf_import_modifiers") &&
		epoxy_has_gl_extension("GL_OES_EGL_image");
	glGetIntegerv(GL_MAX_TEXTURE_SIZE, &device->max_size);
	return DEVICE_OPEN;
}

enum device_status device_open(struct device *device, int position, bool software) {
	if (!software && !has_hardware()) {
		return DEVICE_NONE;
	}
	if (!software && listing_would_wake()) {
		return DEVICE_UNKNOWN;
	}
	EGLDeviceEXT handles[MAX_DEVICES];
	EGLint count;
	return has_egl() && eglQueryDevicesEXT(MAX_DEVICES, handles, &count) && position < count
		? try_device(device, handles[position], software)
		: DEVICE_NONE;
}

bool device_open_gbm(struct device *device, struct gbm_device *gbm, bool software) {
	*device = (struct device){.owns_display = true};
	if (!has_egl() || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_KHR_platform_gbm")) {
		return false;
	}
	device->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_GBM_KHR, gbm, NULL);
	return make_context(device, 2) && (software || !renders_in_software());
}

void device_close(struct device *device) {
	if (device->context) {
		eglMakeCurrent(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
		eglDestroyContext(device->display, device->context);
	}
	// The display holds the device's node open, but the whole process shares it.
	if (device->owns_display) {
		eglTerminate(device->display);
	}
	eglReleaseThread();
}

bool device_await(GLsync fence) {
	GLenum result = glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, longest_wait_ns);
	glDeleteSync(fence);
	return (result == GL_ALREADY_SIGNALED || result == GL_CONDITION_SATISFIED) &&
		glGetError() == GL_NO_ERROR;
}
