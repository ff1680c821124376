// An EGL device with a GLES 3 context, current on the thread that opened it.
#ifndef BALANCE_GPU_DEVICE_H
#define BALANCE_GPU_DEVICE_H

#include <epoxy/egl.h>
#include <stdbool.h>

struct gbm_device;

struct device {
	EGLDisplay display;
	EGLContext context;
	bool imports_dmabufs;
	bool owns_display; // nobody else had initialised it
	int max_size; // of a texture's side
};

enum device_status {
	DEVICE_OPEN,
	DEVICE_ASLEEP, // so it is left alone
	DEVICE_UNFIT,
	DEVICE_UNKNOWN, // even to look for it would wake a GPU
	DEVICE_NONE, // nor any at a later position; or there is no EGL
};

// `position` is in EGL's list. `software` allows such devices, and those that sleep.
enum device_status device_open(struct device *device, int position, bool software);
// With only GLES 2, and without listing devices. If it fails but has a display, close it.
bool device_open_gbm(struct device *device, struct gbm_device *gbm, bool software);
void device_close(struct device *device);
// Whether the kernel has powered down any of the devices whose directories in sysfs match.
bool device_any_asleep(const char *devices);

// Waits for a fence and deletes it. Returns false if the GPU is lost, hung or out of memory.
bool device_await(GLsync fence);

#endif
