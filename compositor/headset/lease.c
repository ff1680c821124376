// Lends a headset that we do not drive to a VR runtime, such as Monado or SteamVR.
#include <wlr/backend/drm.h>
#include <wlr/types/wlr_drm_lease_v1.h>
#include <wlr/util/log.h>

#include "server.h"

// Nothing new may come before the eyes of a locked desktop's wearer.
static void handle_request(void *owner, void *data) {
	const struct server *server = owner;
	if (server->lock.locked) {
		wlr_drm_lease_request_v1_reject(data);
	} else if (!wlr_drm_lease_request_v1_grant(data)) {
		wlr_log(WLR_ERROR, "Cannot lease the headset");
	}
}

// Made for each card when it is first needed, since a manager overlooks cards that come later.
static struct wlr_drm_lease_v1_manager *manager_for(struct output *output) {
	struct server *server = output->server;
	struct wlr_drm_lease_v1_manager **known;
	wl_array_for_each(known, &server->headset.lease_managers) {
		struct wlr_drm_lease_device_v1 *device;
		wl_list_for_each(device, &(*known)->devices, link) {
			if (device->backend == output->wlr->backend) {
				return *known;
			}
		}
	}
	struct wlr_drm_lease_v1_manager *manager =
		wlr_drm_lease_v1_manager_create(server->display, output->wlr->backend);
	if (manager) {
		known = must(wl_array_add(&server->headset.lease_managers, sizeof(void *)));
		*known = manager;
		listeners_add(&server->listeners, &manager->events.request, handle_request);
	}
	return manager;
}

void lease_set_offered(struct output *output, bool offered) {
	if (output->for_lease == offered || !wlr_output_is_drm(output->wlr)) {
		return;
	}
	struct wlr_drm_lease_v1_manager *manager = manager_for(output);
	if (!manager) {
		wlr_log(WLR_ERROR, "%s cannot be offered for lease: its card cannot be opened again",
			output->wlr->name);
	} else if (offered) {
		output->for_lease = wlr_drm_lease_v1_manager_offer_output(manager, output->wlr);
	} else {
		wlr_drm_lease_v1_manager_withdraw_output(manager, output->wlr);
		output->for_lease = false;
	}
}
