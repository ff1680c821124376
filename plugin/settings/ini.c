// Reads fovea.ini with inih. As distributions build it, inih cuts lines at 200 bytes and sections
// at 49, ends a section at the first bracket, drops what follows that or " ;", and joins indented
// lines. None of that suits devices' names or commands. So it is handed each line without
// indentation or section, and values are taken from the whole line.
#include "settings/entries.h"
#include "settings/error.h"
#include "settings/warnings.h"
#include <errno.h>
#include <fcntl.h>
#include <ini.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
	MAX_SECTION_LENGTH = 500 // a kernel's device name has up to 255 bytes
};

struct reader {
	const char *path;
	char *line, *rest;
	int line_number;
	const char *section;
	size_t indent, key_indent; // of this line, and of the section's last key or else SIZE_MAX
	struct entries *entries;
	struct warnings *warnings;
	struct fovea_error *error;
	int failed_line; // 0 unless `error` is set
};

// Blanks include no-break spaces, and the byte order mark of each file that went into this one.
static char *skip_blanks(char *text) {
	for (;;) {
		text += strspn(text, " \t\f\v");
		if (strncmp(text, "\xc2\xa0", 2) == 0) {
			text += 2;
		} else if (strncmp(text, "\xef\xbb\xbf", 3) == 0) {
			text += 3;
		} else {
			return text;
		}
	}
}

static bool is_comment_or_end(char *text) {
	return strchr("#;", *skip_blanks(text));
}

// A name may hold brackets, so its section ends at the last one before a comment or a key's value.
static char *find_section_end(char *section) {
	char *end = strchr(section, ']'), *colon = strchr(section, ':');
	if (end == NULL || colon == NULL || colon > end) {
		return end;
	}
	char *name = skip_blanks(colon + 1);
	char *quote = *name == '"' || *name == '\'' ? strchr(name + 1, *name) : NULL;
	if (quote && *skip_blanks(quote + 1) == ']') {
		return skip_blanks(quote + 1);
	}
	for (char *next;
		!is_comment_or_end(end + 1) && (next = strpbrk(end + 1, "]=")) && *next == ']';) {
		end = next;
	}
	return end;
}

// Leaves in the line only a key that follows the section. inih refuses one that is not closed.
static void take_section(struct reader *reader) {
	char *section = reader->line + 1, *end = find_section_end(section);
	if (end == NULL) {
		return;
	}
	if (end - section > MAX_SECTION_LENGTH) {
		fail(reader->error, "%s:%d: the section's name is over %d bytes long", reader->path,
			reader->line_number, MAX_SECTION_LENGTH);
		reader->failed_line = reader->line_number;
	}
	*end = '\0';
	reader->section = section;
	reader->indent = reader->key_indent = SIZE_MAX;
	char *after = skip_blanks(end + 1);
	bool is_key = *after != '[' && after[strcspn(after, "=#;")] == '=';
	if (!is_key && !is_comment_or_end(after)) {
		warnings_add(reader->warnings,
			"%s:%d: '%.100s' after the section is ignored; expected KEY = VALUE or a # comment",
			reader->path, reader->line_number, after);
	}
	reader->line = is_key ? after : end;
}

static char *next_line(char *buffer, int size, void *data) {
	struct reader *reader = data;
	if (*reader->rest == '\0') {
		return NULL;
	}
	reader->line = skip_blanks(reader->rest);
	reader->indent = reader->line - reader->rest;
	char *end = reader->line + strcspn(reader->line, "\r\n");
	reader->rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
	*end = '\0';
	reader->line_number++;
	if (*reader->line == '[' && !reader->failed_line) {
		take_section(reader);
	}
	snprintf(buffer, size, "%.*s\n", size - 3, reader->line);
	return reader->failed_line ? NULL : buffer;
}

// The second half of a value is an unknown key, but in [autostart] any key is known.
static void warn_of_continuation(struct reader *reader, const struct fovea_setting *setting) {
	const char *backslash = strrchr(setting->value, '\\');
	if (backslash && backslash[1] == '\0') {
		warnings_add(reader->warnings,
			"%s: the backslash does not join the next line; write the value on one line",
			setting->origin);
	}
	if (strcmp(setting->section, "autostart") == 0 && reader->indent > reader->key_indent) {
		warnings_add(reader->warnings,
			"%s: this indented line is the entry '%.100s'; write a command on one line",
			setting->origin, setting->key);
	}
	reader->key_indent = reader->indent;
}

static int add_setting(void *data, const char *no_section, const char *key, const char *cut_value) {
	struct reader *reader = data;
	const char *separator = strpbrk(reader->line, "=:");
	// A locale may have more spaces, by which inih takes a line for the rest of the one before.
	if (separator == NULL) {
		return false;
	}
	char origin[PATH_MAX + 16];
	snprintf(origin, sizeof(origin), "%s:%d", reader->path, reader->line_number);
	struct entries *entries = reader->entries;
	struct fovea_setting setting = {reader->section, key, separator + 1, origin};
	if (!entries_add(entries, setting, reader->error)) {
		reader->failed_line = reader->line_number;
		return false;
	}
	warn_of_continuation(reader, &entries->items[entries->count - 1]);
	return true;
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

bool entries_add_file(struct entries *entries, const char *path, struct warnings *warnings,
	struct fovea_error *error) {
	char *text = entries_read_text(path, error);
	bool read = text != NULL;
	if (read) {
		struct reader reader = {.path = path,
			.rest = text,
			.section = "",
			.entries = entries,
			.warnings = warnings,
			.error = error};
		int bad_line = ini_parse_stream(next_line, &reader, add_setting, &reader);
		if (bad_line != 0 && bad_line != reader.failed_line) {
			fail(error, "%s:%d: expected [SECTION], KEY = VALUE on one line, or a # comment", path,
				bad_line);
		}
		read = bad_line == 0 && reader.failed_line == 0;
	}
	free(text);
	return read;
}
