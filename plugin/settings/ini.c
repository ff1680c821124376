// Reads fovea.ini with inih. As distributions build it, inih cuts lines at 200 bytes, drops what
// follows " ;" and joins indented lines, none of which suits commands. So it is handed each line
// unindented, and values are taken from the whole line.
#include "settings/entries.h"
#include "settings/error.h"
#include <errno.h>
#include <fcntl.h>
#include <ini.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct reader {
	const char *path;
	char *line, *rest;
	int line_number;
	struct entries *entries;
	struct fovea_error *error;
	int failed_line; // 0 unless `error` is set
};

static char *next_line(char *buffer, int size, void *data) {
	struct reader *reader = data;
	if (*reader->rest == '\0' || reader->failed_line) {
		return NULL;
	}
	reader->line = reader->rest + strspn(reader->rest, " \t\f\v");
	char *end = reader->line + strcspn(reader->line, "\r\n");
	reader->rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
	*end = '\0';
	reader->line_number++;
	snprintf(buffer, size, "%.*s\n", size - 3, reader->line);
	return buffer;
}

static int add_setting(void *data, const char *section, const char *key, const char *cut_value) {
	struct reader *reader = data;
	const char *separator = strpbrk(reader->line, "=:");
	// A locale may have more spaces, by which inih takes a line for the rest of the one before.
	if (separator == NULL) {
		return false;
	}
	char origin[PATH_MAX + 16];
	snprintf(origin, sizeof(origin), "%s:%d", reader->path, reader->line_number);
	struct fovea_setting setting = {section, key, separator + 1, origin};
	if (!entries_add(reader->entries, setting, reader->error)) {
		reader->failed_line = reader->line_number;
	}
	return !reader->failed_line;
}

// `text` has room for one byte more than a file may hold, and a terminator.
static bool read_text(char *text, const char *path, struct fovea_error *error) {
	// Without O_NONBLOCK, a FIFO that nobody writes to would freeze the desktop.
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (fd < 0) {
		return fail(error, "%s: %s", path, strerror(errno));
	}
	size_t length = 0;
	ssize_t got;
	while ((got = read(fd, text + length, MAX_FILE_SIZE + 1 - length)) > 0) {
		length += got;
	}
	int cause = errno;
	close(fd);
	text[length] = '\0';
	if (got < 0) {
		return fail(error, "%s: %s", path, strerror(cause));
	}
	if (length > MAX_FILE_SIZE) {
		return fail(error, "%s: the file is larger than %d KiB", path, MAX_FILE_SIZE / 1024);
	}
	return strlen(text) == length ||
		fail(error, "%s: the file holds zero bytes, as UTF-16 does; save it as UTF-8", path);
}

char *entries_read_text(const char *path, struct fovea_error *error) {
	char *text = malloc(MAX_FILE_SIZE + 2);
	if (text ? read_text(text, path, error) : fail(error, "out of memory")) {
		return text;
	}
	free(text);
	return NULL;
}

bool entries_add_file(struct entries *entries, const char *path, struct fovea_error *error) {
	char *text = entries_read_text(path, error);
	bool read = text != NULL;
	if (read) {
		struct reader reader = {.path = path, .rest = text, .entries = entries, .error = error};
		int bad_line = ini_parse_stream(next_line, &reader, add_setting, &reader);
		if (bad_line != reader.failed_line) {
			fail(error, "%s:%d: expected [SECTION], KEY = VALUE or a # comment", path, bad_line);
		}
		read = bad_line == 0;
	}
	free(text);
	return read;
}
