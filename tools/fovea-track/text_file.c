#include "text_file.h"
#include <err.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *text_file_open(
	const char *path, size_t max_mib, GMappedFile **mapping, size_t *length) {
	struct stat status;
	if (stat(path, &status) != 0) {
		err(EXIT_FAILURE, "%s", path);
	}
	if (!S_ISREG(status.st_mode) || status.st_size == 0) {
		errx(EXIT_FAILURE, "%s is %s", path, S_ISREG(status.st_mode) ? "empty" : "no plain file");
	}
	if ((size_t)status.st_size > max_mib << 20) {
		errx(EXIT_FAILURE, "%s is larger than %zu MiB", path, max_mib);
	}
	GError *error = NULL;
	*mapping = g_mapped_file_new(path, FALSE, &error);
	if (*mapping == NULL) {
		errx(EXIT_FAILURE, "%s", error->message);
	}
	const char *text = g_mapped_file_get_contents(*mapping);
	*length = g_mapped_file_get_length(*mapping);
	if (memchr(text, 0, *length)) {
		errx(EXIT_FAILURE, "%s holds zero bytes, as UTF-16 does; save it as UTF-8", path);
	}
	size_t mark = *length >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
	*length -= mark;
	return text + mark;
}

char *printable(char *text) {
	for (char *letter = text; *letter; letter++) {
		*letter = g_ascii_iscntrl(*letter) ? '?' : *letter;
	}
	return text;
}
