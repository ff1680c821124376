// libfovea finds its own files by relative paths, wherever it is installed or built.
#ifndef HEADSET_LIBRARY_H
#define HEADSET_LIBRARY_H

#include <dlfcn.h>
#include <string.h>

// Gives libfovea's path, and returns the length of the directory in it; -1 if that is unknown.
static inline int library_directory(const char **path) {
	Dl_info library;
	*path = dladdr(library_directory, &library) ? library.dli_fname : "";
	const char *end = strrchr(*path, '/');
	return end ? (int)(end - *path) : -1;
}

#endif
