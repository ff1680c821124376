// Hands the runtime a layer for each screen.
#include "headset/openxr_session.h"
#include "softgl/format.h"
#include <string.h>

union layer {
	XrCompositionLayerBaseHeader any;
	XrCompositionLayerQuad quad;
	XrCompositionLayerCylinderKHR cylinder;
};

static void take_rows(struct xr_surface *surface, struct xr_screen *screen) {
	const struct sgl_image *image = &screen->image;
	int first = surface->filled ? screen->first_new_row : 0,
		end = surface->filled ? screen->end_new_row : image->height;
	if (first < end && surface->width == image->width && surface->height == image->height) {
		memcpy((char *)surface->pixels + first * image->stride, sgl_image_at(image, 0, first),
			(end - first) * image->stride);
		surface->changed = surface->filled = true;
		screen->first_new_row = screen->end_new_row = 0;
	}
}

// The mutex is never held across a call into the runtime.
static bool take_screen(struct xr_session *xr, int index) {
	struct xr_link *link = xr->link;
	struct xr_surface *surface = &xr->surfaces[index];
	pthread_mutex_lock(&link->mutex);
	struct sgl_image image = link->screens[index].image;
	pthread_mutex_unlock(&link->mutex);
	if (surface->width != image.width || surface->height != image.height) {
		xr_surface_finish(xr, surface);
		if (image.data && !xr_surface_init(xr, surface, image.width, image.height)) {
			return false;
		}
	}
	pthread_mutex_lock(&link->mutex);
	take_rows(surface, &link->screens[index]);
	pthread_mutex_unlock(&link->mutex);
	return !surface->changed || xr_surface_upload(xr, surface);
}

static bool follow_head(struct xr_session *xr, struct room *room, XrTime time) {
	XrViewLocateInfo info = {XR_TYPE_VIEW_LOCATE_INFO,
		.viewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, time, xr->head_space};
	XrViewState state = {.type = XR_TYPE_VIEW_STATE};
	XrView views[SIDES] = {{.type = XR_TYPE_VIEW}, {.type = XR_TYPE_VIEW}};
	XrSpaceLocation head = {.type = XR_TYPE_SPACE_LOCATION};
	uint32_t count;
	if (!xr_check(xr, xrLocateViews(xr->session, &info, &state, SIDES, &count, views),
			"locate the eyes") ||
		!xr_check(
			xr, xrLocateSpace(xr->head_space, xr->room_space, time, &head), "locate the head")) {
		return false;
	}
	XrFovf fov = views[LEFT].fov;
	if (fov.angleRight > 0) {
		xr->frustum = (struct frustum){
			tanf(-fov.angleLeft), tanf(fov.angleRight), tanf(fov.angleUp), tanf(-fov.angleDown)};
	}
	room->fitting_tangent = room_fitting_tangent(room, xr->frustum);
	// The runtime does these itself.
	room->settings.drift = room->settings.predict = 0;
	if (head.locationFlags & XR_SPACE_LOCATION_ORIENTATION_VALID_BIT) {
		XrQuaternionf turn = head.pose.orientation;
		XrVector3f at = head.locationFlags & XR_SPACE_LOCATION_POSITION_VALID_BIT
			? head.pose.position
			: (XrVector3f){0};
		struct timed_pose pose = {{{{turn.x, turn.y, turn.z, turn.w}}, {{at.x, at.y, at.z}}}, time};
		pose_filter_update(
			&xr->filter, &(struct pose_filter_input){room, true, pose, pose, time, time});
	}
	return true;
}

// A quad's pose is that of its centre, and a cylinder's that of its axis.
static union layer layer_of(const struct xr_session *xr, const struct room *room,
	const struct placement *placement, const struct xr_surface *surface) {
	float distance = (float)room->settings.distance;
	versors turn = glms_quat_mul(xr->filter.origin.orientation, room_turn(placement->yaw));
	vec3s at = glms_vec3_add(xr->filter.origin.position,
		glms_quat_rotatev(
			turn, (vec3s){{0, placement->elevation, room->settings.flat ? -distance : 0}}));
	XrPosef pose = {{turn.x, turn.y, turn.z, turn.w}, {at.x, at.y, at.z}};
	XrSwapchainSubImage image = {
		surface->swapchain, {.extent = {surface->width, surface->height}}, 0};
	if (room->settings.flat) {
		return (union layer){.quad = {XR_TYPE_COMPOSITION_LAYER_QUAD, .space = xr->room_space,
								 .subImage = image, pose, {placement->width, placement->height}}};
	}
	return (union layer){.cylinder = {XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR,
							 .space = xr->room_space, .subImage = image, pose, distance,
							 placement->width / distance, placement->width / placement->height}};
}

static bool end_frame(struct xr_session *xr, const struct room *room, const XrFrameState *frame) {
	union layer layers[MAX_SCREENS];
	const XrCompositionLayerBaseHeader *list[MAX_SCREENS];
	uint32_t count = 0;
	for (int i = 0; i < room->count && count < xr->max_layers && frame->shouldRender; i++) {
		struct placement placement;
		if (xr->surfaces[i].filled && room_place(room, i, &placement)) {
			layers[count] = layer_of(xr, room, &placement, &xr->surfaces[i]);
			list[count] = &layers[count].any;
			count++;
		}
	}
	XrFrameEndInfo info = {
		XR_TYPE_FRAME_END_INFO, NULL, frame->predictedDisplayTime, xr->blend_mode, count, list};
	return xr_check(xr, xrEndFrame(xr->session, &info), "submit an OpenXR frame");
}

bool xr_frame(struct xr_session *xr) {
	struct xr_link *link = xr->link;
	XrFrameState frame = {.type = XR_TYPE_FRAME_STATE};
	if (!xr_check(xr, xrWaitFrame(xr->session, NULL, &frame), "wait for an OpenXR frame") ||
		!xr_check(xr, xrBeginFrame(xr->session, NULL), "begin an OpenXR frame")) {
		return false;
	}
	pthread_mutex_lock(&link->mutex);
	struct room room = link->room;
	uint64_t syncs = link->syncs_asked;
	xr->filter.recentre |= link->recentre;
	link->recentre = false;
	pthread_mutex_unlock(&link->mutex);
	room.settings.flat |= !xr->has_cylinders;
	for (int i = 0; i < MAX_SCREENS && frame.shouldRender; i++) {
		if (!take_screen(xr, i)) {
			return false;
		}
	}
	if ((room.count > 0 && !follow_head(xr, &room, frame.predictedDisplayTime)) ||
		!end_frame(xr, &room, &frame)) {
		return false;
	}
	xr_link_report(link, true, syncs);
	return true;
}
