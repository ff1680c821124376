// Where the user is looking.
#ifndef FOVEA_WLR_GAZE_H
#define FOVEA_WLR_GAZE_H

#include <stdbool.h>
#include <stdint.h>
#include <wayland-server-core.h>

struct renderer;

struct gaze_point {
	struct output *output; // NULL for nowhere
	double x, y; // fractions of the output as the user sees it
	bool tracked; // which makes it personal
};

struct gaze {
	// Set by whichever came last: the pointer, typing or foveactl.
	struct gaze_point attention;
	struct gaze_point pointer;

	struct gaze_point sample;
	int64_t sample_time;
	const void *tracker; // that sent it

	struct wlr_surface *typed_in; // may be NULL
	struct gaze_point typed_point;
	int64_t typed_time;
	struct wl_listener surface_commit;
	struct wl_listener surface_destroy;
};

void gaze_init(struct gaze *gaze);
void gaze_finish(struct gaze *gaze);
void gaze_forget_output(struct gaze *gaze, const struct output *output);

struct gaze_point gaze_locate(struct renderer *renderer, int64_t now);
// Like gaze_locate(), but never a tracker's.
struct gaze_point gaze_attention(struct renderer *renderer);
void gaze_place(struct renderer *renderer, struct gaze_point point);

void gaze_add_sample(struct gaze *gaze, const void *tracker, struct gaze_point point);
void gaze_forget_tracker(struct gaze *gaze, const void *tracker);

#endif
