#include "config/config.h"

#include <stdio.h>
#include <string.h>

#include "config/bindings.h"
#include "config/keys.h"
#include "util.h"

// "output:DP-1" taken apart.
struct section {
	char kind[16];
	const char *name; // NULL without a colon
};

static struct section split_section(const char *text) {
	struct section section = {0};
	const char *colon = strchr(text, ':');
	snprintf(section.kind, sizeof(section.kind), "%.*s", (int)strcspn(text, ": \t"), text);
	section.name = colon ? colon + 1 + strspn(colon + 1, " \t") : NULL;
	return section;
}

static bool is_per_device(const char *kind) {
	return names_equal(kind, "input") || names_equal(kind, "output");
}

static bool check_section(const struct section *section, struct fovea_error *error) {
	if (section->name && !is_per_device(section->kind)) {
		return fail(
			error, "[%s] takes no name; only [input:NAME] and [output:NAME] do", section->kind);
	}
	return true;
}

static const struct key *find_key(const char *kind, const char *name, struct fovea_error *error) {
	char known[512] = "";
	for (const struct key *key = config_keys; key->section; key++) {
		if (!names_equal(key->section, kind)) {
			continue;
		}
		if (names_equal(key->name, name)) {
			return key;
		}
		append(known, sizeof(known), "%s%s", *known ? ", " : "", key->name);
	}
	fail(error, "unknown key '%.100s' in [%s]; expected one of %s", name, kind, known);
	return NULL;
}

const struct fovea_setting *config_find(
	const struct config *config, const char *section, const char *name, const char *key) {
	const struct fovea_setting *setting, *general = NULL, *named = NULL;
	wl_array_for_each(setting, &config->settings) {
		struct section own = split_section(setting->section);
		if (!names_equal(own.kind, section) || !names_equal(setting->key, key)) {
			continue;
		}
		if (!own.name) {
			general = setting;
		} else if (name && strcasecmp(own.name, name) == 0) {
			named = setting;
		}
	}
	return named ? named : general;
}

static const char *text_of(const struct config *config, const struct key *key, const char *name) {
	const struct fovea_setting *setting = config_find(config, key->section, name, key->name);
	return setting ? setting->value : key->fallback;
}

// Fills in the keys of one device's section, or with a NULL `kind` all the others.
static void fill(const struct config *config, const char *kind, const char *name, void *result) {
	for (const struct key *key = config_keys; key->section; key++) {
		if (kind ? names_equal(key->section, kind) : !is_per_device(key->section)) {
			value_parse(&key->type, text_of(config, key, name), (char *)result + key->offset);
		}
	}
}

struct input_config config_for_input(const struct config *config, const char *name) {
	struct input_config result = {0};
	fill(config, "input", name, &result);
	return result;
}

struct output_config config_for_output(const struct config *config, const char *name) {
	struct output_config result = {0};
	fill(config, "output", name, &result);
	return result;
}

const char *config_get(
	const struct config *config, const char *section, const char *key, struct fovea_error *error) {
	struct section parts = split_section(section);
	if (!check_section(&parts, error)) {
		return NULL;
	}
	if (names_equal(parts.kind, "bindings")) {
		return bindings_get(&config->bindings, key, error);
	}
	if (names_equal(parts.kind, "autostart")) {
		const struct fovea_setting *setting = config_find(config, parts.kind, NULL, key);
		fail(error, "[autostart] has no entry '%.100s'", key);
		return setting ? setting->value : NULL;
	}
	const struct key *known = find_key(parts.kind, key, error);
	return known ? text_of(config, known, parts.name) : NULL;
}

static bool check_value(
	const struct key *key, const struct fovea_setting *setting, struct fovea_error *error) {
	union {
		const char *text;
		double real;
		float color[4];
		struct mode mode;
		struct position position;
	} scratch;
	if (value_parse(&key->type, setting->value, &scratch)) {
		return true;
	}
	fail(error, "%.100s.%s cannot be '%.100s'; expected ", setting->section, key->name,
		setting->value);
	value_describe(&key->type, error->message, sizeof(error->message));
	return false;
}

static bool take_setting(
	struct config *config, const struct fovea_setting *given, struct fovea_error *error) {
	struct fovea_setting *setting = must(wl_array_add(&config->settings, sizeof(*setting)));
	*setting = (struct fovea_setting){
		.section = must(strdup(given->section)),
		.key = must(strdup(given->key)),
		.value = must(strdup(given->value)),
		.origin = must(strdup(given->origin)),
	};
	struct section section = split_section(setting->section);
	if (!check_section(&section, error)) {
		return false;
	}
	if (names_equal(section.kind, "bindings")) {
		return bindings_set(&config->bindings, setting->key, setting->value, error);
	}
	if (names_equal(section.kind, "autostart")) {
		return true;
	}
	const struct key *key = find_key(section.kind, setting->key, error);
	if (key && key->type.kind != VALUE_COMMAND) {
		value_strip((char *)setting->value);
	}
	return key && check_value(key, setting, error);
}

static bool same_names(const struct xkb_rule_names *a, const struct xkb_rule_names *b) {
	return strcmp(a->layout, b->layout) == 0 && strcmp(a->variant, b->variant) == 0 &&
		strcmp(a->model, b->model) == 0 && strcmp(a->options, b->options) == 0;
}

static bool load_keymap(
	struct config *config, const struct config *previous, struct fovea_error *error) {
	struct xkb_rule_names names = config->keymap_names;
	if (previous && same_names(&names, &previous->keymap_names)) {
		config->keymap = xkb_keymap_ref(previous->keymap);
		return true;
	}
	// xkbcommon reads empty options as "none", and only NULL as "the environment's".
	names.options = *names.options ? names.options : NULL;
	char *layout = must(strdup(names.layout));
	for (char *c = layout; *c; c++) {
		*c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
	}
	names.layout = layout;
	struct xkb_context *context = must(xkb_context_new(XKB_CONTEXT_NO_FLAGS));
	config->keymap = xkb_keymap_new_from_names(context, &names, XKB_KEYMAP_COMPILE_NO_FLAGS);
	xkb_context_unref(context);
	free(layout);
	if (config->keymap) {
		return true;
	}
	const struct fovea_setting *culprit =
		config_find(config, "keyboard", NULL, *names.variant ? "variant" : "layout");
	return fail(error,
		"%s: there is no keyboard layout '%.100s' with variant '%.100s'; expected names from "
		"xkeyboard-config(7), such as us or de",
		culprit ? culprit->origin : "XKB_DEFAULT_LAYOUT", config->keymap_names.layout,
		names.variant);
}

struct config *config_create(const struct fovea_setting *settings, size_t count,
	const struct config *previous, struct fovea_error *error) {
	struct config *config = NEW(struct config);
	bindings_set_defaults(&config->bindings);
	for (size_t i = 0; i < count; i++) {
		struct fovea_error cause;
		if (!take_setting(config, &settings[i], &cause)) {
			fail(error, "%s: %s", settings[i].origin, cause.message);
			config_destroy(config);
			return NULL;
		}
	}
	fill(config, NULL, NULL, config);
	config->terminal = *config->terminal ? config->terminal : DEFAULT_TERMINAL;
	if (!load_keymap(config, previous, error)) {
		config_destroy(config);
		return NULL;
	}
	return config;
}

bool config_equal(const struct config *a, const struct config *b) {
	if (a->settings.size != b->settings.size) {
		return false;
	}
	const struct fovea_setting *ours, *theirs = b->settings.data;
	wl_array_for_each(ours, &a->settings) {
		if (strcmp(ours->section, theirs->section) != 0 || strcmp(ours->key, theirs->key) != 0 ||
			strcmp(ours->value, theirs->value) != 0) {
			return false;
		}
		theirs++;
	}
	return true;
}

void config_destroy(struct config *config) {
	if (!config) {
		return;
	}
	struct fovea_setting *setting;
	wl_array_for_each(setting, &config->settings) {
		free((char *)setting->section);
		free((char *)setting->key);
		free((char *)setting->value);
		free((char *)setting->origin);
	}
	wl_array_release(&config->settings);
	wl_array_release(&config->bindings);
	xkb_keymap_unref(config->keymap);
	free(config);
}
