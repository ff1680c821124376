// The words, strings and brackets of a file in Equalizer's syntax.
#ifndef SETTINGS_TOKENS_H
#define SETTINGS_TOKENS_H

#include "balance/layout.h"
#include "settings/warnings.h"

enum token_kind {
	TOKEN_END,
	TOKEN_WORD, // or a bracket
	TOKEN_STRING,
};

struct tokens {
	const char *path, *rest;
	struct warnings *warnings; // may be NULL
	struct fovea_error *error;
	// The next token, not yet taken.
	enum token_kind kind;
	char text[CHANNEL_NAME_SIZE];
	bool cut; // the text was too long for a name
	int line;
	bool failed; // all that follows the first error is the end
};

void tokens_begin(struct tokens *tokens, const char *path, const char *text,
	struct warnings *warnings, struct fovea_error *error);
// Sets the error, unless one is set, and returns false.
__attribute__((format(printf, 3, 4))) bool tokens_fail(
	struct tokens *tokens, int line, const char *format, ...);
// Each warning is given once, at its first line.
__attribute__((format(printf, 3, 4))) void tokens_warn(
	struct tokens *tokens, int line, const char *format, ...);
// Fails, saying what stands there in place of what is `expected`.
bool tokens_refuse(struct tokens *tokens, const char *expected);

bool tokens_next_is(const struct tokens *tokens, const char *word);
// Takes the word if it is next, in any letter case.
bool tokens_accept(struct tokens *tokens, const char *word);
bool tokens_expect(struct tokens *tokens, const char *word);
// Whether there is more before the closing brace, which is then taken.
bool tokens_in_block(struct tokens *tokens);
// Takes one token, or an opening bracket and all up to its closing one.
void tokens_skip(struct tokens *tokens);
void tokens_name(struct tokens *tokens, char name[CHANNEL_NAME_SIZE]);
double tokens_number(struct tokens *tokens, double min, double max);

#endif
