// Wearing the desktop: which output is the headset's panel, its virtual screens, and leases.
#ifndef COMPOSITOR_HEADSET_HEADSET_H
#define COMPOSITOR_HEADSET_HEADSET_H

#include <fovea-headset.h>

#include "output/output.h"

struct headset {
	struct fovea_headset *plugin; // NULL unless one is named
	struct output *panel; // may be NULL
	bool in_runtime; // OpenXR shows the screens
	bool awaiting_lock, shows_lock;
	struct wl_array lease_managers; // struct wlr_drm_lease_v1_manager *, one a card
};

// headset.c
// Takes up [screens] at start-up, once the outputs are there.
bool headset_start(struct server *server, struct fovea_error *error);
void headset_finish(struct server *server);
// Opens the headset that `config` names, if that is another. Hand it to the next, or destroy it.
bool headset_prepare(struct server *server, const struct config *config,
	struct fovea_headset **prepared, struct fovea_error *error);
void headset_configure(
	struct server *server, const struct config *previous, struct fovea_headset *prepared);

// Gives the output the role that the settings have for it.
void headset_place_output(struct output *output);
void headset_forget_output(struct output *output);
// For a locked desktop whose outputs are all covered. If false, lock_confirm() is called later.
bool headset_shows_lock(struct server *server);

// screens.c
// Adds or removes virtual screens until they are as the settings say, or none without a wearer.
void screens_update(struct server *server, bool mode_changed);
// Follow the layout and the pointer.
void screens_hang(struct server *server);
void screens_follow_pointer(struct server *server);

// lease.c
void lease_set_offered(struct output *output, bool offered);

#endif
