// V4L2 capture. libv4l2 turns whatever the camera sends into planar YUV, whose first plane is luma.
#include "detector/kernels.h"
#include "frames.h"
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libv4l2.h>
#include <linux/videodev2.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

enum {
	BUFFERS = 4,
	RETRY_MS = 1000,
	PATIENCE_MS = 5000, // some cameras take seconds over their first frame
	CAPTURE = V4L2_BUF_TYPE_VIDEO_CAPTURE
};

struct camera {
	int fd;
	char path[256];
	struct v4l2_capability about;
	struct v4l2_pix_format format;
	int mapped;
	struct {
		void *start;
		size_t length;
	} buffers[BUFFERS];
};

// The functions here that return an int give 0 or an errno.

static int control(const struct camera *camera, unsigned long request, void *argument) {
	while (v4l2_ioctl(camera->fd, request, argument) != 0) {
		if (errno != EINTR) {
			return errno;
		}
	}
	return 0;
}

static void camera_close(struct camera *camera) {
	for (; camera->mapped > 0; camera->mapped--) {
		v4l2_munmap(
			camera->buffers[camera->mapped - 1].start, camera->buffers[camera->mapped - 1].length);
	}
	if (camera->fd >= 0) {
		v4l2_close(camera->fd);
	}
	camera->fd = -1;
}

static int camera_open(struct camera *camera, const char *path) {
	*camera = (struct camera){0};
	snprintf(camera->path, sizeof(camera->path), "%s", path);
	camera->fd = v4l2_open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
	int error = camera->fd < 0 ? errno : control(camera, VIDIOC_QUERYCAP, &camera->about);
	// A USB camera has a second device, for its metadata.
	unsigned needed = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
	if (!error && (camera->about.device_caps & needed) != needed) {
		error = ENOTTY;
	}
	if (error) {
		camera_close(camera);
	}
	return error;
}

static int choose_format(struct camera *camera) {
	struct v4l2_format format = {
		.type = CAPTURE,
		.fmt.pix = {.width = 640, .height = 480, .pixelformat = V4L2_PIX_FMT_YUV420},
	};
	int error = control(camera, VIDIOC_S_FMT, &format);
	const struct v4l2_pix_format *got = &format.fmt.pix;
	camera->format = *got;
	bool usable = got->pixelformat == V4L2_PIX_FMT_YUV420 && got->bytesperline >= got->width &&
		got->width >= PATCH && got->width <= MAX_IMAGE_SIDE && got->height >= PATCH &&
		got->height <= MAX_IMAGE_SIDE;
	return error || usable ? error : EMEDIUMTYPE;
}

static int add_buffer(struct camera *camera) {
	struct v4l2_buffer buffer = {
		.type = CAPTURE, .memory = V4L2_MEMORY_MMAP, .index = camera->mapped};
	int error = control(camera, VIDIOC_QUERYBUF, &buffer);
	if (error) {
		return error;
	}
	void *start = v4l2_mmap(
		NULL, buffer.length, PROT_READ | PROT_WRITE, MAP_SHARED, camera->fd, buffer.m.offset);
	if (start == MAP_FAILED) {
		return errno;
	}
	camera->buffers[camera->mapped].start = start;
	camera->buffers[camera->mapped++].length = buffer.length;
	return control(camera, VIDIOC_QBUF, &buffer);
}

static int camera_start(struct camera *camera) {
	struct v4l2_requestbuffers request = {
		.count = BUFFERS, .type = CAPTURE, .memory = V4L2_MEMORY_MMAP};
	int error = choose_format(camera);
	error = error ? error : control(camera, VIDIOC_REQBUFS, &request);
	while (!error && camera->mapped < BUFFERS && camera->mapped < (int)request.count) {
		error = add_buffer(camera);
	}
	return error ? error : control(camera, VIDIOC_STREAMON, &(int){CAPTURE});
}

static int camera_open_and_start(struct camera *camera, const char *path) {
	int error = camera_open(camera, path);
	if (error) {
		return error;
	}
	error = camera_start(camera);
	if (error) {
		camera_close(camera);
	}
	// Such a node, as on Intel's IPU6, streams only if a program has linked a sensor to it.
	return error && camera->about.device_caps & V4L2_CAP_IO_MC ? ENOLINK : error;
}

// Stops at a camera that is forbidden or busy, since the next is often a laptop's infrared one.
static bool ends_search(int error) {
	return error == 0 || error == EACCES || error == EBUSY;
}

// If none streams, `camera` names the first that could not.
static int camera_start_first(struct camera *camera) {
	glob_t found = {0};
	glob("/dev/video[0-9]", 0, NULL, &found);
	glob("/dev/video[0-9][0-9]*", GLOB_APPEND, NULL, &found);
	*camera = (struct camera){.fd = -1, .path = "/dev/video*"};
	int result = ENOENT;
	for (size_t i = 0; i < found.gl_pathc && !ends_search(result); i++) {
		struct camera next;
		int error = camera_open_and_start(&next, found.gl_pathv[i]);
		if (ends_search(error) || (result == ENOENT && error != ENOTTY)) {
			*camera = next;
			result = error;
		}
	}
	globfree(&found);
	return result;
}

static void show(struct feed *feed, const struct camera *camera, const struct v4l2_buffer *buffer,
	struct frame *frame, struct watcher *watcher) {
	if (buffer->flags & V4L2_BUF_FLAG_ERROR ||
		buffer->bytesused < (size_t)frame->stride * frame->height) {
		feed_drop(feed, "the camera sent a damaged frame");
		return;
	}
	bool stamped =
		(buffer->flags & V4L2_BUF_FLAG_TIMESTAMP_MASK) == V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC;
	int64_t time = stamped
		? buffer->timestamp.tv_sec * NS_PER_SECOND + buffer->timestamp.tv_usec * 1000
		: clock_now();
	frame->interval =
		frame->time && time > frame->time ? (double)(time - frame->time) / NS_PER_SECOND : 0;
	frame->time = time;
	frame->grey = camera->buffers[buffer->index].start;
	watcher_see(watcher, frame);
}

static int camera_stream(struct feed *feed, const struct camera *camera, struct watcher *watcher) {
	const struct v4l2_pix_format *format = &camera->format;
	struct frame frame = {
		.width = format->width, .height = format->height, .stride = format->bytesperline};
	while (feed_wait(feed, camera->fd, POLLIN, PATIENCE_MS)) {
		struct v4l2_buffer buffer = {.type = CAPTURE, .memory = V4L2_MEMORY_MMAP};
		int error = control(camera, VIDIOC_DQBUF, &buffer);
		if (!error) {
			if (!frame.time) {
				feed_status(feed, "looking for a face in %s (%s), %d×%d", camera->path,
					camera->about.card, frame.width, frame.height);
			}
			show(feed, camera, &buffer, &frame, watcher);
			error = control(camera, VIDIOC_QBUF, &buffer);
		}
		if (error && error != EAGAIN) {
			return error;
		}
	}
	return ETIMEDOUT;
}

static void report(struct feed *feed, const char *path, int error) {
	const char *cause = strerror(error);
	if (error == ENOENT || error == ENODEV || error == ENXIO) {
		cause = "no camera is plugged in";
	} else if (error == EBUSY) {
		cause = "the camera is busy in another program";
	} else if (error == EACCES) {
		cause = "permission denied: are you in the group video?";
	} else if (error == ENOTTY) {
		cause = "this device is not a camera";
	} else if (error == EMEDIUMTYPE) {
		cause = "libv4l2 cannot convert this camera's format: pipe it through ffmpeg";
	} else if (error == ENOLINK) {
		cause = "this camera streams only through libcamera: pipe its video in as Y4M";
	} else if (error == ETIMEDOUT) {
		cause = "the camera sends no frames";
	}
	feed_status(feed, "%s: %s; the pointer is used while waiting", path, cause);
}

void camera_play(struct feed *feed, const char *device, struct watcher *watcher) {
	// libv4l2 would repeat its own complaints at every try.
	v4l2_log_file = fopen("/dev/null", "we");
	while (feed_running(feed)) {
		struct camera camera;
		int error = device ? camera_open_and_start(&camera, device) : camera_start_first(&camera);
		error = error ? error : camera_stream(feed, &camera, watcher);
		camera_close(&camera);
		if (feed_running(feed)) {
			report(feed, camera.path, error);
			feed_wait(feed, -1, 0, RETRY_MS);
		}
	}
}
