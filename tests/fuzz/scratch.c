#include "target.h"
#include <fcntl.h>
#include <glib.h>
#include <unistd.h>

static char *directory;
static GHashTable *paths; // by name

static void remove_files(void) {
	GHashTableIter each;
	g_hash_table_iter_init(&each, paths);
	for (void *path; g_hash_table_iter_next(&each, NULL, &path);) {
		unlink(path);
	}
	rmdir(directory);
}

const char *scratch_file(const char *name, const void *bytes, size_t size) {
	if (directory == NULL) {
		directory = g_dir_make_tmp("fovea-fuzz-XXXXXX", NULL);
		expect(directory);
		paths = g_hash_table_new(g_str_hash, g_str_equal);
		atexit(remove_files);
	}
	char *path = g_hash_table_lookup(paths, name);
	if (path == NULL) {
		path = g_build_filename(directory, name, NULL);
		g_hash_table_insert(paths, g_strdup(name), path);
	}
	// With O_TRUNC, ext4 would write each version to the disk.
	int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
	expect(fd >= 0 && write(fd, bytes, size) == (ssize_t)size && ftruncate(fd, size) == 0);
	close(fd);
	return path;
}
