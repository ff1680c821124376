// Keeps wlroots out of /dev/shm. It maps new, sparse files there for keymaps and dmabuf tables, at
// clients' requests, and dies of SIGBUS if any program has filled that file system. It offers no
// hook, so fovea and the preloaded library stand in for libc's function and give it memory files.
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define PREFIX "/wlroots-"

// wlroots opens a file once more, to read, straight after it has made it.
static _Thread_local struct {
	char name[32], path[32];
} newest;

static int create_memory_file(const char *name) {
	int fd = memfd_create(name + 1, MFD_CLOEXEC);
	snprintf(newest.name, sizeof(newest.name), "%s", fd >= 0 ? name : "");
	snprintf(newest.path, sizeof(newest.path), "/proc/self/fd/%d", fd);
	return fd;
}

// Only /proc can open a memory file again.
__attribute__((visibility("default"))) int shm_open(const char *name, int oflag, mode_t mode) {
	if (strncmp(name, PREFIX, strlen(PREFIX)) == 0 && access("/proc/self/fd", X_OK) == 0) {
		if (oflag & O_EXCL) {
			return create_memory_file(name);
		}
		if (strcmp(name, newest.name) == 0) {
			return open(newest.path, oflag | O_CLOEXEC);
		}
	}
	return ((__typeof__(shm_open) *)dlsym(RTLD_NEXT, "shm_open"))(name, oflag, mode);
}
