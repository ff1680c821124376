// The kinds of value in fovea.ini, read as people type them.
#ifndef COMPOSITOR_CONFIG_VALUES_H
#define COMPOSITOR_CONFIG_VALUES_H

#include <stdbool.h>
#include <stddef.h>

enum {
	MIN_OUTPUT_SIDE = 16,
	MAX_OUTPUT_SIDE = 8192,
	MIN_REFRESH_HZ = 1,
	MAX_REFRESH_HZ = 1000,
	MAX_OUTPUT_POSITION = 32767,
	AUTOMATIC = -1, // a toggle or a choice that is left to the device
};

struct mode {
	int width, height; // 0 for the preferred mode
	int refresh_mhz; // 0 if not stated
};

struct position {
	bool fixed;
	int x, y;
};

struct choice {
	const char *name;
	int value;
};

enum value_kind {
	VALUE_TEXT, // const char *, pointing into the text that was parsed
	VALUE_COMMAND, // likewise, and its quotation marks, # and ; are the shell's
	VALUE_BOOL, // bool
	VALUE_TOGGLE, // int: 0, 1 or AUTOMATIC
	VALUE_INT, // int
	VALUE_REAL, // double
	VALUE_CHOICE, // int
	VALUE_COLOR, // float[4]
	VALUE_FONT, // const char *
	VALUE_MODE, // struct mode
	VALUE_POSITION, // struct position
};

struct value_type {
	enum value_kind kind;
	double min, max; // of a number
	const struct choice *choices; // ended by a NULL name
};

// Removes quotation marks around a value, and a comment after it.
void value_strip(char *text);
bool value_parse(const struct value_type *type, const char *text, void *result);
// Appends what is allowed, to follow the words "expected ".
void value_describe(const struct value_type *type, char *text, size_t size);

// Reads WxH[@HZ].
bool mode_parse(const char *text, struct mode *mode);
bool mode_in_limits(const struct mode *mode);

// Compares without regard to case, or to the difference between '-' and '_'.
bool names_equal(const char *a, const char *b);

#endif
