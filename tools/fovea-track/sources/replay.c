#include "recording.h"
#include "source.h"
#include "text_file.h"
#include <err.h>
#include <stdlib.h>

enum {
	MAX_MIB = 256
};

static GArray *load(struct feed *feed, const struct options *options) {
	size_t length;
	g_autoptr(GMappedFile) mapping = NULL;
	const char *text = text_file_open(options->operand, MAX_MIB, &mapping, &length);
	char *error;
	GArray *samples = recording_parse(options->operand, text, length, options, feed, &error);
	if (samples == NULL) {
		errx(EXIT_FAILURE, "%s", error);
	}
	return samples;
}

static int run(struct feed *feed, const struct options *options) {
	if (options->operand == NULL) {
		errx(EXIT_USAGE, "replay needs a FILE; see --help");
	}
	double speed = option_number(options, "speed", 1, 0.01, 1000);
	g_autoptr(GArray) samples = load(feed, options);
	int64_t length = g_array_index(samples, struct sample, samples->len - 1).time;
	double seconds = (double)length / NS_PER_SECOND;
	// No tracker is that slow, though a script may be.
	feed_status(feed, "replaying %u samples, recorded over %.3f s%s", samples->len, seconds,
		seconds > samples->len - 1 ? "; if that is too long, give --time-unit" : "");
	// The last sample lasts as long as the others, so that a loop keeps the beat.
	int64_t rest = length > 0 ? length / (samples->len - 1) : NS_PER_SECOND / 100;
	do {
		int64_t began = clock_now();
		for (guint i = 0; i < samples->len && feed_running(feed); i++) {
			struct sample sample = g_array_index(samples, struct sample, i);
			sample.time = began + (int64_t)((double)sample.time / speed);
			feed_sleep_until(feed, sample.time);
			feed_sample(feed, sample);
		}
		feed_sleep_until(feed, began + (int64_t)((double)(length + rest) / speed));
	} while (option_text(options, "loop", NULL) && feed_running(feed));
	return EXIT_SUCCESS;
}

const struct source replay_source = {
	.name = "replay",
	.summary = "a recording in CSV or TSV",
	.operand = "FILE",
	.options =
		(const struct option_spec[]){
			{"time", "NAME", "the column of times (the first with the word time, t or timestamp)"},
			{"time-unit", "UNIT", "s, ms, us or ns (as the column's name says, or else s)"},
			{"x", "NAME[,NAME]", "the column of x, or one for each eye (x)"},
			{"y", "NAME[,NAME]", "likewise for y (y)"},
			{"confidence", "NAME", "the column of confidence, from 0 to 1 (confidence, if any)"},
			{"size", "WxH", "the screen's size, where x and y are not fractions of it"},
			{"flip-y", NULL, "y counts from the bottom"},
			{"lost", "N", "an eye whose x and y are both this is lost (-1)"},
			{"decimal-comma", NULL, "numbers are written like 0,5"},
			{"speed", "N", "play this many times as fast (1)"},
			{"loop", NULL, "start again at the end"},
			{0},
		},
	.run = run,
};
