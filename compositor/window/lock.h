// The session lock. While locked, the desktop's whole tree is disabled, so no
// output, however new, can show it.
#ifndef COMPOSITOR_WINDOW_LOCK_H
#define COMPOSITOR_WINDOW_LOCK_H

#include "util.h"

struct desktop;

struct lock {
	struct wlr_session_lock_v1 *locker; // may be NULL
	bool confirmed; // the locker has been told that the desktop is hidden
	struct wl_list surfaces;

	struct wl_listener new_lock;
	struct wl_listener outputs_visibility;
	struct wl_listener headset_synced;
	// While there is a locker.
	struct wl_listener new_surface;
	struct wl_listener unlock;
	struct wl_listener locker_destroy;
};

void lock_init(struct desktop *desktop);
void lock_finish(struct desktop *desktop);
// Fits the locker's surfaces to the outputs.
void lock_arrange(struct desktop *desktop);

// The surface that gets the keys while locked, or NULL.
struct wlr_surface *lock_focus(struct desktop *desktop);

#endif
