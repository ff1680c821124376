#include "settings/tokens.h"
#include "settings/error.h"
#include "settings/values.h"
#include <stdarg.h>
#include <string.h>

bool tokens_fail(struct tokens *tokens, int line, const char *format, ...) {
	if (!tokens->failed) {
		char cause[512];
		va_list arguments;
		va_start(arguments, format);
		vsnprintf(cause, sizeof(cause), format, arguments);
		va_end(arguments);
		fail(tokens->error, "%s:%d: %s", tokens->path, line, cause);
	}
	tokens->failed = true;
	tokens->kind = TOKEN_END;
	return false;
}

void tokens_warn(struct tokens *tokens, int line, const char *format, ...) {
	char cause[512];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	const struct warnings *given = tokens->warnings;
	if (given && !tokens->failed && !strstr(given->text, cause)) {
		warnings_add(tokens->warnings, "%s:%d: %s", tokens->path, line, cause);
	}
}

bool tokens_refuse(struct tokens *tokens, const char *expected) {
	return tokens->kind == TOKEN_END
		? tokens_fail(tokens, tokens->line, "expected %s, but the file ends", expected)
		: tokens_fail(tokens, tokens->line, "expected %s, not '%s'", expected, tokens->text);
}

static void skip_blanks(struct tokens *tokens) {
	static const char no_break_space[] = "\xc2\xa0";
	for (const char *at = tokens->rest;; tokens->rest = ++at) {
		if (*at == '#' || strncmp(at, "//", 2) == 0) {
			at += strcspn(at, "\r\n") - 1;
		} else if (strncmp(at, no_break_space, 2) == 0) {
			at++;
		} else if (*at == '\0' || strchr(" \t\r\n", *at) == NULL) {
			return;
		}
		tokens->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
	}
}

static void append(struct tokens *tokens, char character) {
	size_t length = strlen(tokens->text);
	if (length + 1 == sizeof(tokens->text)) {
		tokens->cut = true;
	} else {
		memcpy(tokens->text + length, (char[]){character, '\0'}, 2);
	}
}

static void read_string(struct tokens *tokens) {
	tokens->kind = TOKEN_STRING;
	for (const char *at = tokens->rest + 1; !tokens->failed; at++) {
		if (*at == '"') {
			tokens->rest = at + 1;
			return;
		}
		at += *at == '\\';
		if (strchr("\r\n", *at)) {
			tokens_fail(tokens, tokens->line, "a name lacks its closing quotation mark");
		} else {
			append(tokens, *at);
		}
	}
}

static void advance(struct tokens *tokens) {
	if (tokens->failed) {
		return;
	}
	skip_blanks(tokens);
	*tokens->text = '\0';
	tokens->cut = false;
	tokens->kind = *tokens->rest ? TOKEN_WORD : TOKEN_END;
	if (*tokens->rest == '"') {
		read_string(tokens);
		return;
	}
	const char *word = tokens->rest;
	bool is_character = word[0] == '\'' && word[1] != '\0' && word[2] == '\'';
	size_t length = is_character ? 3 : strcspn(word, " \t\r\n\xc2#\"{}[]()");
	for (length += length == 0 && *tokens->rest; length > 0 && !tokens->failed; length--) {
		append(tokens, *tokens->rest++);
	}
}

void tokens_begin(struct tokens *tokens, const char *path, const char *text,
	struct warnings *warnings, struct fovea_error *error) {
	static const char byte_order_mark[] = "\xef\xbb\xbf";
	text += strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
	*tokens = (struct tokens){path, text, warnings, error, .line = 1};
	advance(tokens);
}

bool tokens_next_is(const struct tokens *tokens, const char *word) {
	return tokens->kind == TOKEN_WORD && strcasecmp(tokens->text, word) == 0;
}

bool tokens_accept(struct tokens *tokens, const char *word) {
	bool next = tokens_next_is(tokens, word);
	if (next) {
		advance(tokens);
	}
	return next;
}

bool tokens_expect(struct tokens *tokens, const char *word) {
	return tokens_accept(tokens, word) || tokens_refuse(tokens, word);
}

bool tokens_in_block(struct tokens *tokens) {
	return tokens->kind == TOKEN_END ? tokens_refuse(tokens, "}") : !tokens_accept(tokens, "}");
}

void tokens_skip(struct tokens *tokens) {
	int depth = 0;
	do {
		if (tokens->kind == TOKEN_WORD && strchr("{[(", *tokens->text)) {
			depth++;
		} else if (tokens->kind == TOKEN_WORD && strchr("}])", *tokens->text)) {
			depth--;
		}
		if (depth < 0 || tokens->kind == TOKEN_END) {
			tokens_refuse(tokens, depth > 0 ? "a closing bracket" : "a value");
			return;
		}
		advance(tokens);
	} while (depth > 0);
}

void tokens_name(struct tokens *tokens, char name[CHANNEL_NAME_SIZE]) {
	if (tokens->cut) {
		tokens_fail(tokens, tokens->line, "a name is at most %d bytes long", CHANNEL_NAME_SIZE - 1);
		return;
	}
	const char *start = tokens->text + strspn(tokens->text, " \t");
	int length = (int)strlen(start);
	while (length > 0 && strchr(" \t", start[length - 1])) {
		length--;
	}
	if (tokens->kind != TOKEN_STRING || length == 0) {
		tokens_refuse(tokens, "a name in straight double quotation marks");
		return;
	}
	snprintf(name, CHANNEL_NAME_SIZE, "%.*s", length, start);
	advance(tokens);
}

double tokens_number(struct tokens *tokens, double min, double max) {
	char *end;
	double number = read_number(tokens->text, &end);
	end += end > tokens->text && *end == 'f'; // as in C
	if (tokens->kind != TOKEN_WORD || tokens->cut || *end || !(number >= min && number <= max)) {
		char expected[64];
		snprintf(expected, sizeof(expected), "a number from %.0f to %.0f", min, max);
		tokens_refuse(tokens, expected);
		return min;
	}
	advance(tokens);
	return number;
}
