// What the parts of a fovea_headset share.
#ifndef FOVEA_WLR_HEADSET_H
#define FOVEA_WLR_HEADSET_H

#include "fovea-headset.h"
#include "headset/room.h"
#include "wlr/output.h"

// A virtual screen. Its picture is taken from the buffer only when the wearer can see it.
struct hung_output {
	struct fovea_headset *headset;
	struct wlr_scene_output *scene_output; // NULL for a free slot
	struct wlr_buffer *buffer; // the last one committed, locked; may be NULL
	pixman_region32_t damage; // in that, since it was last read
	struct wl_listener commit;
	struct wl_listener destroy;
};

// A panel or an OpenXR runtime.
struct viewer {
	// Looks for changes, and shows them if it can. Runs when the event loop is idle.
	void (*update)(struct viewer *viewer);
	void (*destroy)(struct viewer *viewer);
};

struct fovea_headset {
	struct renderer *renderer;
	struct wl_event_loop *loop;
	const struct fovea_headset_listener *listener;
	void *data;

	char *profile_name; // NULL for OpenXR
	struct profile profile;
	struct viewer *viewer; // may be NULL
	struct wl_event_source *idle; // likewise

	struct hung_output outputs[MAX_SCREENS];
	const struct wlr_output *focus; // only compared

	// For the viewer to clear.
	bool room_changed, profile_changed, recentre, wants_sync;
	bool paused;

	struct wl_listener sample;
	struct wl_listener recenter;
};

// Has the viewer update.
void headset_wake(struct fovea_headset *headset);
// Has it arrange the room anew as well.
void headset_change_room(struct fovea_headset *headset);

// headset_screens.c
void headset_screens_init(struct fovea_headset *headset);
// Fills in all but the pictures and the fitting tangent, and lists the screens' outputs.
void headset_arrange(
	struct fovea_headset *headset, struct room *room, struct hung_output *outputs[MAX_SCREENS]);
int headset_focus(const struct fovea_headset *headset, const struct room *room,
	struct hung_output *const *outputs);
// Marks all of it as unread.
void hung_output_damage_whole(struct hung_output *output);
// Opens the buffer, if it has the output's present size.
bool hung_output_open(struct hung_output *output, struct sgl_image *image);
// Ends the access, and forgets the damage.
void hung_output_close(struct hung_output *output);

// headset_panel.c and headset_openxr.c. Both return NULL on failure.
struct viewer *panel_viewer_create(struct fovea_headset *headset, struct wlr_output *output);
struct viewer *openxr_viewer_create(struct fovea_headset *headset, struct fovea_error *error);

#endif
