#include "feed.h"
#include "calibration.h"
#include "recorder.h"
#include "sender.h"
#include "source.h"
#include "tally.h"
#include "text_file.h"
#include <err.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct feed {
	struct desktop desktop;
	struct sender sender;
	struct tally tally;
	struct correction correction;
	struct recorder *recorder; // may be NULL
	struct calibration *calibration; // likewise
	bool head_gaze;
	double span[2], spread;
	bool stopped, failed;
	char *status;
};

// Lets a signal end feed_wait() even if it comes just before.
static int signal_event;

static void handle_signal(int number) {
	int saved = errno;
	eventfd_write(signal_event, 1); // NOLINT(bugprone-signal-handler): it is a write()
	errno = saved;
}

static void catch_signals(void) {
	signal_event = eventfd(0, EFD_CLOEXEC);
	// A second one ends the program even if a library is stuck.
	struct sigaction action = {.sa_handler = handle_signal, .sa_flags = SA_RESETHAND};
	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	signal(SIGPIPE, SIG_IGN);
}

struct feed *feed_create(const struct options *options) {
	struct feed *feed = g_new(struct feed, 1);
	*feed = (struct feed){
		.sender.desktop = &feed->desktop,
		.head_gaze = option_text(options, "head-gaze", NULL) != NULL,
		.span = {40, 20},
		.spread = option_number(options, "spread", 8, 0, 90),
		.correction = options->calibrate ? no_correction : correction_load(options),
	};
	option_size(options, "span", feed->span);
	desktop_open(&feed->desktop);
	const char *output = option_text(options, "output", NULL);
	if (output) {
		feed->sender.area = g_ascii_strcasecmp(output, "all") == 0
			? "*"
			: desktop_screen(&feed->desktop, output)->name;
	}
	if (options->calibrate) {
		feed->calibration = calibration_create(&feed->desktop, options, feed->sender.area);
	}
	const char *record = option_text(options, "record", NULL);
	feed->recorder = record ? recorder_create(record) : NULL;
	catch_signals();
	return feed;
}

int feed_destroy(struct feed *feed, int status) {
	tally_finish(&feed->tally);
	if (feed->calibration && !calibration_destroy(feed->calibration)) {
		feed->failed = true;
	}
	if (feed->recorder) {
		recorder_destroy(feed->recorder);
	}
	sender_finish(&feed->sender);
	desktop_close(&feed->desktop);
	status = feed->failed ? EXIT_FAILURE : status;
	g_free(feed->status);
	g_free(feed);
	return status;
}

bool feed_running(const struct feed *feed) {
	return !feed->stopped && !(feed->calibration && calibration_over(feed->calibration));
}

bool feed_calibrated(const struct feed *feed) {
	return feed->calibration || feed->correction.kind != no_correction.kind;
}

static bool wait_until(struct feed *feed, int fd, short events, int64_t deadline) {
	struct wl_display *display = feed->desktop.display;
	while (feed_running(feed)) {
		int64_t now = clock_now(), next = MIN(deadline, sender_flush(&feed->sender, now));
		wl_display_flush(display);
		int64_t left = CLAMP(next - now, 0, NS_PER_SECOND * 60);
		struct pollfd fds[] = {
			{fd, events, 0}, {wl_display_get_fd(display), POLLIN, 0}, {signal_event, POLLIN, 0}};
		ppoll(fds, 3, &(struct timespec){left / NS_PER_SECOND, left % NS_PER_SECOND}, NULL);
		if (fds[2].revents) {
			feed->stopped = true;
		} else if (fds[1].revents && wl_display_dispatch(display) < 0) {
			warnx("the compositor has ended the connection");
			feed->stopped = feed->failed = true;
		} else if (fds[0].revents) {
			return true;
		} else if (clock_now() >= deadline) {
			break;
		}
	}
	return false;
}

bool feed_wait(struct feed *feed, int fd, short events, int timeout_ms) {
	return wait_until(feed, fd, events,
		timeout_ms < 0 ? INT64_MAX : clock_now() + timeout_ms * (NS_PER_SECOND / 1000));
}

void feed_sleep_until(struct feed *feed, int64_t time) {
	wait_until(feed, -1, 0, time);
}

static void deliver(struct feed *feed, struct sample sample, bool record) {
	correction_apply(&feed->correction, &sample);
	if (record && feed->recorder && !recorder_write(feed->recorder, &sample)) {
		// The gaze goes on; a full disk is no reason to lose that too.
		g_clear_pointer(&feed->recorder, recorder_destroy);
		feed->failed = true;
	}
	if (feed->calibration) {
		calibration_add(feed->calibration, &sample);
	} else {
		sender_add(&feed->sender, &sample);
	}
}

static struct sample guess_from_head(const struct feed *feed, const struct sample *head) {
	struct sample guess = {SAMPLE_GUESS, head->time, .spread = feed->spread};
	sample_get_angles(head, &guess.x, &guess.y);
	guess.x = 0.5 + guess.x / feed->span[0];
	guess.y = 0.5 + guess.y / feed->span[1];
	return guess;
}

void feed_sample(struct feed *feed, struct sample sample) {
	int64_t now = clock_now();
	sample.time = sample.time > 0 && sample.time < now ? sample.time : now;
	const char *fault = sample_fault(&sample);
	if (fault) {
		feed_drop(feed, fault);
		// Some trackers have no other way to say that the eyes are shut.
		if (sample.kind == SAMPLE_GAZE || sample.kind == SAMPLE_EYES) {
			deliver(feed, (struct sample){sample.kind, .time = sample.time}, false);
		}
		return;
	}
	// Even in a flood the newest sample is the best, so that one still reaches the sender.
	bool admitted = tally_admit(&feed->tally, now);
	deliver(feed, sample, admitted);
	if (sample.kind == SAMPLE_HEAD && feed->head_gaze) {
		deliver(feed, guess_from_head(feed, &sample), admitted);
	}
}

void feed_drop(struct feed *feed, const char *cause) {
	tally_drop(&feed->tally, cause);
}

void feed_status(struct feed *feed, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	char *status = printable(g_strdup_vprintf(format, arguments));
	va_end(arguments);
	if (g_strcmp0(status, feed->status) != 0 && feed_running(feed)) {
		warnx("%s", status);
	}
	g_free(feed->status);
	feed->status = status;
}
