#include "settings/layout_file.h"
#include "settings/equalizer_config.h"
#include <math.h>
#include <string.h>

enum {
	MAX_BOUNDARY = 4096
};

const char *const split_mode_names[] = {"HORIZONTAL", "VERTICAL", "2D"};

struct parser {
	struct tokens tokens;
	struct equalizer_config config;
	struct layout *layout;
	int passed_over; // outputs' compounds that belong to other layouts
};

// The frames that one output's workers name. Pixels go straight to the output whatever they say.
struct frames {
	char names[2][MAX_WORKERS + 1][CHANNEL_NAME_SIZE]; // those sent, and those taken in
	int lines[MAX_WORKERS + 1]; // of the latter
	int counts[2];
};

static void parse_frame(struct tokens *tokens, struct frames *frames, bool input) {
	int *count = &frames->counts[input];
	if (*count > MAX_WORKERS) {
		tokens_fail(tokens, tokens->line, "an output has more frames than there can be workers");
		return;
	}
	if (input) {
		frames->lines[*count] = tokens->line;
	}
	equalizer_parse_named_block(tokens, frames->names[input][(*count)++]);
}

// As in Equalizer, a frame with no name is called after its channel.
static void check_frames(struct tokens *tokens, const struct frames *frames) {
	for (int i = 0; i < frames->counts[1]; i++) {
		const char *name = frames->names[1][i];
		bool sent = *name == '\0';
		for (int j = 0; j < frames->counts[0]; j++) {
			sent |= strcasecmp(frames->names[0][j], name) == 0;
		}
		if (!sent) {
			tokens_fail(tokens, frames->lines[i],
				"no worker of this output has an outputframe \"%s\"", name);
		}
	}
}

static enum split_mode parse_mode(struct tokens *tokens) {
	for (int mode = SPLIT_HORIZONTAL; mode <= SPLIT_2D; mode++) {
		if (tokens_accept(tokens, split_mode_names[mode])) {
			return mode;
		}
	}
	equalizer_other_field(tokens, "HORIZONTAL, VERTICAL or 2D");
	return SPLIT_HORIZONTAL;
}

static void parse_boundary(struct tokens *tokens, int boundary[2]) {
	tokens_expect(tokens, "[");
	for (int i = 0; i < 2; i++) {
		int line = tokens->line;
		double pixels = tokens_number(tokens, 1, MAX_BOUNDARY);
		if (pixels != floor(pixels)) {
			tokens_fail(tokens, line, "a boundary is a whole number of pixels");
		}
		boundary[i] = pixels > 1 ? (int)pixels : 0;
	}
	tokens_expect(tokens, "]");
}

static void parse_load_equalizer(struct tokens *tokens, struct split_rules *rules) {
	*rules = default_split_rules;
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		if (tokens_accept(tokens, "mode")) {
			rules->mode = parse_mode(tokens);
		} else if (tokens_accept(tokens, "damping")) {
			rules->damping = tokens_number(tokens, 0, 1);
		} else if (tokens_accept(tokens, "boundary")) {
			parse_boundary(tokens, rules->boundary);
		} else {
			equalizer_other_field(tokens, "mode, damping, boundary or }");
		}
	}
}

static int worker_named(const char *name) {
	for (int worker = 0; worker < MAX_WORKERS; worker++) {
		if (strcasecmp(worker_name(worker).text, name) == 0) {
			return worker;
		}
	}
	return -1;
}

static void add_worker(
	struct parser *parser, struct compound *compound, const struct channel *channel) {
	int worker = worker_named(channel->name);
	if (worker < 0) {
		worker = equalizer_channel_cpu(&parser->config, channel);
		if (worker < 0 || worker >= MAX_CPUS) {
			tokens_fail(&parser->tokens, channel->line,
				"\"%s\" is no worker; they are cpu0 to cpu%d and gpu0 to gpu%d", channel->name,
				MAX_CPUS - 1, MAX_GPUS - 1);
			return;
		}
		tokens_warn(&parser->tokens, channel->line,
			"channel \"%s\" is taken as cpu%d; name it after a worker to choose another",
			channel->name, worker);
	}
	compound->workers[worker] = true;
}

static bool same_channel(const struct channel *a, const struct channel *b) {
	return a->segment == b->segment && strcasecmp(a->name, b->name) == 0;
}

static void parse_worker(struct parser *parser, struct compound *compound,
	const struct channel *output, struct frames *frames) {
	struct tokens *tokens = &parser->tokens;
	struct channel channel = *output;
	char name[CHANNEL_NAME_SIZE] = "";
	bool has_channel = false;
	int first_frame = frames->counts[0];
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		int line = tokens->line;
		if (!has_channel && tokens_accept(tokens, "channel")) {
			channel = equalizer_parse_channel(tokens, &parser->config);
			has_channel = true;
		} else if (tokens_accept(tokens, "name")) {
			tokens_name(tokens, name);
		} else if (tokens_accept(tokens, "outputframe")) {
			parse_frame(tokens, frames, false);
		} else if (tokens_accept(tokens, "compound") || tokens_accept(tokens, "load_equalizer")) {
			tokens_fail(tokens, line,
				"a worker's part cannot be divided again; put every worker, and one "
				"load_equalizer, directly in the output's compound");
		} else {
			equalizer_other_field(
				tokens, has_channel ? "outputframe or }" : "channel, outputframe or }");
		}
	}
	if (same_channel(&channel, output)) {
		compound->self = true;
	} else {
		add_worker(parser, compound, &channel);
	}
	if (frames->counts[0] > first_frame && *frames->names[0][first_frame] == '\0') {
		snprintf(frames->names[0][first_frame], CHANNEL_NAME_SIZE, "frame.%.50s",
			*name ? name : channel.name);
	}
}

static void parse_output(
	struct parser *parser, struct compound *compound, const struct channel *channel) {
	struct tokens *tokens = &parser->tokens;
	struct frames frames = {0};
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		int line = tokens->line;
		if (tokens_accept(tokens, "channel")) {
			struct channel stated = equalizer_parse_channel(tokens, &parser->config);
			if (!same_channel(&stated, channel)) {
				tokens_fail(tokens, line, "a compound has one channel");
			}
		} else if (tokens_accept(tokens, "name")) {
			tokens_skip(tokens);
		} else if (tokens_accept(tokens, "load_equalizer")) {
			parse_load_equalizer(tokens, &compound->rules);
		} else if (tokens_accept(tokens, "compound")) {
			parse_worker(parser, compound, channel, &frames);
		} else if (tokens_accept(tokens, "inputframe")) {
			parse_frame(tokens, &frames, true);
		} else if (tokens_accept(tokens, "swapbarrier")) {
			equalizer_parse_barrier(tokens, compound->barrier);
		} else {
			equalizer_other_field(
				tokens, "channel, load_equalizer, compound, inputframe, swapbarrier or }");
		}
	}
	check_frames(tokens, &frames);
	compound->self |= memchr(compound->workers, true, MAX_WORKERS) == NULL;
}

// A compound's channel may come after its children, and decides how they are read. It is left for
// the real pass to report a mistake.
static bool look_for_channel(const struct parser *parser, struct channel *channel) {
	struct tokens ahead = parser->tokens;
	*channel = (struct channel){.segment = -1};
	tokens_expect(&ahead, "{");
	while (tokens_in_block(&ahead)) {
		if (tokens_accept(&ahead, "channel")) {
			*channel = equalizer_parse_channel(&ahead, &parser->config);
			return true;
		}
		tokens_skip(&ahead);
	}
	return false;
}

// No output has such a name.
static void name_after_segment(struct compound *compound) {
	snprintf(compound->channel, CHANNEL_NAME_SIZE, "segment %d", compound->segment);
}

static struct compound *find_compound(struct layout *layout, const char *channel) {
	for (int i = 0; i < layout->compound_count; i++) {
		if (strcasecmp(layout->compounds[i].channel, channel) == 0) {
			return &layout->compounds[i];
		}
	}
	return NULL;
}

static void add_compound(struct parser *parser, const struct compound *compound, int line) {
	struct layout *layout = parser->layout;
	if (layout->compound_count == MAX_COMPOUNDS) {
		tokens_fail(&parser->tokens, line, "a layout has at most %d outputs", MAX_COMPOUNDS);
	} else if (find_compound(layout, compound->channel)) {
		tokens_fail(&parser->tokens, line,
			"\"%s\" has a compound already; keep one for each output", compound->channel);
	} else {
		layout->compounds[layout->compound_count++] = *compound;
	}
}

static void add_output(struct parser *parser, int line) {
	struct channel channel;
	bool has_channel = look_for_channel(parser, &channel);
	if (channel.in_other_layout) {
		tokens_warn(&parser->tokens, line,
			"compounds of other layouts are passed over; to use one, list it first in the canvas");
		tokens_skip(&parser->tokens);
		parser->passed_over++;
		return;
	}
	// Without a load equalizer, nothing is learnt from past frames.
	struct compound compound = {
		.by_segment = channel.segment >= 0, .segment = channel.segment, .rules.damping = 1};
	memcpy(compound.channel, channel.name, CHANNEL_NAME_SIZE);
	if (compound.by_segment) {
		name_after_segment(&compound);
	}
	parse_output(parser, &compound, &channel);
	if (!has_channel) {
		tokens_fail(&parser->tokens, line, "this compound needs a channel that names its output");
	}
	add_compound(parser, &compound, line);
}

static void give_barrier(struct compound *compound, const char barrier[CHANNEL_NAME_SIZE]) {
	if (*compound->barrier == '\0') {
		memcpy(compound->barrier, barrier, CHANNEL_NAME_SIZE);
	}
}

// A compound with no channel, which holds those of outputs.
static void parse_group(struct parser *parser) {
	struct tokens *tokens = &parser->tokens;
	struct layout *layout = parser->layout;
	char barrier[CHANNEL_NAME_SIZE] = "";
	int first = layout->compound_count, passed_over = parser->passed_over;
	bool equalized = false;
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		int line = tokens->line;
		if (tokens_accept(tokens, "view_equalizer")) {
			equalized = true;
			tokens_expect(tokens, "{");
			tokens_expect(tokens, "}");
		} else if (tokens_accept(tokens, "compound")) {
			add_output(parser, line);
		} else if (tokens_accept(tokens, "swapbarrier")) {
			equalizer_parse_barrier(tokens, barrier);
		} else if (tokens_accept(tokens, "name")) {
			tokens_skip(tokens);
		} else {
			equalizer_other_field(tokens, "view_equalizer, swapbarrier, an output's compound or }");
		}
	}
	for (int i = first; i < layout->compound_count; i++) {
		give_barrier(&layout->compounds[i], barrier);
	}
	if (equalized && (layout->compound_count > first || parser->passed_over == passed_over)) {
		layout->fixed_shares = false;
	}
}

static bool accept_outer_compound(struct parser *parser) {
	int line = parser->tokens.line;
	if (!tokens_accept(&parser->tokens, "compound")) {
		return false;
	}
	if (look_for_channel(parser, &(struct channel){0})) {
		add_output(parser, line);
	} else {
		parse_group(parser);
	}
	return true;
}

// The barrier of a canvas or a segment also holds for an output that has no compound.
static void add_segment_barriers(struct parser *parser, int line) {
	for (int i = 0; i < parser->config.segments.count; i++) {
		const char *barrier = parser->config.segment[i].barrier;
		struct compound unlimited = {
			.by_segment = true, .segment = i, .self = true, .rules = default_split_rules};
		memset(unlimited.workers, true, sizeof(unlimited.workers));
		name_after_segment(&unlimited);
		struct compound *own = find_compound(parser->layout, unlimited.channel);
		give_barrier(own ? own : &unlimited, barrier);
		if (own == NULL && *barrier) {
			add_compound(parser, &unlimited, line);
		}
	}
}

static void parse_config(struct parser *parser) {
	struct tokens *tokens = &parser->tokens;
	int line = tokens->line;
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		if (!accept_outer_compound(parser) &&
			!equalizer_accept_declaration(tokens, &parser->config)) {
			equalizer_other_field(tokens, "node, layout, canvas, compound or }");
		}
	}
	if (parser->layout->compound_count == 0) {
		tokens_warn(tokens, line, "no compound applies, so every worker may serve every output");
		parser->layout->fixed_shares = false;
	}
	add_segment_barriers(parser, line);
}

static void parse_server(struct parser *parser) {
	struct tokens *tokens = &parser->tokens;
	bool has_config = false;
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		int line = tokens->line;
		if (!tokens_accept(tokens, "config")) {
			equalizer_other_field(tokens, "config or }");
		} else if (has_config) {
			tokens_warn(tokens, line, "only the first config is read");
			tokens_skip(tokens);
		} else {
			parse_config(parser);
			has_config = true;
		}
	}
	if (!has_config) {
		tokens_fail(tokens, tokens->line, "the server has no config");
	}
}

static void parse_file(struct parser *parser) {
	struct tokens *tokens = &parser->tokens;
	while (tokens_next_is(tokens, "global")) {
		equalizer_other_field(tokens, "global");
	}
	if (tokens_accept(tokens, "server")) {
		parse_server(parser);
	} else if (tokens_accept(tokens, "config")) {
		parse_config(parser);
	} else {
		do {
			if (!accept_outer_compound(parser)) {
				tokens_refuse(tokens, "compound, config or server");
			}
		} while (tokens_next_is(tokens, "compound"));
	}
	if (tokens->kind != TOKEN_END) {
		tokens_refuse(tokens, "the end of the file");
	}
}

bool layout_parse(struct layout *layout, const char *path, const char *text,
	struct warnings *warnings, struct fovea_error *error) {
	struct parser parser = {.layout = layout};
	layout->fixed_shares = true;
	layout->compound_count = 0;
	tokens_begin(&parser.tokens, path, text, warnings, error);
	parse_file(&parser);
	return !parser.tokens.failed;
}

void layout_name_segments(struct layout *layout, const char *const *outputs, int count) {
	for (int i = 0; i < layout->compound_count; i++) {
		if (layout->compounds[i].by_segment) {
			name_after_segment(&layout->compounds[i]);
		}
	}
	for (int i = 0; i < layout->compound_count; i++) {
		struct compound *compound = &layout->compounds[i];
		if (compound->by_segment && compound->segment < count &&
			find_compound(layout, outputs[compound->segment]) == NULL) {
			snprintf(compound->channel, CHANNEL_NAME_SIZE, "%s", outputs[compound->segment]);
		}
	}
	layout->serial++;
}
