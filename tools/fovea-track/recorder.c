#include "recorder.h"
#include <err.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct recorder {
	const char *path;
	FILE *file; // NULL until the first sample, so that a false start leaves no file in the way
	int64_t began;
};

struct recorder *recorder_create(const char *path) {
	if (!g_str_equal(path, "-")) {
		g_autofree char *directory = g_path_get_dirname(path);
		if (access(path, F_OK) == 0) {
			errx(EXIT_FAILURE, "%s exists already; name a new file to record to", path);
		}
		if (access(directory, W_OK) != 0) {
			err(EXIT_FAILURE, "cannot record to %s", path);
		}
	}
	struct recorder *recorder = g_new0(struct recorder, 1);
	recorder->path = path;
	return recorder;
}

static bool begin(struct recorder *recorder, int64_t time) {
	// Gaze is personal, so only its owner may read the file.
	int fd = g_str_equal(recorder->path, "-")
		? dup(STDOUT_FILENO)
		: open(recorder->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	recorder->file = fd >= 0 ? fdopen(fd, "w") : NULL;
	recorder->began = time;
	return recorder->file &&
		fputs("time,kind,x,y,z,confidence,spread,qx,qy,qz,qw\n", recorder->file) >= 0;
}

bool recorder_write(struct recorder *recorder, const struct sample *sample) {
	const double *q = sample->orientation;
	bool written = (recorder->file || begin(recorder, sample->time)) &&
		fprintf(recorder->file, "%.6f,%s,%.7g,%.7g,%.7g,%.7g,%.7g,%.7g,%.7g,%.7g,%.7g\n",
			(double)(sample->time - recorder->began) / NS_PER_SECOND,
			sample_kind_names[sample->kind], sample->x, sample->y, sample->z, sample->confidence,
			sample->spread, q[0], q[1], q[2], q[3]) > 0 &&
		fflush(recorder->file) == 0;
	if (!written) {
		warn("recording to %s has stopped", recorder->path);
	}
	return written;
}

void recorder_destroy(struct recorder *recorder) {
	if (recorder->file) {
		fclose(recorder->file);
	}
	g_free(recorder);
}
