#include "wlr/reuse.h"
#include "wlr/renderer.h"

enum {
	FIRST_NEEDED = 2,
	// After a trial that gained nothing, the next takes this many times as long to come.
	BACKOFF = 8,
	MOST_NEEDED = 1024,
	TRIAL_COMMITS = 4,
};

static void handle_last_destroy(struct wl_listener *listener, void *data) {
	struct reuse *reuse = wl_container_of(listener, reuse, last_destroy);
	stop_listening(listener);
	reuse->last = NULL;
	reuse->last_destroyed = true;
}

void reuse_init(struct reuse *reuse) {
	*reuse = (struct reuse){.needed = FIRST_NEEDED};
	wl_list_init(&reuse->last_destroy.link);
}

void reuse_finish(struct reuse *reuse) {
	wl_list_remove(&reuse->last_destroy.link);
}

void reuse_note_commit(struct reuse *reuse, const struct wlr_buffer *buffer) {
	bool reused = buffer == reuse->last;
	bool contrary = reuse->wants_release ? !reused : reuse->last_destroyed;
	reuse->contrary = contrary ? reuse->contrary + 1 : 0;
	if (reuse->wants_release && reused) {
		reuse->needed = FIRST_NEEDED;
	}
	if (reuse->contrary < (reuse->wants_release ? TRIAL_COMMITS : reuse->needed)) {
		return;
	}
	reuse->wants_release = !reuse->wants_release;
	reuse->contrary = 0;
	if (reuse->wants_release) {
		reuse->needed = sgl_min(reuse->needed * BACKOFF, MOST_NEEDED);
	}
}

void reuse_note_release(struct reuse *reuse, struct wlr_buffer *buffer) {
	stop_listening(&reuse->last_destroy);
	reuse->last = buffer;
	reuse->last_destroyed = false;
	listen_to(&buffer->events.destroy, &reuse->last_destroy, handle_last_destroy);
}
