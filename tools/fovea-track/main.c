// Feeds gaze and head pose to fovea, or to a compositor under fovea-run.
#include "source.h"

int main(int argc, char **argv) {
	struct options options;
	options_parse(&options, argc, argv);
	struct feed *feed = feed_create(&options);
	return feed_destroy(feed, options.source->run(feed, &options));
}
