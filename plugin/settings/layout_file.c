#include "settings/layout_file.h"
#include "settings/tokens.h"
#include <math.h>
#include <string.h>

enum {
	MAX_BOUNDARY = 4096
};

static const char *const mode_names[] = {"HORIZONTAL", "VERTICAL", "2D"};

// The frames that one output's workers name. Pixels go straight to the output whatever they say.
struct frames {
	char names[2][MAX_WORKERS + 1][CHANNEL_NAME_SIZE]; // those sent, and those taken in
	int lines[MAX_WORKERS + 1]; // of the latter
	int counts[2];
};

// `{}` or `{ name "…" }`
static void parse_named_block(struct tokens *tokens, char name[CHANNEL_NAME_SIZE]) {
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		if (tokens_accept(tokens, "name")) {
			tokens_name(tokens, name);
		} else {
			tokens_refuse(tokens, "name or }");
		}
	}
}

static void parse_frame(struct tokens *tokens, struct frames *frames, bool input) {
	int *count = &frames->counts[input];
	if (*count > MAX_WORKERS) {
		tokens_fail(tokens, tokens->line, "an output has more frames than there can be workers");
		return;
	}
	if (input) {
		frames->lines[*count] = tokens->line;
	}
	parse_named_block(tokens, frames->names[input][(*count)++]);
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

static void parse_barrier(struct tokens *tokens, char barrier[CHANNEL_NAME_SIZE]) {
	snprintf(barrier, CHANNEL_NAME_SIZE, "barrier");
	parse_named_block(tokens, barrier);
}

static enum split_mode parse_mode(struct tokens *tokens) {
	for (int mode = SPLIT_HORIZONTAL; mode <= SPLIT_2D; mode++) {
		if (tokens_accept(tokens, mode_names[mode])) {
			return mode;
		}
	}
	tokens_refuse(tokens, "HORIZONTAL, VERTICAL or 2D");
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
			tokens_refuse(tokens, "mode, damping, boundary or }");
		}
	}
}

static void add_worker(
	struct tokens *tokens, struct compound *compound, const char *name, int line) {
	for (int worker = 0; worker < MAX_WORKERS; worker++) {
		if (strcasecmp(worker_name(worker).text, name) == 0) {
			compound->workers[worker] = true;
			return;
		}
	}
	tokens_fail(tokens, line, "\"%s\" is no worker; they are cpu0 to cpu%d and gpu0 to gpu%d", name,
		MAX_CPUS - 1, MAX_GPUS - 1);
}

static void parse_worker(struct tokens *tokens, struct compound *compound, struct frames *frames) {
	char name[CHANNEL_NAME_SIZE] = "";
	int line = 0, first_frame = frames->counts[0];
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		if (*name == '\0' && tokens_accept(tokens, "channel")) {
			line = tokens->line;
			tokens_name(tokens, name);
		} else if (tokens_accept(tokens, "outputframe")) {
			parse_frame(tokens, frames, false);
		} else {
			tokens_refuse(tokens, *name ? "outputframe or }" : "channel, outputframe or }");
		}
	}
	if (*name == '\0' || strcasecmp(name, compound->channel) == 0) {
		compound->self = true;
	} else {
		add_worker(tokens, compound, name, line);
	}
	if (frames->counts[0] > first_frame && *frames->names[0][first_frame] == '\0') {
		snprintf(frames->names[0][first_frame], CHANNEL_NAME_SIZE, "frame.%.50s", name);
	}
}

static void parse_output(struct tokens *tokens, struct compound *compound) {
	struct frames frames = {0};
	// Without a load equalizer, nothing is learnt from past frames.
	*compound = (struct compound){.rules.damping = 1};
	tokens_expect(tokens, "{");
	while (tokens_in_block(tokens)) {
		if (*compound->channel == '\0' && tokens_accept(tokens, "channel")) {
			tokens_name(tokens, compound->channel);
		} else if (tokens_accept(tokens, "load_equalizer")) {
			parse_load_equalizer(tokens, &compound->rules);
		} else if (tokens_accept(tokens, "compound")) {
			parse_worker(tokens, compound, &frames);
		} else if (tokens_accept(tokens, "inputframe")) {
			parse_frame(tokens, &frames, true);
		} else if (tokens_accept(tokens, "swapbarrier")) {
			parse_barrier(tokens, compound->barrier);
		} else {
			tokens_refuse(
				tokens, "one channel, load_equalizer, compound, inputframe, swapbarrier or }");
		}
	}
	check_frames(tokens, &frames);
	compound->self |= memchr(compound->workers, true, MAX_WORKERS) == NULL;
}

static void add_output(struct tokens *tokens, struct layout *layout, int line) {
	if (layout->compound_count == MAX_COMPOUNDS) {
		tokens_fail(tokens, line, "a layout has at most %d outputs", MAX_COMPOUNDS);
		return;
	}
	struct compound *added = &layout->compounds[layout->compound_count++];
	parse_output(tokens, added);
	if (*added->channel == '\0') {
		tokens_fail(tokens, line, "this compound needs a channel that names its output");
	}
	for (const struct compound *other = layout->compounds; other < added; other++) {
		if (strcasecmp(other->channel, added->channel) == 0) {
			tokens_fail(tokens, line, "\"%s\" has a compound already", added->channel);
		}
	}
}

bool layout_parse(
	struct layout *layout, const char *path, const char *text, struct fovea_error *error) {
	struct tokens tokens;
	char barrier[CHANNEL_NAME_SIZE] = "";
	layout->fixed_shares = true;
	layout->compound_count = 0;
	tokens_begin(&tokens, path, text, error);
	tokens_expect(&tokens, "compound");
	tokens_expect(&tokens, "{");
	while (tokens_in_block(&tokens)) {
		int line = tokens.line;
		if (tokens_accept(&tokens, "view_equalizer")) {
			layout->fixed_shares = false;
			tokens_expect(&tokens, "{");
			tokens_expect(&tokens, "}");
		} else if (tokens_accept(&tokens, "compound")) {
			add_output(&tokens, layout, line);
		} else if (tokens_accept(&tokens, "swapbarrier")) {
			parse_barrier(&tokens, barrier);
		} else {
			tokens_refuse(&tokens, "view_equalizer, swapbarrier, an output's compound or }");
		}
	}
	if (tokens.kind != TOKEN_END) {
		tokens_refuse(&tokens, "the end of the file after the outer compound");
	}
	for (int i = 0; i < layout->compound_count; i++) {
		if (*layout->compounds[i].barrier == '\0') {
			memcpy(layout->compounds[i].barrier, barrier, sizeof(barrier));
		}
	}
	return !tokens.failed;
}

static void print_name(FILE *file, const char *before, const char *name, const char *after) {
	fprintf(file, "%s\"", before);
	for (; *name; name++) {
		fprintf(file, strchr("\"\\", *name) ? "\\%c" : "%c", *name);
	}
	fprintf(file, "\"%s\n", after);
}

void layout_print_head(FILE *file, const struct layout *layout) {
	fprintf(file, "compound\n{\n%s", layout->fixed_shares ? "" : "    view_equalizer {}\n");
}

void layout_print_compound(FILE *file, const struct compound *compound, int own) {
	const struct split_rules *rules = &compound->rules;
	print_name(file, "    compound\n    {\n        channel ", compound->channel, "");
	// Printed in whole numbers, to have a decimal point in any locale.
	long thousandths = lround(rules->damping * 1000);
	fprintf(file, "        load_equalizer { mode %s damping %ld.%03ld boundary [ %d %d ] }\n",
		mode_names[rules->mode], thousandths / 1000, thousandths % 1000,
		sgl_max(rules->boundary[0], 1), sgl_max(rules->boundary[1], 1));
	if (*compound->barrier) {
		print_name(file, "        swapbarrier { name ", compound->barrier, " }");
	}
	if (compound->self) {
		fprintf(file, "        compound {} # self%s%s\n", own < 0 ? "" : ": ",
			own < 0 ? "" : worker_name(own).text);
	}
	for (int worker = 0; worker < MAX_WORKERS; worker++) {
		if (compound->workers[worker]) {
			print_name(
				file, "        compound { channel ", worker_name(worker).text, " outputframe {} }");
		}
	}
	fputs("        inputframe {}\n    }\n", file);
}

void layout_print_tail(FILE *file) {
	fputs("}\n", file);
}
