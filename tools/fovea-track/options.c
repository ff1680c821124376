#include "options.h"
#include "source.h"
#include <err.h>
#include <getopt.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

static const struct option_spec common[] = {
	{"output", "NAME", "where points lie, or 'all' (eyes: the first output; heads: all)"},
	{"record", "FILE", "write the samples to a new CSV file, or - for standard output"},
	{"calibration", "FILE", "use this calibration and not the source's own, or 'none'"},
	{"head-gaze", NULL, "take the head's direction for the gaze"},
	{"span", "XxY", "with it, the head's turn from edge to edge, in degrees (40x20)"},
	{"spread", "DEGREES", "with it, how far off the eyes may be (8)"},
	{"dwell", "SECONDS", "how long calibrate shows each target at least (1.5)"},
	{"help", NULL, "show this"},
	{0},
};

static void print_options(FILE *to, const struct option_spec *spec) {
	for (; spec && spec->name; spec++) {
		int width = fprintf(to, "  --%s %s", spec->name, spec->argument ? spec->argument : "");
		fprintf(to, "%*s %s\n", MAX(22 - width, 0), "", spec->help);
	}
}

static _Noreturn void print_usage(const struct source *source, int status) {
	FILE *to = status == EXIT_SUCCESS ? stdout : stderr;
	if (source) {
		fprintf(to, "usage: fovea-track [calibrate] %s [OPTION…] %s\n%s\n", source->name,
			source->operand ? source->operand : "", source->summary);
		print_options(to, source->options);
	} else {
		fputs("usage: fovea-track SOURCE [OPTION…]            feed the compositor\n"
			  "       fovea-track calibrate SOURCE [OPTION…]  show targets, and save a correction\n"
			  "       fovea-track SOURCE --help               list that source's options too\n",
			to);
		for (size_t i = 0; sources[i]; i++) {
			fprintf(to, "  %-10s %s\n", sources[i]->name, sources[i]->summary);
		}
	}
	print_options(to, common);
	exit(status);
}

static const struct source *find_source(const char *name) {
	if (name == NULL || g_str_equal(name, "--help") || g_str_equal(name, "-h")) {
		print_usage(NULL, name ? EXIT_SUCCESS : EXIT_USAGE);
	}
	if (g_str_equal(name, "--version")) {
		exit(puts("fovea-track " FOVEA_VERSION) < 0);
	}
	for (size_t i = 0; sources[i]; i++) {
		if (g_ascii_strcasecmp(sources[i]->name, name) != 0) {
			continue;
		}
		if (sources[i]->run == NULL) {
			errx(EXIT_FAILURE, "%s is %s", name, sources[i]->summary);
		}
		return sources[i];
	}
	warnx("'%s' is no source", name);
	print_usage(NULL, EXIT_USAGE);
}

void options_parse(struct options *options, int argc, char **argv) {
	*options = (struct options){.calibrate = argc > 1 && g_str_equal(argv[1], "calibrate")};
	optind = options->calibrate ? 2 : 1;
	const struct source *source = options->source = find_source(argv[optind++]);

	struct option known[MAX_OPTIONS] = {0};
	const struct option_spec *lists[] = {common, source->options, NULL};
	for (int list = 0, count = 0; lists[list]; list++) {
		for (const struct option_spec *spec = lists[list]; spec->name; spec++, count++) {
			g_assert(count < MAX_OPTIONS - 1);
			options->specs[count] = spec;
			// Values of their own make getopt_long() refuse an ambiguous abbreviation.
			known[count] = (struct option){spec->name, spec->argument != NULL, NULL, count + 256};
		}
	}
	for (int found; (found = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
		if (found < 256) {
			print_usage(source, found == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
		}
		options->values[found - 256] = optarg ? optarg : "";
	}
	if (option_text(options, "help", NULL)) {
		print_usage(source, EXIT_SUCCESS);
	}
	options->operand = source->operand && optind < argc ? argv[optind++] : NULL;
	if (optind < argc) {
		errx(EXIT_USAGE, "%s does not expect '%s'; see --help", source->name, argv[optind]);
	}
}

const char *option_text(const struct options *options, const char *name, const char *otherwise) {
	for (int i = 0; options->specs[i]; i++) {
		if (options->values[i] && g_str_equal(options->specs[i]->name, name)) {
			return options->values[i];
		}
	}
	return otherwise;
}

double option_number(
	const struct options *options, const char *name, double otherwise, double min, double max) {
	const char *text = option_text(options, name, NULL);
	if (text == NULL) {
		return otherwise;
	}
	char *end;
	double value = strtod(text, &end);
	if (end == text || *end || !(value >= min && value <= max)) {
		errx(EXIT_USAGE, "--%s is a number from %g to %g, not '%s'", name, min, max, text);
	}
	return value;
}

void option_size(const struct options *options, const char *name, double size[2]) {
	const char *text = option_text(options, name, NULL);
	if (text == NULL) {
		return;
	}
	char *end;
	size[0] = strtod(text, &end);
	size[1] = g_ascii_tolower(*end) == 'x' ? strtod(end + 1, &end) : 0;
	if (*end || !(size[0] > 0 && size[0] < 1e6 && size[1] > 0 && size[1] < 1e6)) {
		errx(EXIT_USAGE, "--%s is two positive numbers with an x between, not '%s'", name, text);
	}
}

int option_choice(
	const struct options *options, const char *name, int otherwise, const char *const *choices) {
	const char *text = option_text(options, name, NULL);
	for (int i = 0; text && choices[i]; i++) {
		if (g_ascii_strcasecmp(text, choices[i]) == 0) {
			return i;
		}
	}
	if (text) {
		errx(EXIT_USAGE, "--%s is one of %s, not '%s'", name, g_strjoinv(", ", (char **)choices),
			text);
	}
	return otherwise;
}
