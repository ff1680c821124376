// A camera as a head tracker.
#include "detector/follower.h"
#include "pose.h"
#include "source.h"
#include <err.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const double search_seconds = 2; // before saying that there is no face

struct watcher {
	struct feed *feed;
	struct model model;
	double min_face; // as a share of the picture's shorter side
	struct detector detector; // made for the first frame, and again if the size changes
	struct follower follower;
	struct pose pose;
	double unseen; // seconds
};

static void fit_detector(struct watcher *watcher, int width, int height) {
	const struct plane *image = watcher->detector.pyramid.octaves;
	if (image->width == width && image->height == height) {
		return;
	}
	detector_finish(&watcher->detector);
	if (!detector_init(&watcher->detector, &watcher->model, sgl_level_best(), width, height)) {
		errx(1, "out of memory");
	}
	watcher->follower = (struct follower){0};
	watcher->pose.started = false;
}

void watcher_see(struct watcher *watcher, const struct frame *frame) {
	fit_detector(watcher, frame->width, frame->height);
	pyramid_load(&watcher->detector.pyramid, frame->grey, frame->stride);
	double min_side = watcher->min_face * fmin(frame->width, frame->height);
	if (follower_step(&watcher->follower, &watcher->detector, (float)min_side)) {
		struct sample head, guess;
		pose_update(&watcher->pose, frame, watcher->follower.face.box, &head, &guess);
		feed_sample(watcher->feed, head);
		feed_sample(watcher->feed, guess);
		feed_status(watcher->feed, "following a face");
		watcher->unseen = 0;
		return;
	}
	watcher->unseen += frame->interval;
	if (watcher->pose.started && !watcher->follower.locked) {
		feed_status(watcher->feed, "lost the face; the pointer is used until it is back");
	} else if (!watcher->pose.started && watcher->unseen >= search_seconds) {
		feed_status(
			watcher->feed, "no face in view: face the camera in some light, and move a little");
	}
}

static bool is_stream(const struct stat *status) {
	return S_ISREG(status->st_mode) || S_ISFIFO(status->st_mode);
}

static void play_video(struct watcher *watcher, const char *path) {
	bool piped = strcmp(path, "-") == 0;
	const char *name = piped ? "standard input" : path;
	int fd = piped ? STDIN_FILENO : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0) {
		err(1, "%s", path);
	}
	if (!y4m_play(watcher->feed, fd, name, watcher) && feed_running(watcher->feed)) {
		errx(1, "%s is empty: expected Y4M video", name);
	}
	close(fd);
}

static void play(struct watcher *watcher, const char *operand) {
	struct stat status;
	if (!operand) {
		// A launcher may hand on a pipe of its own, with nothing in it.
		bool redirected = fstat(STDIN_FILENO, &status) == 0 && is_stream(&status);
		if (!redirected || !y4m_play(watcher->feed, STDIN_FILENO, "standard input", watcher)) {
			camera_play(watcher->feed, NULL, watcher);
		}
		return;
	}
	// A device may yet be plugged in, but a missing file is a mistake.
	bool exists = stat(operand, &status) == 0;
	if (exists ? S_ISCHR(status.st_mode) : strncmp(operand, "/dev/", 5) == 0) {
		camera_play(watcher->feed, operand, watcher);
	} else {
		play_video(watcher, operand);
	}
}

static int run(struct feed *feed, const struct options *options) {
	struct watcher watcher = {
		.feed = feed,
		.min_face = option_number(options, "min-face", 0.125, 0.02, 1),
		.pose.field_of_view = option_number(options, "fov", 65, 10, 160),
		.pose.travel = option_number(options, "travel", 10, 1, 200) / 100,
		.pose.mirrored = option_text(options, "mirrored", NULL) != NULL,
		.pose.fixed = option_text(options, "fixed", NULL) || feed_calibrated(feed),
	};
	const char *path = option_text(options, "model", NULL);
	const char *problem = model_load(&watcher.model, path);
	if (problem) {
		errx(1, "%s: %s", path, problem);
	}
	play(&watcher, options->operand);
	detector_finish(&watcher.detector);
	return 0;
}

static const struct option_spec own_options[] = {
	{"travel", "CM", "how far your face moves from the desktop's left edge to its right (10)"},
	{"fixed", NULL, "keep the desktop's middle on the camera's axis, however you sit"},
	{"mirrored", NULL, "the picture is mirrored"},
	{"fov", "DEGREES", "the camera's field of view across, for the distance (65)"},
	{"min-face", "FRACTION", "the smallest face, over the picture's shorter side (0.125)"},
	{"model", "FILE", "a model from fovea-train, in place of the built-in one"},
	{0},
};

const struct source webcam_source = {
	.name = "webcam",
	.summary = "head pose and a coarse gaze from a camera, or from Y4M video",
	.operand = "DEVICE|FILE|-",
	.options = own_options,
	.run = run,
};
