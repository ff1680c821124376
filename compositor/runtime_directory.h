// Containers and many ssh logins have no XDG_RUNTIME_DIR, and su leaves another user's.
#ifndef COMPOSITOR_RUNTIME_DIRECTORY_H
#define COMPOSITOR_RUNTIME_DIRECTORY_H

#include "util.h"

// Makes a private one unless it is usable. `made` then gets its path, for g_free().
bool runtime_directory_ensure(char **made, struct fovea_error *error);
void runtime_directory_remove(const char *path);

#endif
