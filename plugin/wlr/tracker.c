// The requests that trackers make.
#include "fovea-tracker-v1-protocol.h"
#include "wlr/output.h"
#include <math.h>
#include <string.h>

static const double max_spread = 90;

static int64_t sample_time(uint32_t microseconds) {
	int64_t now = now_ns();
	int32_t age = (int32_t)((uint32_t)(now / 1000) - microseconds);
	return microseconds == 0 || age < 0 ? now : now - (int64_t)age * 1000;
}

static double fraction(int32_t millionths) {
	return (double)sgl_clamp(millionths, 0, MILLION) / MILLION;
}

// NULL while the user wants no tracker to move the gaze.
static struct renderer *gaze_taker(struct wl_resource *resource) {
	struct renderer *renderer = wl_resource_get_user_data(resource);
	return renderer && renderer->config.settings.gaze_source == GAZE_AUTO ? renderer : NULL;
}

static void add_point(struct wl_resource *resource, uint32_t time, const char *area, int32_t x,
	int32_t y, struct tracked_sample sample) {
	struct renderer *renderer = gaze_taker(resource);
	bool everywhere = area && strcmp(area, "*") == 0;
	sample.area = renderer && !everywhere ? output_named(renderer, area) : NULL;
	if (sample.area || (renderer && everywhere)) {
		sample.x = (double)x / MILLION;
		sample.y = (double)y / MILLION;
		sample.time = sample_time(time);
		tracking_add(renderer, resource, sample);
	}
}

static void add_gaze(struct wl_client *client, struct wl_resource *resource, uint32_t time,
	const char *area, int32_t x, int32_t y, int32_t confidence) {
	add_point(resource, time, area, x, y,
		(struct tracked_sample){GAZE_FROM_EYES, .confidence = fraction(confidence)});
}

static void add_guess(struct wl_client *client, struct wl_resource *resource, uint32_t time,
	const char *area, int32_t x, int32_t y, int32_t spread) {
	add_point(resource, time, area, x, y,
		(struct tracked_sample){
			GAZE_FROM_HEAD, .spread = fmin(fmax((double)spread / MILLION, 0), max_spread)});
}

static void add_eye_direction(struct wl_client *client, struct wl_resource *resource, uint32_t time,
	int32_t x, int32_t y, int32_t z, int32_t confidence) {
	struct renderer *renderer = gaze_taker(resource);
	if (renderer && (x || y || z || confidence <= 0)) {
		head_add_eyes(&renderer->gaze.head, resource, (float[]){(float)x, (float)y, (float)z},
			(float)fraction(confidence), sample_time(time));
	}
}

static void add_head_pose(struct wl_client *client, struct wl_resource *resource, uint32_t time,
	int32_t qx, int32_t qy, int32_t qz, int32_t qw, int32_t x, int32_t y, int32_t z) {
	struct renderer *renderer = wl_resource_get_user_data(resource);
	double length = hypot(hypot(qx, qy), hypot(qz, qw));
	if (renderer && length > 0) {
		struct head_pose pose = {
			{(float)(qx / length), (float)(qy / length), (float)(qz / length),
				(float)(qw / length)},
			{(float)x / MILLION, (float)y / MILLION, (float)z / MILLION},
			sample_time(time),
		};
		head_add_pose(&renderer->gaze.head, resource, &pose);
	}
}

const struct fovea_tracker_v1_interface tracker_impl = {
	.destroy = destroy_resource,
	.gaze = add_gaze,
	.guess = add_guess,
	.eye_direction = add_eye_direction,
	.head_pose = add_head_pose,
};
