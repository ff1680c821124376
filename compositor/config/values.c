#include "config/values.h"

#include <ctype.h>
#include <math.h>
#include <pango/pango.h>
#include <string.h>

#include "util.h"

enum {
	MIN_FONT_SIZE = 4,
	MAX_FONT_SIZE = 72
};

static const struct choice truths[] = {{"yes", 1}, {"on", 1}, {"true", 1}, {"1", 1}, {"enabled", 1},
	{"no", 0}, {"off", 0}, {"false", 0}, {"0", 0}, {"disabled", 0}, {0}};

static int fold(char c) {
	return c == '_' ? '-' : tolower((unsigned char)c);
}

bool names_equal(const char *a, const char *b) {
	while (*a && fold(*a) == fold(*b)) {
		a++;
		b++;
	}
	return !*a && !*b;
}

// The take_ functions move `text` past what they read and the spaces after it.
static bool take_word(const char **text, const char *word) {
	if (strncasecmp(*text, word, strlen(word)) != 0) {
		return false;
	}
	*text += strlen(word);
	*text += strspn(*text, " \t");
	return true;
}

static bool take_real(const char **text, double min, double max, double *result) {
	char *end;
	*result = strtod(*text, &end);
	bool found = end != *text;
	*text = end + strspn(end, " \t");
	return found && *result >= min && *result <= max;
}

static bool take_int(const char **text, int min, int max, int *result) {
	char *end;
	long value = strtol(*text, &end, 10);
	bool found = end != *text;
	*text = end + strspn(end, " \t");
	*result = (int)value;
	return found && value >= min && value <= max;
}

static bool parse_choice(const struct choice *choices, const char *text, int *result) {
	for (const struct choice *choice = choices; choice->name; choice++) {
		if (names_equal(choice->name, text)) {
			*result = choice->value;
			return true;
		}
	}
	return false;
}

static bool parse_bool(const char *text, bool *result) {
	int value = 0;
	bool known = parse_choice(truths, text, &value);
	*result = value;
	return known;
}

static bool parse_toggle(const char *text, int *result) {
	*result = AUTOMATIC;
	return names_equal(text, "auto") || parse_choice(truths, text, result);
}

static bool parse_color(const char *text, float color[4]) {
	text += *text == '#';
	size_t length = strlen(text);
	if ((length != 3 && length != 6) || strspn(text, "0123456789abcdefABCDEF") != length) {
		return false;
	}
	unsigned long value = strtoul(text, NULL, 16);
	unsigned bits = length == 3 ? 4 : 8, full = (1u << bits) - 1;
	for (unsigned i = 0; i < 3; i++) {
		color[i] = (float)(value >> (2 - i) * bits & full) / (float)full;
	}
	color[3] = 1;
	return true;
}

static bool is_font(const char *text) {
	if (!g_utf8_validate(text, -1, NULL)) {
		return false;
	}
	PangoFontDescription *font = pango_font_description_from_string(text);
	int size = pango_font_description_get_size(font);
	pango_font_description_free(font);
	return size >= MIN_FONT_SIZE * PANGO_SCALE && size <= MAX_FONT_SIZE * PANGO_SCALE;
}

bool mode_in_limits(const struct mode *mode) {
	return min_int(mode->width, mode->height) >= MIN_OUTPUT_SIDE &&
		max_int(mode->width, mode->height) <= MAX_OUTPUT_SIDE &&
		(mode->refresh_mhz == 0 ||
			(mode->refresh_mhz >= MIN_REFRESH_HZ * 1000 &&
				mode->refresh_mhz <= MAX_REFRESH_HZ * 1000));
}

bool mode_parse(const char *text, struct mode *mode) {
	*mode = (struct mode){0};
	if (!take_int(&text, MIN_OUTPUT_SIDE, MAX_OUTPUT_SIDE, &mode->width) ||
		!(take_word(&text, "x") || take_word(&text, "×")) ||
		!take_int(&text, MIN_OUTPUT_SIDE, MAX_OUTPUT_SIDE, &mode->height)) {
		return false;
	}
	if (take_word(&text, "@")) {
		double hertz;
		if (!take_real(&text, MIN_REFRESH_HZ, MAX_REFRESH_HZ, &hertz)) {
			return false;
		}
		mode->refresh_mhz = (int)lround(hertz * 1000);
		take_word(&text, "Hz");
	}
	return !*text;
}

static bool parse_position(const char *text, struct position *position) {
	*position = (struct position){.fixed = !names_equal(text, "auto")};
	if (!position->fixed) {
		return true;
	}
	bool has_x = take_int(&text, -MAX_OUTPUT_POSITION, MAX_OUTPUT_POSITION, &position->x);
	take_word(&text, ",");
	return has_x && take_int(&text, -MAX_OUTPUT_POSITION, MAX_OUTPUT_POSITION, &position->y) &&
		!*text;
}

// A colour begins with # too, so a comment is one that follows a space.
void value_strip(char *text) {
	const char *start = text, *end = text + strlen(text);
	const char *closing = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
	if (closing && strchr("#;", closing[1 + strspn(closing + 1, " \t")])) {
		start++;
		end = closing;
	} else {
		for (const char *at = text; (at = strpbrk(at, " \t")) && at < end; at++) {
			end = strchr("#;", at[strspn(at, " \t")]) ? at : end;
		}
	}
	memmove(text, start, end - start);
	text[end - start] = '\0';
}

bool value_parse(const struct value_type *type, const char *text, void *result) {
	switch (type->kind) {
	case VALUE_TEXT:
	case VALUE_COMMAND:
	case VALUE_FONT:
		*(const char **)result = text;
		return type->kind != VALUE_FONT || is_font(text);
	case VALUE_BOOL:
		return parse_bool(text, result);
	case VALUE_TOGGLE:
		return parse_toggle(text, result);
	case VALUE_INT:
		return take_int(&text, (int)type->min, (int)type->max, result) && !*text;
	case VALUE_REAL:
		return take_real(&text, type->min, type->max, result) && !*text;
	case VALUE_CHOICE:
		return parse_choice(type->choices, text, result);
	case VALUE_COLOR:
		return parse_color(text, result);
	case VALUE_MODE:
		*(struct mode *)result = (struct mode){0};
		return names_equal(text, "preferred") || mode_parse(text, result);
	case VALUE_POSITION:
		return parse_position(text, result);
	}
	return false;
}

void value_describe(const struct value_type *type, char *text, size_t size) {
	switch (type->kind) {
	case VALUE_TEXT:
	case VALUE_COMMAND:
		break;
	case VALUE_BOOL:
	case VALUE_TOGGLE:
		append(text, size, type->kind == VALUE_BOOL ? "yes or no" : "yes, no or auto");
		break;
	case VALUE_INT:
	case VALUE_REAL:
		append(text, size, "a %snumber from %g to %g", type->kind == VALUE_INT ? "whole " : "",
			type->min, type->max);
		break;
	case VALUE_CHOICE:
		for (const struct choice *choice = type->choices; choice->name; choice++) {
			append(text, size, "%s%s", choice == type->choices ? "one of " : ", ", choice->name);
		}
		break;
	case VALUE_COLOR:
		append(text, size, "a colour, #rrggbb or #rgb");
		break;
	case VALUE_FONT:
		append(text, size, "a font and a size from %d to %d, such as Sans 10", MIN_FONT_SIZE,
			MAX_FONT_SIZE);
		break;
	case VALUE_MODE:
		append(text, size, "WIDTHxHEIGHT[@HZ], with sides from %d to %d and %d to %d Hz",
			MIN_OUTPUT_SIDE, MAX_OUTPUT_SIDE, MIN_REFRESH_HZ, MAX_REFRESH_HZ);
		break;
	case VALUE_POSITION:
		append(text, size, "auto or X,Y, each from %d to %d", -MAX_OUTPUT_POSITION,
			MAX_OUTPUT_POSITION);
		break;
	}
}
