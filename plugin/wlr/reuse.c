#include "wlr/reuse.h"
#include "wlr/renderer.h"
#include <sys/stat.h>

enum {
	FIRST_NEEDED = 2,
	// After a trial that gained nothing, the next takes this many times as long to come.
	BACKOFF = 8,
	MOST_NEEDED = 1024,
	TRIAL_COMMITS = 4,
};

static ino_t file_of(struct wlr_buffer *buffer) {
	struct wlr_shm_attributes shm;
	struct stat file;
	return wlr_buffer_get_shm(buffer, &shm) && fstat(shm.fd, &file) == 0 ? file.st_ino : 0;
}

// A new buffer in the same pool costs its client nothing. That is how foot scrolls.
static bool replaces_last(const struct reuse *reuse, struct wlr_buffer *buffer) {
	return reuse->last_destroyed &&
		(reuse->destroyed_file == 0 || reuse->destroyed_file != file_of(buffer));
}

static void handle_last_destroy(struct wl_listener *listener, void *data) {
	struct reuse *reuse = wl_container_of(listener, reuse, last_destroy);
	stop_listening(listener);
	reuse->destroyed_file = file_of(reuse->last);
	reuse->last = NULL;
	reuse->last_destroyed = true;
}

void reuse_init(struct reuse *reuse) {
	*reuse = (struct reuse){.needed = FIRST_NEEDED};
}

void reuse_finish(struct reuse *reuse) {
	stop_listening(&reuse->last_destroy);
}

void reuse_note_commit(struct reuse *reuse, struct wlr_buffer *buffer) {
	bool reused = buffer == reuse->last;
	bool contrary = reuse->wants_release ? !reused : replaces_last(reuse, buffer);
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
