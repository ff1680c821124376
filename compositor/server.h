// The whole desktop. A process may make and destroy one many times.
#ifndef COMPOSITOR_SERVER_H
#define COMPOSITOR_SERVER_H

#include <wlr/backend.h>

#include "config/config.h"
#include "draw/draw.h"
#include "headset/headset.h"
#include "input/input.h"
#include "launch.h"
#include "lock.h"
#include "output/output.h"
#include "quit.h"
#include "scene.h"
#include "util.h"
#include "window/desktop.h"
#include "x11/x11.h"

struct server_options {
	const char *config_path; // may be NULL
	const char *const *overrides; // ended by NULL; may be NULL
	// With any of these, they are the only outputs and no device is opened.
	const struct mode *headless;
	size_t headless_count;
};

struct server {
	struct wl_display *display;
	struct wl_event_loop *loop;
	const char *socket; // NULL until server_listen()
	struct config *config;
	bool running; // false while the parts below are made or taken down

	struct wlr_backend *backend; // NULL when headless
	struct wlr_session *session; // NULL unless on a virtual terminal
	struct wlr_renderer *renderer;
	struct wlr_compositor *compositor;
	struct wlr_security_context_manager_v1 *security_contexts;

	struct scene scene;
	struct outputs outputs;
	struct headset headset;
	struct desktop desktop;
	struct x11 x11;
	struct seat seat;
	struct lock lock;
	struct painter painter;
	struct notice notice;
	struct quit_dialog quit_dialog;
	struct children children;

	struct listeners listeners; // for handlers that live as long as the server and take it
};

struct server *server_create(const struct server_options *options, struct fovea_error *error);
// Opens the Wayland socket in XDG_RUNTIME_DIR, which must be set, and starts the autostart
// programs.
bool server_listen(struct server *server, struct fovea_error *error);
// Reads fovea.ini again, and shows any error on the screen.
void server_reload(struct server *server);
void server_destroy(struct server *server);

// What libfovea calls for fovea.ini and foveactl; its data is the server.
extern const struct fovea_host server_host;

// Offers the globals that need no handling, and hides the privileged ones from sandboxes.
void globals_init(struct server *server);
// Once the backend is open, since its device is the one to offer.
void globals_offer_dmabuf(struct server *server);

#endif
