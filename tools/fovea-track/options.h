// The command line: fovea-track [calibrate] SOURCE [OPTION…] [OPERAND].
#ifndef FOVEA_TRACK_OPTIONS_H
#define FOVEA_TRACK_OPTIONS_H

#include <stdbool.h>

enum {
	EXIT_USAGE = 2,
	MAX_OPTIONS = 32
};

struct option_spec {
	const char *name; // without the dashes
	const char *argument; // "N" or the like; NULL for a flag
	const char *help;
};

struct options {
	const struct source *source;
	bool calibrate;
	const char *operand; // may be NULL
	const struct option_spec *specs[MAX_OPTIONS]; // the common ones and the source's, then NULL
	const char *values[MAX_OPTIONS]; // NULL where not given
};

// These exit with a message on a mistake.
void options_parse(struct options *options, int argc, char **argv);
// A flag that was given has the text "".
const char *option_text(const struct options *options, const char *name, const char *otherwise);
double option_number(
	const struct options *options, const char *name, double otherwise, double min, double max);
// Reads a value such as 1920x1080 into `size`, which it leaves alone if none was given.
void option_size(const struct options *options, const char *name, double size[2]);
// The index of the value among `choices`, which NULL ends.
int option_choice(
	const struct options *options, const char *name, int otherwise, const char *const *choices);

#endif
