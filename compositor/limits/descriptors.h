// Out of file descriptors, libwayland cannot accept a connection even to refuse it. So a few are
// kept spare.
#ifndef COMPOSITOR_LIMITS_DESCRIPTORS_H
#define COMPOSITOR_LIMITS_DESCRIPTORS_H

#include <stdbool.h>

enum {
	SPARE_DESCRIPTORS = 8
};

struct descriptors {
	int spares[2 * SPARE_DESCRIPTORS], spare_count;
	bool reported; // the shortage, until a client is admitted again
};

void descriptors_init(struct descriptors *descriptors);
void descriptors_finish(struct descriptors *descriptors);
// Call now and then. Gives up the spares if nothing else is left.
void descriptors_check(struct descriptors *descriptors);
// Whether a new client leaves enough for the desktop's own needs.
bool descriptors_admit_client(struct descriptors *descriptors);

#endif
