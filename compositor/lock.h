// The session lock. While locked, the desktop's whole tree is disabled, so no
// output, however new, can show it.
#ifndef COMPOSITOR_LOCK_H
#define COMPOSITOR_LOCK_H

#include "util.h"

struct output;
struct server;

struct lock {
	bool locked; // stays true if the locker dies
	struct wlr_session_lock_v1 *locker; // may be NULL
	bool confirmed; // the locker has been told that the desktop is hidden
	struct wl_list surfaces;
	struct listeners listeners; // on the locker
};

void lock_init(struct server *server);
// Fits the locker's surfaces to the outputs.
void lock_arrange(struct server *server);
// Tells the locker, once no output still shows the desktop.
void lock_confirm(struct server *server);
// The surface that gets the keys while locked, or NULL.
struct wlr_surface *lock_focus(struct server *server);

#endif
