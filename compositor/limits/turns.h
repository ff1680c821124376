// libwayland handles all that it has read from a client before it serves anyone else. That is the
// client's turn. This times the turns, and disconnects a client whose turns stall the desktop.
#ifndef COMPOSITOR_LIMITS_TURNS_H
#define COMPOSITOR_LIMITS_TURNS_H

#include "limits/account.h"

struct turn {
	struct wl_event_loop *loop;
	struct wl_event_source *end; // NULL between turns
	struct wl_client *client; // only ever compared
	int changes; // of surfaces, each of which makes wlr_scene walk its nodes
	int64_t tick_ns; // the coarse clock at the last request
	int64_t cpu_ns; // this thread's time when the turn began, or that clock last moved
	int64_t grace_ns; // what is left of it
};

// To be called before each request is handled, and after one that may have taken long.
void turn_count(struct turn *turn, struct wl_client *client);
void turn_finish(struct turn *turn);

#endif
