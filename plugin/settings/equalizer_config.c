#include "settings/equalizer_config.h"
#include "settings/values.h"
#include <math.h>
#include <string.h>

struct foreign_field {
	const char *words;
	bool harmless; // the same workers serve the same outputs without it
	const char *advice;
};

static const struct foreign_field foreign_fields[] = {
	{"global", true, "fovea's own settings are in fovea.ini"},
	{"connection", true, "fovea uses no other machine"},
	{"observer wall projection", true, "outputs are placed in fovea.ini"},
	{"viewport", true, "fovea places the cuts itself"},
	{"buffer type", true, "pixels go straight to the output"},
	{"NV_group NV_barrier", true, "a swap barrier does not lock the monitors' refresh"},
	{"attributes latency resistance assemble_only_limit", true, "fovea has no such setting"},
	{"range DB", false,
		"fovea divides the picture, not a model; remove each range, and write "
		"load_equalizer { mode 2D }"},
	{"eye", false, "an output has one picture, and a headset's eyes share its workers; remove it"},
	{"pixel subpixel", false,
		"workers draw whole tiles; remove it, and write load_equalizer {} in the output's compound"},
	{"period phase framerate_equalizer", false,
		"workers share each frame and do not take turns; remove each period and phase, and write "
		"load_equalizer {}"},
	{"DFR_equalizer zoom", false,
		"fovea lowers the resolution by foveation; remove it, and see foveation.mode in fovea.ini"},
	{"tile_equalizer outputtiles inputtiles", false,
		"idle workers always take others' tiles; write load_equalizer {} in its place"},
	{"task monitor_equalizer", false,
		"every compound draws its own part of its own output; remove it, and any compound that "
		"only assembles frames"},
	{"outputframe inputframe", false,
		"pixels go only from a worker to its output; remove this frame"},
};

void equalizer_other_field(struct tokens *tokens, const char *expected) {
	for (size_t i = 0; i < sizeof(foreign_fields) / sizeof(*foreign_fields); i++) {
		const struct foreign_field *field = &foreign_fields[i];
		if (tokens->kind != TOKEN_WORD ||
			!names_include(field->words, tokens->text, strlen(tokens->text))) {
			continue;
		}
		if (field->harmless) {
			tokens_warn(tokens, tokens->line, "%s is passed over: %s", tokens->text, field->advice);
			tokens_skip(tokens);
			tokens_skip(tokens);
		} else {
			tokens_fail(
				tokens, tokens->line, "%s cannot apply here: %s", tokens->text, field->advice);
		}
		return;
	}
	tokens_refuse(tokens, expected);
}

void equalizer_parse_named_block(struct tokens *tokens, char name[CHANNEL_NAME_SIZE]) {
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		if (tokens_accept(tokens, "name")) {
			tokens_name(tokens, name);
		} else {
			equalizer_other_field(tokens, "name or }");
		}
	}
}

void equalizer_parse_barrier(struct tokens *tokens, char name[CHANNEL_NAME_SIZE]) {
	snprintf(name, CHANNEL_NAME_SIZE, "barrier");
	equalizer_parse_named_block(tokens, name);
}

// Returns the new entry's index, which is in range even after a failure.
static int declare(struct tokens *tokens, struct name_list *list, const char *kind) {
	if (list->count == MAX_DECLARED) {
		tokens_fail(tokens, tokens->line, "a config has at most %d %s", MAX_DECLARED, kind);
		return 0;
	}
	return list->count++;
}

static int find_name(const struct name_list *list, int first, const char *name) {
	for (int i = first; i < list->count; i++) {
		if (strcasecmp(list->names[i], name) == 0) {
			return i;
		}
	}
	return -1;
}

// A name in the list, or a number that counts from `first`.
static int parse_reference(struct tokens *tokens, const struct name_list *list, int first) {
	int line = tokens->line;
	if (tokens->kind != TOKEN_STRING) {
		double number = tokens_number(tokens, 0, MAX_DECLARED - 1 - first);
		if (number != floor(number)) {
			tokens_fail(tokens, line, "an index is a whole number");
		}
		return first + (int)number;
	}
	char name[CHANNEL_NAME_SIZE] = "";
	tokens_name(tokens, name);
	int index = find_name(list, first, name);
	if (index < 0) {
		tokens_fail(tokens, line, "\"%s\" is not declared above; give its number from 0", name);
	}
	return sgl_max(index, 0);
}

// Takes the name at the block's own level, and passes over the rest.
static void parse_declaration(struct tokens *tokens, struct name_list *list, const char *kind) {
	char *name = list->names[declare(tokens, list, kind)];
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		if (tokens_accept(tokens, "name")) {
			tokens_name(tokens, name);
		} else {
			tokens_skip(tokens);
		}
	}
}

// Its channels lie within pipes and windows.
static void parse_node(struct tokens *tokens, struct equalizer_config *config) {
	tokens_warn(tokens, tokens->line,
		"nodes, pipes and windows are passed over: this machine's workers draw its outputs");
	tokens_expect(tokens, "{");
	for (int depth = 1; depth > 0 && !tokens->failed;) {
		if (!tokens_in_block(tokens)) {
			depth--;
		} else if (tokens_accept(tokens, "{")) {
			depth++;
		} else if (tokens_accept(tokens, "channel")) {
			parse_declaration(tokens, &config->channels, "channels");
		} else {
			tokens_skip(tokens);
		}
	}
}

static void parse_segment(struct tokens *tokens, struct equalizer_config *config, int canvas) {
	int index = declare(tokens, &config->segments, "segments");
	config->segment[index].canvas = canvas;
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		if (tokens_accept(tokens, "name")) {
			tokens_name(tokens, config->segments.names[index]);
		} else if (tokens_accept(tokens, "channel")) {
			tokens_name(tokens, config->segment[index].channel);
		} else if (tokens_accept(tokens, "swapbarrier")) {
			equalizer_parse_barrier(tokens, config->segment[index].barrier);
		} else {
			tokens_skip(tokens);
		}
	}
}

static void parse_canvas(struct tokens *tokens, struct equalizer_config *config) {
	int canvas = declare(tokens, &config->canvases, "canvases");
	char barrier[CHANNEL_NAME_SIZE] = "";
	bool has_layout = false;
	config->first_segment[canvas] = config->segments.count;
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		if (tokens_accept(tokens, "name")) {
			tokens_name(tokens, config->canvases.names[canvas]);
		} else if (!has_layout && tokens_accept(tokens, "layout")) {
			has_layout = !tokens_accept(tokens, "OFF");
			config->first_layout[canvas] =
				has_layout ? parse_reference(tokens, &config->layouts, 0) : 0;
		} else if (tokens_accept(tokens, "segment")) {
			parse_segment(tokens, config, canvas);
		} else if (tokens_accept(tokens, "swapbarrier")) {
			equalizer_parse_barrier(tokens, barrier);
		} else {
			tokens_skip(tokens);
		}
	}
	for (int i = config->first_segment[canvas]; i < config->segments.count; i++) {
		if (*config->segment[i].barrier == '\0') {
			memcpy(config->segment[i].barrier, barrier, sizeof(barrier));
		}
	}
}

bool equalizer_accept_declaration(struct tokens *tokens, struct equalizer_config *config) {
	if (tokens_accept(tokens, "appNode") || tokens_accept(tokens, "node")) {
		parse_node(tokens, config);
	} else if (tokens_accept(tokens, "layout")) {
		parse_declaration(tokens, &config->layouts, "layouts");
	} else if (tokens_accept(tokens, "canvas")) {
		parse_canvas(tokens, config);
	} else if (tokens_accept(tokens, "name")) {
		tokens_skip(tokens);
	} else {
		return false;
	}
	return true;
}

static int segment_showing(const struct equalizer_config *config, const char *channel) {
	for (int i = 0; i < config->segments.count; i++) {
		if (strcasecmp(config->segment[i].channel, channel) == 0) {
			return i;
		}
	}
	return -1;
}

struct channel equalizer_parse_channel(
	struct tokens *tokens, const struct equalizer_config *config) {
	struct channel channel = {.line = tokens->line};
	if (!tokens_accept(tokens, "(")) {
		tokens_name(tokens, channel.name);
		channel.segment = segment_showing(config, channel.name);
		return channel;
	}
	int first = 0, layout = -1;
	bool view_is_named = false;
	while (!tokens->failed && !tokens_accept(tokens, ")")) {
		if (tokens_accept(tokens, "canvas")) {
			int canvas = parse_reference(tokens, &config->canvases, 0);
			if (canvas >= sgl_max(config->canvases.count, 1)) {
				tokens_fail(tokens, channel.line, "canvas %d is not declared above", canvas);
			}
			channel.segment = first = sgl_min(config->first_segment[canvas], MAX_DECLARED - 1);
		} else if (tokens_accept(tokens, "segment")) {
			channel.segment = parse_reference(tokens, &config->segments, first);
		} else if (tokens_accept(tokens, "layout")) {
			layout = parse_reference(tokens, &config->layouts, 0);
		} else if (tokens_accept(tokens, "view")) {
			view_is_named = tokens->kind == TOKEN_STRING;
			tokens_skip(tokens);
		} else {
			tokens_refuse(tokens, "canvas, segment, layout, view or )");
		}
	}
	memcpy(channel.name, config->segment[channel.segment].channel, sizeof(channel.name));
	// A view that is given by its number alone is one of layout 0.
	channel.in_other_layout = config->canvases.count > 0 && (layout >= 0 || !view_is_named) &&
		sgl_max(layout, 0) != config->first_layout[config->segment[channel.segment].canvas];
	return channel;
}

// CPUs are dealt out to the outputs in turn, so the channels of segments come first.
int equalizer_channel_cpu(const struct equalizer_config *config, const struct channel *channel) {
	int index = find_name(&config->channels, 0, channel->name);
	if (channel->segment >= 0 || index < 0) {
		return channel->segment;
	}
	int cpu = config->segments.count;
	for (int i = 0; i < index; i++) {
		cpu += segment_showing(config, config->channels.names[i]) < 0;
	}
	return cpu;
}
