#include "limits/descriptors.h"

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>
#include <wlr/util/log.h>

enum {
	PAUSE_NS = 20 * 1000 * 1000
};

static bool keep_spares(struct descriptors *descriptors, int count) {
	while (descriptors->spare_count > count) {
		close(descriptors->spares[--descriptors->spare_count]);
	}
	while (descriptors->spare_count < count) {
		int spare = eventfd(0, EFD_CLOEXEC);
		if (spare < 0) {
			return false;
		}
		descriptors->spares[descriptors->spare_count++] = spare;
	}
	return true;
}

// Keeps the spares only if `wanted` more descriptors can be had besides.
static bool has_room(struct descriptors *descriptors, int spares, int wanted) {
	bool enough = keep_spares(descriptors, spares + wanted);
	if (!enough && !descriptors->reported) {
		descriptors->reported = true;
		wlr_log(WLR_ERROR,
			"Out of file descriptors (%s), so new clients are refused. Close some programs, or "
			"raise `ulimit -Hn`",
			strerror(errno));
	}
	keep_spares(descriptors, enough ? spares : 0);
	return enough;
}

void descriptors_init(struct descriptors *descriptors) {
	*descriptors = (struct descriptors){0};
	keep_spares(descriptors, SPARE_DESCRIPTORS);
}

void descriptors_finish(struct descriptors *descriptors) {
	keep_spares(descriptors, 0);
}

void descriptors_check(struct descriptors *descriptors) {
	int spares = descriptors->spare_count;
	// With the spares used up too, a connection has to wait, and keeps the loop awake meanwhile.
	if (!has_room(descriptors, spares, 1) && spares == 0) {
		nanosleep(&(struct timespec){.tv_nsec = PAUSE_NS}, NULL);
	}
}

bool descriptors_admit_client(struct descriptors *descriptors) {
	descriptors->reported = !has_room(descriptors, SPARE_DESCRIPTORS, SPARE_DESCRIPTORS);
	return !descriptors->reported;
}
