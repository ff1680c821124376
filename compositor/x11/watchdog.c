// wlroots waits for Xwayland with no time limit. If Xwayland hangs, only another thread can end
// that.
#include <linux/sockios.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wlr/util/log.h>

#include "x11/wm.h"

// Long, since it ends every X11 program. Checks are counted, so that a suspend adds nothing.
enum {
	CHECK_MS = 2000,
	MAX_FAILED_CHECKS = 4
};

struct x11_watchdog {
	int socket, ping, stop; // the last two are eventfds
	atomic_int failed_checks; // in a row; the loop resets it
	struct wl_event_source *ping_source; // NULL until it is made
	bool started;
	pthread_t thread;
};

static int handle_ping(int fd, uint32_t mask, void *data) {
	struct x11_watchdog *watchdog = data;
	eventfd_read(fd, &(eventfd_t){0});
	watchdog->failed_checks = 0;
	return 0;
}

static void *watch(void *data) {
	struct x11_watchdog *watchdog = data;
	while (poll(&(struct pollfd){.fd = watchdog->stop, .events = POLLIN}, 1, CHECK_MS) <= 0) {
		int unread = 0;
		if (ioctl(watchdog->socket, SIOCOUTQ, &unread) != 0 || unread == 0) {
			watchdog->failed_checks = 0;
		} else if (watchdog->failed_checks++ < MAX_FAILED_CHECKS) {
			eventfd_write(watchdog->ping, 1);
		} else {
			wlr_log(WLR_ERROR, "Disconnecting Xwayland, which has held up the desktop for %d s",
				MAX_FAILED_CHECKS * CHECK_MS / 1000);
			shutdown(watchdog->socket, SHUT_RDWR);
			break;
		}
	}
	return NULL;
}

struct x11_watchdog *x11_watchdog_create(struct wl_event_loop *loop, int socket) {
	struct x11_watchdog *watchdog = NEW(struct x11_watchdog);
	watchdog->socket = socket;
	watchdog->ping = eventfd(0, EFD_CLOEXEC);
	watchdog->stop = eventfd(0, EFD_CLOEXEC);
	watchdog->ping_source =
		wl_event_loop_add_fd(loop, watchdog->ping, WL_EVENT_READABLE, handle_ping, watchdog);
	watchdog->started = watchdog->ping_source && watchdog->stop >= 0 &&
		pthread_create(&watchdog->thread, NULL, watch, watchdog) == 0;
	if (!watchdog->started) {
		wlr_log(WLR_ERROR, "Cannot watch Xwayland, so the desktop would hang with it");
		x11_watchdog_destroy(watchdog);
		return NULL;
	}
	return watchdog;
}

void x11_watchdog_destroy(struct x11_watchdog *watchdog) {
	if (!watchdog) {
		return;
	}
	if (watchdog->started) {
		eventfd_write(watchdog->stop, 1);
		pthread_join(watchdog->thread, NULL);
	}
	if (watchdog->ping_source) {
		wl_event_source_remove(watchdog->ping_source);
	}
	close(watchdog->ping);
	close(watchdog->stop);
	free(watchdog);
}
