// The desktop's side of fovea.ini and foveactl.
#include <stdio.h>

#include "server.h"
#include "ui/report.h"

static void apply_config(struct server *server, const struct config *previous) {
	seat_configure(&server->seat, previous);
	desktop_configure(&server->desktop);
	outputs_arrange(&server->outputs);
	if (server->core.socket) {
		x11_set_enabled(&server->x11, server->core.config->xwayland);
		launch_autostart(&server->ui, previous);
	}
}

static bool configure(
	void *data, const struct fovea_setting *settings, size_t count, struct fovea_error *error) {
	struct server *server = data;
	struct config *previous = server->core.config;
	struct config *config = config_create(settings, count, previous, error);
	if (!config) {
		return false;
	}
	// These go first, as the only parts that can still refuse.
	struct fovea_headset *headset = NULL;
	if (server->core.running &&
		!(headset_prepare(&server->headset, config, &headset, error) &&
			outputs_configure(&server->outputs, config, error))) {
		fovea_headset_destroy(headset);
		config_destroy(config);
		return false;
	}
	server->core.config = config;
	if (server->core.running) {
		headset_configure(&server->headset, previous, headset);
	}
	// A change to libfovea's sections alone redraws nothing and tells clients nothing.
	if (server->core.running && !config_equal(config, previous)) {
		apply_config(server, previous);
	}
	if (server->core.running) {
		config_report(&server->ui);
	}
	config_destroy(previous);
	return true;
}

static bool get(void *data, const char *section, const char *key, char *value, size_t size,
	struct fovea_error *error) {
	struct server *server = data;
	const char *text = config_get(server->core.config, section, key, error);
	if (text && !outputs_get(&server->outputs, section, key, value, size)) {
		snprintf(value, size, "%s", text);
	}
	return text;
}

static bool add_output(void *data, int width, int height, int refresh_mhz, char *name, size_t size,
	struct fovea_error *error) {
	struct server *server = data;
	struct mode mode = {width, height, refresh_mhz};
	struct wlr_output *output = outputs_add_virtual(&server->outputs, &mode, name, error);
	if (output) {
		snprintf(name, size, "%s", output->name);
	}
	return output;
}

static bool remove_output(void *data, const char *name, struct fovea_error *error) {
	struct server *server = data;
	return outputs_remove_virtual(&server->outputs, name, error);
}

const struct fovea_host server_host = {
	.configure = configure,
	.get = get,
	.add_output = add_output,
	.remove_output = remove_output,
};
