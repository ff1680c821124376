#include "wlr/render_node.h"
#include "balance/gpu/device.h"
#include "softgl/run/cgroup.h"
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wlr/util/log.h>
#include <xf86drm.h>

static int open_node(const char *path) {
	int fd = open(path, O_RDWR | O_CLOEXEC);
	if (fd < 0) {
		wlr_log_errno(WLR_ERROR, "Cannot open the GPU %s", path);
	}
	return fd;
}

// Opening a node wakes its GPU, so this reads only sysfs. A GPU that is no PCI device is part of
// the CPU's chip, and sleeps between any two frames.
static bool suits(const char *node, bool must_be_boot) {
	char device[PATH_MAX], pci_file[PATH_MAX];
	snprintf(device, sizeof(device), "/sys/class/drm/%s/device", basename(node));
	snprintf(pci_file, sizeof(pci_file), "/sys/class/drm/%s/device/class", basename(node));
	if (must_be_boot) {
		return sgl_read_number(device, "boot_vga", NULL) == 1;
	}
	return access(pci_file, F_OK) != 0 || !device_any_asleep(device);
}

static int open_any(void) {
	glob_t nodes = {0};
	glob("/dev/dri/renderD*", 0, NULL, &nodes);
	int fd = -1;
	for (size_t i = 0; i < 2 * nodes.gl_pathc && fd < 0; i++) {
		const char *node = nodes.gl_pathv[i % nodes.gl_pathc];
		fd = suits(node, i < nodes.gl_pathc) ? open(node, O_RDWR | O_CLOEXEC) : -1;
	}
	globfree(&nodes);
	return fd;
}

int render_node_open(int display_fd) {
	const char *named = getenv("WLR_RENDER_DRM_DEVICE");
	if (named) {
		return open_node(named);
	}
	char *path = display_fd >= 0 ? drmGetRenderDeviceNameFromFd(display_fd) : NULL;
	int fd = path ? open_node(path) : open_any();
	free(path);
	return fd;
}

bool render_node_is_integrated_i915(int fd) {
	drmVersion *version = drmGetVersion(fd);
	drmDevice *device = NULL;
	bool is = version && strcmp(version->name, "i915") == 0 && drmGetDevice2(fd, 0, &device) == 0 &&
		device->bustype == DRM_BUS_PCI && device->businfo.pci->bus == 0;
	drmFreeDevice(&device);
	drmFreeVersion(version);
	return is;
}
