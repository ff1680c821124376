#include "server.h"

#include <errno.h>
#include <string.h>
#include <wlr/backend/session.h>
#include <wlr/render/wlr_renderer.h>
#include <wlr/util/log.h>

#include "config/report.h"
#include "guards.h"
#include "limits/limits.h"

// The host of a nested desktop has gone, or the seat has.
static void handle_backend_destroy(void *owner, void *data) {
	struct server *server = owner;
	listeners_clear(&server->outputs.backend_listeners);
	server->backend = NULL;
	server->session = NULL;
	wl_display_terminate(server->display);
}

static bool open_backend(struct server *server, struct fovea_error *error) {
	server->backend = wlr_backend_autocreate(server->loop, &server->session);
	if (!server->backend) {
		return fail(error,
			"found no display to use. Run fovea on a virtual terminal or inside a Wayland or X11 "
			"desktop, or give --headless 1920x1080");
	}
	must(fovea_open_cards(server->renderer, server->backend, server->session) ? server : NULL);
	struct listeners *listeners = &server->outputs.backend_listeners;
	listeners_add(listeners, &server->backend->events.destroy, handle_backend_destroy);
	listeners_add(listeners, &server->backend->events.new_input, seat_handle_new_input);
	return outputs_attach_backend(server, error) &&
		(wlr_backend_start(server->backend) || fail(error, "the display backend did not start"));
}

static bool add_headless_outputs(
	struct server *server, const struct server_options *options, struct fovea_error *error) {
	for (size_t i = 0; i < options->headless_count; i++) {
		if (!outputs_add_virtual(server, &options->headless[i], "", error)) {
			return false;
		}
	}
	return true;
}

static void init_parts(struct server *server) {
	globals_init(server);
	limits_init(server);
	guards_init(server);
	scene_init(server);
	painter_init(&server->painter);
	notice_init(server);
	outputs_init(server);
	seat_init(server);
	desktop_init(server);
	quit_dialog_init(server);
	lock_init(server);
	server->running = true;
}

static void finish_parts(struct server *server) {
	x11_finish(server);
	wl_display_destroy_clients(server->display);
	server->running = false;
	listeners_clear(&server->listeners);
	listeners_clear(&server->outputs.backend_listeners);
	if (server->backend) {
		wlr_backend_destroy(server->backend);
	}
	outputs_finish(server);
	seat_finish(&server->seat);
	notice_finish(&server->notice);
	scene_finish(&server->scene);
	painter_finish(&server->painter);
}

struct server *server_create(const struct server_options *options, struct fovea_error *error) {
	struct server *server = NEW(struct server);
	server->display = must(wl_display_create());
	server->loop = wl_display_get_event_loop(server->display);
	listeners_init(&server->listeners, server);
	children_init(&server->children);

	struct fovea_options plugin = {
		.config_path = options->config_path,
		.overrides = options->overrides,
		.host = &server_host,
		.host_data = server,
	};
	server->renderer = fovea_renderer_create(&plugin, error);
	if (server->renderer) {
		init_parts(server);
		if (options->headless_count ? add_headless_outputs(server, options, error)
									: open_backend(server, error)) {
			globals_offer_dmabuf(server);
			return server;
		}
	}
	server_destroy(server);
	return NULL;
}

bool server_listen(struct server *server, struct fovea_error *error) {
	server->socket = wl_display_add_socket_auto(server->display);
	if (!server->socket) {
		return fail(error, "cannot open a Wayland socket in %s: %s", getenv("XDG_RUNTIME_DIR"),
			strerror(errno));
	}
	x11_set_enabled(server, server->config->xwayland);
	launch_autostart(server, NULL);
	// A monitor or a mouse that is not plugged in today is for the log alone.
	config_show_warnings(server);
	config_report(server);
	return true;
}

void server_reload(struct server *server) {
	struct fovea_error error;
	if (!fovea_reload(server->renderer, &error)) {
		wlr_log(WLR_ERROR, "%s", error.message);
		notice_show(server, error.message, NOTICE_ERROR_MS);
	} else if (!config_show_warnings(server)) {
		notice_show(server, "Settings reloaded", NOTICE_BRIEF_MS);
	}
}

void server_destroy(struct server *server) {
	if (server->running) {
		finish_parts(server);
	}
	children_finish(&server->children);
	wlr_renderer_destroy(server->renderer);
	wl_display_destroy(server->display);
	config_destroy(server->config);
	free(server);
}
