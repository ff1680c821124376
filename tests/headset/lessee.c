// Leases the first connector on offer, as a VR runtime would, and lights it green until the lease
// ends. Prints what happens.
#include "drm-lease-v1-client-protocol.h"
#include "support/expect.h"
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xf86drmMode.h>

struct lessee {
	struct wp_drm_lease_device_v1 *device;
	struct wp_drm_lease_connector_v1 *connector;
	uint32_t connector_id;
	int fd;
	bool finished;
};

static int dispatch(const void *implementation, void *proxy, uint32_t opcode,
	const struct wl_message *message, union wl_argument *arguments) {
	struct lessee *lessee = wl_proxy_get_user_data(proxy);
	const char *event = message->name;
	if (strcmp(event, "global") == 0 &&
		strcmp(arguments[1].s, wp_drm_lease_device_v1_interface.name) == 0) {
		lessee->device =
			wl_registry_bind(proxy, arguments[0].u, &wp_drm_lease_device_v1_interface, 1);
		wl_proxy_add_dispatcher((struct wl_proxy *)lessee->device, dispatch, NULL, lessee);
	} else if (strcmp(event, "connector") == 0) {
		lessee->connector = (struct wp_drm_lease_connector_v1 *)arguments[0].o;
		wl_proxy_add_dispatcher((struct wl_proxy *)lessee->connector, dispatch, NULL, lessee);
	} else if (strcmp(event, "name") == 0) {
		printf("offered %s\n", arguments[0].s);
	} else if (strcmp(event, "connector_id") == 0) {
		lessee->connector_id = arguments[0].u;
	} else if (strcmp(event, "lease_fd") == 0) {
		lessee->fd = arguments[0].h;
	}
	lessee->finished |= strcmp(event, "finished") == 0;
	return 0;
}

static void light(int fd, uint32_t connector_id) {
	drmModeRes *resources = drmModeGetResources(fd);
	drmModeConnector *connector = drmModeGetConnector(fd, connector_id);
	expect(resources && resources->count_crtcs == 1 && connector && connector->count_modes > 0);
	drmModeModeInfo *mode = connector->modes;
	uint32_t handle, pitch, framebuffer;
	uint64_t size, offset;
	expect(drmModeCreateDumbBuffer(
			   fd, mode->hdisplay, mode->vdisplay, 32, 0, &handle, &pitch, &size) == 0);
	expect(drmModeMapDumbBuffer(fd, handle, &offset) == 0);
	uint32_t *pixels = mmap(NULL, size, PROT_WRITE, MAP_SHARED, fd, (off_t)offset);
	expect(pixels != MAP_FAILED);
	for (size_t i = 0; i < size / 4; i++) {
		pixels[i] = 0x00ff00;
	}
	expect(
		drmModeAddFB(fd, mode->hdisplay, mode->vdisplay, 24, 32, pitch, handle, &framebuffer) == 0);
	expect(drmModeSetCrtc(fd, resources->crtcs[0], framebuffer, 0, 0, &connector_id, 1, mode) == 0);
	drmModeFreeConnector(connector);
	drmModeFreeResources(resources);
}

int main(void) {
	setlinebuf(stdout);
	struct lessee lessee = {.fd = -1};
	struct wl_display *display = wl_display_connect(NULL);
	expect(display);
	wl_proxy_add_dispatcher(
		(struct wl_proxy *)wl_display_get_registry(display), dispatch, NULL, &lessee);
	wl_display_roundtrip(display);
	wl_display_roundtrip(display);
	if (lessee.connector) {
		struct wp_drm_lease_request_v1 *request =
			wp_drm_lease_device_v1_create_lease_request(lessee.device);
		wp_drm_lease_request_v1_request_connector(request, lessee.connector);
		wl_proxy_add_dispatcher(
			(struct wl_proxy *)wp_drm_lease_request_v1_submit(request), dispatch, NULL, &lessee);
		wl_display_roundtrip(display);
		if (lessee.fd >= 0) {
			light(lessee.fd, lessee.connector_id);
		}
		while (!lessee.finished && wl_display_dispatch(display) >= 0) {
		}
		puts(lessee.fd >= 0 ? "ended" : "refused");
	}
	wl_display_disconnect(display);
}
