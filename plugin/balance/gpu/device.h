// An EGL device with a GLES 3 context, current on the thread that opened it.
#ifndef BALANCE_GPU_DEVICE_H
#define BALANCE_GPU_DEVICE_H

#include <epoxy/egl.h>
#include <stdbool.h>

struct device {
	EGLDisplay display;
	EGLContext context;
	bool imports_dmabufs;
	int max_size; // of a texture's side
};

// Opens the first device from `*position` on that will do, and moves the position past it.
// Returns false if there is none, or no EGL.
bool device_open(struct device *device, int *position, bool software);
void device_close(struct device *device);

// Waits for a fence and deletes it. Returns false if the GPU is lost, hung or out of memory.
bool device_await(GLsync fence);

#endif
