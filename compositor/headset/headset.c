#include <string.h>
#include <wlr/backend/drm.h>
#include <wlr/util/log.h>

#include "server.h"

static void tell(struct server *server, const char *message) {
	wlr_log(WLR_ERROR, "%s", message);
	notice_show(server, message, NOTICE_ERROR_MS);
}

static void handle_runtime(void *data, const struct fovea_error *absence) {
	struct server *server = data;
	server->headset.in_runtime = !absence;
	screens_update(server, false);
	if (absence) {
		struct fovea_error waiting;
		fail(&waiting, "Waiting for the headset: %s", absence->message);
		tell(server, waiting.message);
	} else {
		notice_show(server, "The headset is ready", NOTICE_BRIEF_MS);
	}
}

static void handle_synced(void *data) {
	struct server *server = data;
	server->headset.awaiting_lock = false;
	server->headset.shows_lock = true;
	lock_confirm(server);
	server->headset.shows_lock = false;
}

bool headset_shows_lock(struct server *server) {
	struct headset *headset = &server->headset;
	if (!headset->plugin || headset->shows_lock) {
		return true;
	}
	if (!headset->awaiting_lock) {
		headset->awaiting_lock = true;
		fovea_headset_sync(headset->plugin);
	}
	return false;
}

static bool wants_panel(const struct server *server) {
	struct fovea_headset_mode mode;
	return server->headset.plugin && fovea_headset_get_mode(server->headset.plugin, &mode);
}

// A real monitor is taken for a headset only by its name. Where there are none, the first virtual
// output or window stands in.
static enum output_role role_for(const struct output *output) {
	const struct server *server = output->server;
	const char *connector = server->config->headset_connector;
	bool named = strcasecmp(connector, output->wlr->name) == 0;
	bool fits = *connector ? named : output->wlr->non_desktop || !server->session;
	if (fits && wants_panel(server) &&
		(!server->headset.panel || server->headset.panel == output)) {
		return OUTPUT_PANEL;
	}
	return output->wlr->non_desktop || (named && wlr_output_is_drm(output->wlr)) ? OUTPUT_SPARE
																				 : OUTPUT_MONITOR;
}

void headset_forget_output(struct output *output) {
	struct headset *headset = &output->server->headset;
	if (headset->panel == output) {
		headset->panel = NULL;
		fovea_headset_set_panel(headset->plugin, NULL);
	}
}

static void turn_off(struct output *output) {
	struct output_change change;
	output_change_init(&change, output);
	change.active = false;
	wlr_output_state_set_enabled(&change.state, false);
	// While another session has the display, it can still leave the desktop.
	if (!output_change_commit(&change)) {
		change.state.committed = 0;
		output_change_commit(&change);
	}
	wlr_output_state_finish(&change.state);
}

void headset_place_output(struct output *output) {
	struct server *server = output->server;
	enum output_role role = output->role == OUTPUT_SCREEN ? OUTPUT_SCREEN : role_for(output);
	lease_set_offered(output, role == OUTPUT_SPARE && server->config->lease);
	if (role == output->role) {
		return;
	}
	headset_forget_output(output);
	if (output->role != OUTPUT_NEW || role == OUTPUT_SPARE) {
		turn_off(output);
	}
	output->role = role;
	if (role != OUTPUT_SPARE) {
		output_configure_new(output);
	}
	if (role == OUTPUT_PANEL) {
		server->headset.panel = output;
		must(fovea_headset_set_panel(server->headset.plugin, output->wlr) ? output : NULL);
		screens_update(server, false);
	}
}

static bool open_headset(struct server *server, const char *name, struct fovea_headset **opened,
	struct fovea_error *error) {
	static const struct fovea_headset_listener listener = {handle_runtime, handle_synced};
	bool none = !*name || names_equal(name, "none");
	*opened = none
		? NULL
		: fovea_headset_create(server->renderer, server->loop, name, &listener, server, error);
	return none || *opened;
}

bool headset_prepare(struct server *server, const struct config *config,
	struct fovea_headset **prepared, struct fovea_error *error) {
	*prepared = NULL;
	return strcmp(config->headset, server->config->headset) == 0 ||
		open_headset(server, config->headset, prepared, error);
}

static void place_outputs(struct server *server, bool mode_changed) {
	// The panel goes first, in case another is to follow it.
	if (server->headset.panel) {
		headset_place_output(server->headset.panel);
	}
	struct output *output;
	wl_list_for_each(output, &server->outputs.all, link) {
		headset_place_output(output);
	}
	screens_update(server, mode_changed);
}

static void tell_of_waiting(struct server *server) {
	const char *connector = server->config->headset_connector;
	char message[512] = "Waiting for the headset";
	if (*connector) {
		append(message, sizeof(message), " on %s. The outputs are:", connector);
		struct output *output;
		wl_list_for_each(output, &server->outputs.all, link) {
			append(message, sizeof(message), " %s", output->wlr->name);
		}
	} else {
		append(message, sizeof(message),
			". If it shows as a monitor, set screens.connector to its name.");
	}
	tell(server, message);
}

static void replace(struct server *server, struct fovea_headset *plugin) {
	struct headset *headset = &server->headset;
	if (headset->panel) {
		headset->panel->role = OUTPUT_NEW;
	}
	fovea_headset_destroy(headset->plugin);
	*headset = (struct headset){plugin, .lease_managers = headset->lease_managers};
	place_outputs(server, false);
	outputs_arrange(server);
	if (wants_panel(server) && !headset->panel) {
		tell_of_waiting(server);
	}
}

bool headset_start(struct server *server, struct fovea_error *error) {
	struct fovea_headset *plugin;
	if (open_headset(server, server->config->headset, &plugin, error)) {
		if (plugin) {
			replace(server, plugin);
		}
		return true;
	}
	// A fault in fovea.ini must not keep the user from their desktop.
	const struct fovea_setting *setting = config_find(server->config, "screens", NULL, "headset");
	if (strcmp(setting->origin, "--set") == 0) {
		return false;
	}
	tell(server, error->message);
	return true;
}

void headset_configure(
	struct server *server, const struct config *previous, struct fovea_headset *prepared) {
	const struct config *config = server->config;
	if (strcmp(config->headset, previous->headset) != 0) {
		replace(server, prepared);
	}
	if (!config_equal(config, previous)) {
		place_outputs(server,
			memcmp(&config->screen_mode, &previous->screen_mode, sizeof(config->screen_mode)) != 0);
	}
	if (server->headset.plugin) {
		fovea_headset_refresh(server->headset.plugin);
	}
}

void headset_finish(struct server *server) {
	fovea_headset_destroy(server->headset.plugin);
	wl_array_release(&server->headset.lease_managers);
	server->headset = (struct headset){0};
}
