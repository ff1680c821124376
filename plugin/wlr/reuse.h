// Watches what a client does with its buffers, to tell whether it gains by having each back at
// once. GTK 3 does: while its last buffer is held, it makes and fills a new one for every frame. A
// client that rotates a few does not, and copying them would only add to the work.
#ifndef FOVEA_WLR_REUSE_H
#define FOVEA_WLR_REUSE_H

#include <sys/types.h>
#include <wlr/types/wlr_buffer.h>

struct reuse {
	bool wants_release;
	int contrary; // commits in a row that speak for the other way
	int needed; // how many of them it takes to try releasing
	struct wlr_buffer *last; // to be released; NULL once it is destroyed
	bool last_destroyed;
	ino_t destroyed_file; // its pool's; 0 if it had none
	struct wl_listener last_destroy;
};

void reuse_init(struct reuse *reuse);
void reuse_finish(struct reuse *reuse);
void reuse_note_commit(struct reuse *reuse, struct wlr_buffer *buffer);
// Call before unlocking it.
void reuse_note_release(struct reuse *reuse, struct wlr_buffer *buffer);

#endif
