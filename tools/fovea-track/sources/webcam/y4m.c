// YUV4MPEG2: a line of parameters, and then for each frame a line and its planes, luma first.
#include "detector/kernels.h"
#include "frames.h"
#include <err.h>
#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	MAX_LINE = 1024,
	PATIENCE_MS = 2000
};

// A layout's other planes, and by how much they are narrower and lower than the luma.
struct layout {
	const char *name;
	int planes, across, down;
};

static const struct layout layouts[] = {
	{"420jpeg", 2, 2, 2},
	{"420mpeg2", 2, 2, 2},
	{"420paldv", 2, 2, 2},
	{"420", 2, 2, 2},
	{"411", 2, 4, 1},
	{"422", 2, 2, 1},
	{"444", 2, 1, 1},
	{"444alpha", 3, 1, 1},
	{"mono", 0, 1, 1},
};

struct stream {
	struct feed *feed;
	int fd;
	const char *name;
	bool started;
	struct frame frame;
	size_t frame_size;
};

// False at the end of the stream or of the feed.
static bool read_exactly(struct stream *stream, void *to, size_t size) {
	for (size_t done = 0; done < size;) {
		if (!feed_wait(stream->feed, stream->fd, POLLIN, PATIENCE_MS)) {
			if (!feed_running(stream->feed)) {
				return false;
			}
			feed_status(stream->feed, "waiting for Y4M video from %s", stream->name);
			continue;
		}
		ssize_t got = read(stream->fd, (char *)to + done, size - done);
		if (got == 0) {
			return false;
		}
		if (got > 0) {
			stream->started = true;
			done += got;
		} else if (errno != EAGAIN && errno != EINTR) {
			err(1, "%s", stream->name);
		}
	}
	return true;
}

// Reads a line that must start with `keyword`, and gives the rest of it.
static bool read_line(struct stream *stream, const char *keyword, char rest[MAX_LINE]) {
	if (!read_exactly(stream, rest, strlen(keyword))) {
		return false;
	}
	if (memcmp(rest, keyword, strlen(keyword)) != 0) {
		errx(1, "%s is not Y4M video: expected %s; ffmpeg makes it with -f yuv4mpegpipe",
			stream->name, keyword);
	}
	for (int length = 0; length < MAX_LINE; length++) {
		if (!read_exactly(stream, rest + length, 1)) {
			return false;
		}
		if (rest[length] == '\n') {
			rest[length] = 0;
			return true;
		}
	}
	errx(1, "%s: a line of Y4M parameters is over %d bytes long", stream->name, MAX_LINE);
}

static int parse_side(const struct stream *stream, const char *word) {
	char *end;
	long side = strtol(word + 1, &end, 10);
	if (*end || side < PATCH || side > MAX_IMAGE_SIDE) {
		errx(1, "%s: %s: the width and height must be from %d to %d", stream->name, word, PATCH,
			MAX_IMAGE_SIDE);
	}
	return (int)side;
}

static const struct layout *parse_layout(const struct stream *stream, const char *name) {
	for (size_t i = 0; i < G_N_ELEMENTS(layouts); i++) {
		if (strcmp(name, layouts[i].name) == 0) {
			return &layouts[i];
		}
	}
	errx(1, "%s: the pixel format %s is not supported; give ffmpeg -pix_fmt gray", stream->name,
		name);
}

// A rate that is unknown or absurd counts as `otherwise`.
static double parse_interval(const char *ratio, double otherwise) {
	char *colon;
	double frames = strtod(ratio, &colon), seconds = *colon == ':' ? strtod(colon + 1, NULL) : 0;
	double interval = seconds / frames;
	return interval >= 0.001 && interval <= 10 ? interval : otherwise;
}

static void parse_header(struct stream *stream, char *line) {
	struct frame *frame = &stream->frame;
	const struct layout *layout = layouts;
	frame->interval = 1.0 / 30;
	for (char *rest, *word = strtok_r(line, " \r", &rest); word;
		word = strtok_r(NULL, " \r", &rest)) {
		if (*word == 'W') {
			frame->width = frame->stride = parse_side(stream, word);
		} else if (*word == 'H') {
			frame->height = parse_side(stream, word);
		} else if (*word == 'C') {
			layout = parse_layout(stream, word + 1);
		} else if (*word == 'F') {
			frame->interval = parse_interval(word + 1, frame->interval);
		}
	}
	if (!frame->width || !frame->height) {
		errx(1, "%s: the Y4M header lacks the width or the height", stream->name);
	}
	size_t across = (frame->width + layout->across - 1) / layout->across;
	size_t down = (frame->height + layout->down - 1) / layout->down;
	stream->frame_size = (size_t)frame->width * frame->height + layout->planes * across * down;
}

static void play_frames(struct stream *stream, struct watcher *watcher) {
	struct stat status;
	bool paced = fstat(stream->fd, &status) == 0 && S_ISREG(status.st_mode);
	g_autofree uint8_t *planes = g_malloc(stream->frame_size);
	stream->frame.grey = planes;
	char line[MAX_LINE];
	for (int64_t due = clock_now(); read_line(stream, "FRAME", line);) {
		if (!read_exactly(stream, planes, stream->frame_size)) {
			if (feed_running(stream->feed)) {
				feed_drop(stream->feed, "a frame was cut off");
			}
			break;
		}
		watcher_see(watcher, &stream->frame);
		due += (int64_t)(stream->frame.interval * NS_PER_SECOND);
		if (paced) {
			feed_sleep_until(stream->feed, due);
		}
	}
}

bool y4m_play(struct feed *feed, int fd, const char *name, struct watcher *watcher) {
	struct stream stream = {.feed = feed, .fd = fd, .name = name};
	char line[MAX_LINE];
	if (read_line(&stream, "YUV4MPEG2", line)) {
		parse_header(&stream, line);
		feed_status(
			feed, "looking for a face in %s, %d×%d", name, stream.frame.width, stream.frame.height);
		play_frames(&stream, watcher);
	} else if (stream.started && feed_running(feed)) {
		errx(1, "%s is not Y4M video: it ends within the header", name);
	}
	return stream.started;
}
