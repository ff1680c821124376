// Preloaded, gives QEMU's card the gamma table that it lacks. The last entry of the table that was
// set goes to /run/gamma. While /run/flip-pending exists, the next commit of a table is refused, as
// the kernel does while a flip is under way.
#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#define NEXT(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static bool has_table; // the commit that is being prepared

drmModeCrtcPtr drmModeGetCrtc(int fd, uint32_t crtcId) {
	drmModeCrtcPtr crtc = NEXT(drmModeGetCrtc)(fd, crtcId);
	if (crtc) {
		crtc->gamma_size = 256;
	}
	return crtc;
}

int drmModeCrtcSetGamma(int fd, uint32_t crtc_id, uint32_t size, const uint16_t *red,
	const uint16_t *green, const uint16_t *blue) {
	FILE *file = drmIsMaster(fd) ? fopen("/run/gamma.new", "we") : NULL;
	if (file == NULL) {
		errno = EACCES;
		return -EACCES;
	}
	fprintf(file, "%d %d %d\n", red[size - 1], green[size - 1], blue[size - 1]);
	fclose(file);
	has_table = true;
	return rename("/run/gamma.new", "/run/gamma");
}

int drmModeAtomicCommit(int fd, drmModeAtomicReqPtr req, uint32_t flags, void *user_data) {
	bool refused =
		has_table && !(flags & DRM_MODE_ATOMIC_TEST_ONLY) && unlink("/run/flip-pending") == 0;
	has_table = false;
	if (refused) {
		errno = EBUSY;
		return -EBUSY;
	}
	return NEXT(drmModeAtomicCommit)(fd, req, flags, user_data);
}
