// What an Equalizer config declares before its compounds, as far as they refer to it.
#ifndef SETTINGS_EQUALIZER_CONFIG_H
#define SETTINGS_EQUALIZER_CONFIG_H

#include "settings/tokens.h"

enum {
	MAX_DECLARED = 128 // of each kind
};

struct name_list {
	char names[MAX_DECLARED][CHANNEL_NAME_SIZE]; // empty where the file gives none
	int count;
};

// Starts zeroed, and stays so for a file that holds only compounds.
struct equalizer_config {
	struct name_list channels, layouts, canvases;
	// Counted through all the canvases. The Nth is the Nth output.
	struct name_list segments;
	struct {
		char channel[CHANNEL_NAME_SIZE], barrier[CHANNEL_NAME_SIZE];
		int canvas;
	} segment[MAX_DECLARED];
	int first_segment[MAX_DECLARED], first_layout[MAX_DECLARED]; // of each canvas
};

// What follows `channel` in a compound.
struct channel {
	char name[CHANNEL_NAME_SIZE]; // may be empty
	int segment; // -1 if it shows none
	bool in_other_layout; // than the one that its canvas starts with
	int line;
};

// Takes the next field of a config, unless it is a compound or unknown.
bool equalizer_accept_declaration(struct tokens *tokens, struct equalizer_config *config);
// `"NAME"` or `( canvas N segment N layout N view N )`
struct channel equalizer_parse_channel(
	struct tokens *tokens, const struct equalizer_config *config);
// The CPU that stands in for a declared channel, or -1 for another.
int equalizer_channel_cpu(const struct equalizer_config *config, const struct channel *channel);

// `{}` or `{ name "…" }`, as frames and swap barriers have it
void equalizer_parse_named_block(struct tokens *tokens, char name[CHANNEL_NAME_SIZE]);
void equalizer_parse_barrier(struct tokens *tokens, char name[CHANNEL_NAME_SIZE]);
// For a field that the caller does not know. One of Equalizer's is passed over with a warning, or
// refused with the change to make. Any other is refused as not being `expected`.
void equalizer_other_field(struct tokens *tokens, const char *expected);

#endif
