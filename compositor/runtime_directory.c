#include "runtime_directory.h"

#include <errno.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool runtime_directory_ensure(char **made, struct fovea_error *error) {
	const char *given = getenv("XDG_RUNTIME_DIR");
	if (given && *given == '/' && access(given, W_OK | X_OK) == 0) {
		return true;
	}
	g_autofree char *path = g_build_filename(g_get_tmp_dir(), "fovea-XXXXXX", NULL);
	if (!mkdtemp(path)) {
		return fail(error,
			"cannot make a directory in %s: %s; point XDG_RUNTIME_DIR at one of your own",
			g_get_tmp_dir(), strerror(errno));
	}
	setenv("XDG_RUNTIME_DIR", path, true);
	*made = g_steal_pointer(&path);
	return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
	remove(path);
	return 0;
}

// Programs leave sockets there, and may have mounted the user's files.
void runtime_directory_remove(const char *path) {
	nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
