#include "recording.h"
#include "table.h"
#include "text_file.h"
#include <err.h>
#include <math.h>
#include <stdlib.h>

enum {
	MAX_SAMPLES = 5000000,
	MAX_TITLE_LINES = 100
};
static const double longest_seconds = 1e7;

enum column {
	TIME,
	X,
	Y,
	SECOND_X, // of the other eye
	SECOND_Y,
	CONFIDENCE,
	KIND,
	Z,
	SPREAD,
	QX,
	QY,
	QZ,
	QW,
	COLUMNS
};
// For the columns that no option names.
static const char *const usual_names[COLUMNS] = {
	NULL, "x", "y", NULL, NULL, "confidence", "kind", "z", "spread", "qx", "qy", "qz", "qw"};
static const char *const time_names[] = {"time", "t", "timestamp", NULL};
static const char *const unit_names[] = {"s", "ms", "us", "ns", NULL};

struct loader {
	const char *path;
	struct feed *feed;
	const char *names[COLUMNS]; // as the options give them, or NULL
	int unit; // in unit_names, or -1 until the file names one
	double size[2], lost;
	bool flip_y, decimal_comma;

	int places[COLUMNS]; // in a row, or -1
	int header_line, needed_cells;
	enum column furthest; // that any row has lacked
	double first_time;
	int points, far_points;
	GArray *samples;
	char *error; // the first, or NULL
};

// The message goes after the file's path.
G_GNUC_PRINTF(2, 3) static void refuse(struct loader *loader, const char *format, ...) {
	if (loader->error == NULL) {
		va_list arguments;
		va_start(arguments, format);
		g_autofree char *cause = printable(g_strdup_vprintf(format, arguments));
		va_end(arguments);
		loader->error = g_strconcat(loader->path, cause, NULL);
	}
}

// The index of the first of `words` that is a word of `name`, as in t_us or "Time (ms)"; or -1.
static int find_word(const char *name, const char *const *words) {
	g_autofree char *valid = g_utf8_make_valid(name, -1);
	g_autofree char *ascii = g_str_to_ascii(valid, "C"); // for µs, and for full-width brackets
	g_autofree char *lower = g_ascii_strdown(ascii, -1);
	g_auto(GStrv) parts = g_strsplit_set(lower, "_ ()[]", 0);
	for (int i = 0; words[i]; i++) {
		if (g_strv_contains((const char *const *)parts, words[i])) {
			return i;
		}
	}
	return -1;
}

static int find_column(const struct loader *loader, const struct row *row, enum column column) {
	const char *name = loader->names[column] ? loader->names[column] : usual_names[column];
	for (int i = 0; i < row->count; i++) {
		if (name ? g_ascii_strcasecmp(row->cells[i], name) == 0
				 : column == TIME && find_word(row->cells[i], time_names) >= 0) {
			return i;
		}
	}
	return -1;
}

static bool seek_header(void *data, const struct row *row) {
	struct loader *loader = data;
	loader->needed_cells = 0;
	for (enum column column = 0; column < COLUMNS; column++) {
		int place = loader->places[column] = find_column(loader, row, column);
		if (place < 0 && (column <= Y || loader->names[column])) {
			loader->furthest = MAX(loader->furthest, column);
			return row->line < MAX_TITLE_LINES;
		}
		loader->needed_cells = MAX(loader->needed_cells, place + 1);
	}
	// In another program's table, a column of that name means something else.
	if (loader->places[QW] < 0) {
		loader->places[KIND] = -1;
	}
	if (loader->unit < 0) {
		loader->unit = find_word(row->cells[loader->places[TIME]], unit_names);
	}
	loader->header_line = row->line;
	return false;
}

// `otherwise` stands for a column that is missing or empty.
static double number(
	struct loader *loader, const struct row *row, enum column column, double otherwise) {
	char *text = loader->places[column] < 0 ? NULL : row->cells[loader->places[column]], *end;
	// Some trackers' programs write one of these where the eyes were lost.
	if (text == NULL || *text == '\0' || g_str_equal(text, ".") ||
		!g_ascii_strcasecmp(text, "NA") || !g_ascii_strcasecmp(text, "N/A")) {
		return otherwise;
	}
	if (loader->decimal_comma && strchr(text, '.')) {
		refuse(loader,
			":%d: '%.40s' has a point; leave out --decimal-comma if that is its decimal mark, or "
			"else save it without thousands separators",
			row->line, text);
	}
	double value = strtod(loader->decimal_comma ? g_strdelimit(text, ",", '.') : text, &end);
	if (*end) {
		refuse(loader, ":%d: '%.40s' is no number%s", row->line, text,
			*end == ','
				? "; give --decimal-comma if that is its decimal mark, or else save it without thousands separators"
				: "");
	}
	return value;
}

// The mean of the eyes that are not lost.
static void read_gaze(struct loader *loader, const struct row *row, struct sample *sample) {
	int eyes = 0;
	for (enum column column = X; column <= SECOND_X; column += SECOND_X - X) {
		double x = number(loader, row, column, NAN), y = number(loader, row, column + 1, NAN);
		if (!isnan(x) && !isnan(y) && !(x == loader->lost && y == loader->lost)) {
			sample->x += x / loader->size[0];
			sample->y += loader->flip_y ? 1 - y / loader->size[1] : y / loader->size[1];
			eyes++;
		}
	}
	if (eyes > 0) {
		sample->x /= eyes;
		sample->y /= eyes;
		sample->confidence = number(loader, row, CONFIDENCE, loader->places[CONFIDENCE] < 0);
		loader->points += sample->confidence > 0;
		loader->far_points +=
			sample->confidence > 0 && (fabs(sample->x) > 5 || fabs(sample->y) > 5);
	}
}

static void read_own_row(struct loader *loader, const struct row *row, struct sample *sample) {
	sample->kind = sample_kind_named(row->cells[loader->places[KIND]]);
	sample->x = number(loader, row, X, 0);
	sample->y = number(loader, row, Y, 0);
	sample->z = number(loader, row, Z, 0);
	sample->confidence = number(loader, row, CONFIDENCE, 1);
	sample->spread = number(loader, row, SPREAD, 0);
	for (int i = 0; i < 4; i++) {
		sample->orientation[i] = number(loader, row, QX + i, 0);
	}
}

// Returns what is wrong, or NULL.
static const char *read_row(struct loader *loader, const struct row *row, struct sample *sample) {
	if (row->count < loader->needed_cells) {
		return "a row that is cut off";
	}
	double time = number(loader, row, TIME, NAN) / pow(1000, MAX(loader->unit, 0));
	if (loader->samples->len == 0) {
		loader->first_time = time;
	}
	if (!(fabs(time - loader->first_time) < longest_seconds)) {
		return "a row without a fit time";
	}
	sample->time = llround((time - loader->first_time) * NS_PER_SECOND);
	if (loader->places[KIND] < 0) {
		read_gaze(loader, row, sample);
	} else {
		read_own_row(loader, row, sample);
	}
	return sample->kind == SAMPLE_KINDS ? "a row of an unknown kind" : NULL;
}

// Some programs write the units in the line below the names.
static bool take_units(struct loader *loader, const struct row *row) {
	if (row->line != loader->header_line + 1 || row->count < loader->needed_cells) {
		return false;
	}
	for (enum column column = TIME; column <= Y; column++) {
		if (strpbrk(row->cells[loader->places[column]], "0123456789")) {
			return false;
		}
	}
	if (loader->unit < 0) {
		loader->unit = find_word(row->cells[loader->places[TIME]], unit_names);
	}
	return true;
}

static bool take_row(void *data, const struct row *row) {
	struct loader *loader = data;
	if (row->line <= loader->header_line || g_str_has_prefix(row->cells[0], "# ") ||
		take_units(loader, row)) {
		return true;
	}
	struct sample sample = {0};
	const char *fault = read_row(loader, row, &sample);
	if (fault) {
		feed_drop(loader->feed, fault);
	} else if (loader->samples->len < MAX_SAMPLES) {
		g_array_append_val(loader->samples, sample);
	} else {
		refuse(loader, " has over %d rows", MAX_SAMPLES);
	}
	return loader->error == NULL;
}

static void load_text(struct loader *loader, const char *text, size_t length) {
	for (const char *separator = ",\t;"; *separator; separator++) {
		table_read(text, length, *separator, seek_header, loader);
		if (loader->header_line > 0) {
			table_read(text, length, *separator, take_row, loader);
			return;
		}
	}
	static const char *const options[] = {"time", "x", "y", "x", "y", "confidence"};
	const char *missing = loader->names[loader->furthest], *option = options[loader->furthest];
	refuse(loader, " has no header with a column '%s'; name that column with --%s",
		missing ? missing : option, option);
}

static int compare_times(const void *a, const void *b) {
	int64_t first = ((const struct sample *)a)->time, second = ((const struct sample *)b)->time;
	return (first > second) - (first < second);
}

static void check_and_order(struct loader *loader) {
	GArray *samples = loader->samples;
	if (samples->len == 0) {
		refuse(loader, " has no samples below its header");
	}
	if (loader->places[KIND] < 0 && loader->points == 0) {
		refuse(loader, ": in every row the eyes are lost, or the confidence is 0");
	}
	if (loader->far_points > loader->points / 2) {
		refuse(loader, ": most points are far off the screen; for pixels, give its --size WxH");
	}
	// Two eyes' samples, or two kinds, may be written out of turn.
	g_array_sort(samples, compare_times);
	for (guint i = samples->len; i-- > 0;) {
		g_array_index(samples, struct sample, i).time -=
			g_array_index(samples, struct sample, 0).time;
	}
}

GArray *recording_parse(const char *path, const char *text, size_t length,
	const struct options *options, struct feed *feed, char **error) {
	g_auto(GStrv) x = g_strsplit(option_text(options, "x", "x"), ",", 2);
	g_auto(GStrv) y = g_strsplit(option_text(options, "y", "y"), ",", 2);
	if (x[0] == NULL || g_strv_length(x) != g_strv_length(y)) {
		errx(EXIT_USAGE, "--x and --y name one column each, or one for each eye");
	}
	struct loader loader = {
		path,
		feed,
		{option_text(options, "time", NULL), x[0], y[0], x[1], y[1],
			option_text(options, "confidence", NULL)},
		option_choice(options, "time-unit", -1, unit_names),
		.size = {1, 1},
		.lost = option_number(options, "lost", -1, -1e9, 1e9),
		.flip_y = option_text(options, "flip-y", NULL) != NULL,
		.decimal_comma = option_text(options, "decimal-comma", NULL) != NULL,
		.samples = g_array_new(FALSE, FALSE, sizeof(struct sample)),
	};
	option_size(options, "size", loader.size);
	load_text(&loader, text, length);
	check_and_order(&loader);
	*error = loader.error;
	if (loader.error) {
		g_clear_pointer(&loader.samples, g_array_unref);
	}
	return loader.samples;
}
