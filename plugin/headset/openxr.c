// The thread, which connects to the runtime again and again, until the user quits it there.
#include "headset/openxr.h"
#include "headset/openxr_session.h"
#include "softgl/run/clock.h"
#include "softgl/run/thread.h"
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
	MAX_RETRY_SECONDS = 8,
	QUIT_SECONDS = 5
};

static void release(struct xr_link *link) {
	pthread_mutex_lock(&link->mutex);
	bool last = --link->owners == 0;
	pthread_mutex_unlock(&link->mutex);
	if (last) {
		for (int i = 0; i < MAX_SCREENS; i++) {
			free(link->screens[i].image.data);
		}
		close(link->news);
		free(link);
	}
}

void xr_link_report(struct xr_link *link, bool present, uint64_t syncs) {
	pthread_mutex_lock(&link->mutex);
	if (link->present != present || link->syncs_done != syncs) {
		link->present = present;
		link->syncs_done = syncs;
		eventfd_write(link->news, 1);
	}
	pthread_mutex_unlock(&link->mutex);
}

static void *run(void *data) {
	struct xr_link *link = data;
	for (int wait = 1, quit = false; !quit; wait = sgl_min(2 * wait, MAX_RETRY_SECONDS)) {
		struct fovea_error absence = {""};
		bool again = xr_session_run(link, &absence);
		pthread_mutex_lock(&link->mutex);
		wait = link->present ? 1 : wait;
		link->present = false;
		link->absence = absence;
		eventfd_write(link->news, 1);
		struct timespec retry = seconds_from_now(CLOCK_MONOTONIC, wait);
		while (again && !link->quit &&
			pthread_cond_clockwait(&link->quitting, &link->mutex, CLOCK_MONOTONIC, &retry) == 0) {
		}
		quit = !again || link->quit;
		pthread_mutex_unlock(&link->mutex);
	}
	release(link);
	return NULL;
}

static struct xr_link *create_link(void) {
	struct xr_link *link = malloc(sizeof(*link));
	if (link == NULL) {
		return NULL;
	}
	*link = (struct xr_link){PTHREAD_MUTEX_INITIALIZER, eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
		.quitting = PTHREAD_COND_INITIALIZER, .owners = 2};
	if (link->news < 0 || !sgl_thread_start(&link->thread, "fovea:openxr", 0, run, link)) {
		link->owners = 1;
		release(link);
		return NULL;
	}
	return link;
}

static void destroy_link(struct xr_link *link) {
	pthread_mutex_lock(&link->mutex);
	link->quit = true;
	pthread_cond_signal(&link->quitting);
	pthread_mutex_unlock(&link->mutex);
	struct timespec limit = seconds_from_now(CLOCK_MONOTONIC, QUIT_SECONDS);
	if (pthread_clockjoin_np(link->thread, NULL, CLOCK_MONOTONIC, &limit) != 0) {
		pthread_detach(link->thread);
	}
	release(link);
}

__attribute__((visibility("default")))
const struct xr_module xr_module = {create_link, destroy_link};
