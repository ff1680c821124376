// Preloaded, makes /dev/video0 answer as a node of Intel's IPU6 does while no sensor is linked to
// it.
#include <dlfcn.h>
#include <errno.h>
#include <libv4l2.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdbool.h>
#include <sys/stat.h>

static bool is_video0(int fd) {
	struct stat opened, named;
	return fstat(fd, &opened) == 0 && stat("/dev/video0", &named) == 0 &&
		opened.st_rdev == named.st_rdev;
}

int v4l2_ioctl(int fd, unsigned long request, ...) {
	va_list arguments;
	va_start(arguments, request);
	void *argument = va_arg(arguments, void *);
	va_end(arguments);
	if (request == VIDIOC_STREAMON && is_video0(fd)) {
		errno = EPIPE;
		return -1;
	}
	int result = ((__typeof__(v4l2_ioctl) *)dlsym(RTLD_NEXT, __func__))(fd, request, argument);
	if (result == 0 && request == VIDIOC_QUERYCAP && is_video0(fd)) {
		((struct v4l2_capability *)argument)->device_caps |= V4L2_CAP_IO_MC;
	}
	return result;
}
