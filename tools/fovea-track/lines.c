#include "lines.h"
#include <errno.h>
#include <unistd.h>

enum {
	MAX_LINE = 16384
};

struct line {
	char text[MAX_LINE + 1];
	size_t length; // goes on counting past the limit
};

static void end_line(struct feed *feed, struct line *line, line_handler *handler, void *data) {
	if (line->length > MAX_LINE) {
		feed_drop(feed, "a line of over 16 KiB");
	} else if (line->length > 0) {
		line->text[line->length] = '\0';
		handler(data, line->text, line->length);
	}
	line->length = 0;
}

bool lines_read(struct feed *feed, int fd, int timeout_ms, line_handler *handler, void *data) {
	struct line line = {.length = 0};
	bool ready;
	while ((ready = feed_wait(feed, fd, POLLIN, timeout_ms))) {
		char bytes[65536];
		ssize_t count = read(fd, bytes, sizeof(bytes));
		if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
			break;
		}
		for (ssize_t i = 0; i < count; i++) {
			if (bytes[i] == '\n' || bytes[i] == '\r') {
				end_line(feed, &line, handler, data);
			} else if (line.length++ < MAX_LINE) {
				line.text[line.length - 1] = bytes[i];
			}
		}
	}
	// The last line needs no end, and if it was cut off it does not parse.
	end_line(feed, &line, handler, data);
	return ready || !feed_running(feed);
}
