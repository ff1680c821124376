// Gazepoint's Open Gaze API: one XML tag a line, over TCP.
#include "lines.h"
#include "network.h"
#include "source.h"
#include <expat.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// The "best" point, since the fixation-filtered one stands still through a saccade.
static const char requests[] = "<SET ID=\"ENABLE_SEND_POG_BEST\" STATE=\"1\" />\r\n"
							   "<SET ID=\"ENABLE_SEND_TIME\" STATE=\"1\" />\r\n"
							   "<SET ID=\"ENABLE_SEND_BLINK\" STATE=\"1\" />\r\n"
							   "<SET ID=\"ENABLE_SEND_DATA\" STATE=\"1\" />\r\n";

struct gazepoint {
	struct feed *feed;
	struct endpoint endpoint;
	XML_Parser parser;
	struct device_clock clock;
	bool receiving;
};

static const char *attribute(const char **attributes, const char *name) {
	while (*attributes && strcmp(*attributes, name) != 0) {
		attributes += 2;
	}
	return *attributes ? attributes[1] : "";
}

// NaN if it is missing or no number.
static double number(const char **attributes, const char *name) {
	const char *text = attribute(attributes, name);
	char *end;
	double value = strtod(text, &end);
	return end == text || *end ? NAN : value;
}

static void take_record(struct gazepoint *gazepoint, const char **attributes) {
	if (!*attribute(attributes, "BPOGV")) {
		feed_drop(gazepoint->feed, "a record without BPOGV");
		return;
	}
	if (!gazepoint->receiving) {
		feed_status(gazepoint->feed, "receiving from %s", gazepoint->endpoint.peer);
		gazepoint->receiving = true;
	}
	feed_sample(gazepoint->feed,
		(struct sample){
			SAMPLE_GAZE,
			device_clock_time(&gazepoint->clock, number(attributes, "TIME")),
			number(attributes, "BPOGX"),
			number(attributes, "BPOGY"),
			.confidence = number(attributes, "BPOGV") == 1 && !(number(attributes, "BKID") > 0),
		});
}

static void handle_element(void *data, const char *name, const char **attributes) {
	struct gazepoint *gazepoint = data;
	if (strcmp(name, "REC") == 0) {
		take_record(gazepoint, attributes);
	} else if (strcmp(name, "NACK") == 0) {
		feed_status(gazepoint->feed, "%s refuses %.40s", gazepoint->endpoint.peer,
			attribute(attributes, "ID"));
	}
}

static void handle_line(void *data, const char *line, size_t length) {
	struct gazepoint *gazepoint = data;
	XML_ParserReset(gazepoint->parser, "UTF-8");
	XML_SetUserData(gazepoint->parser, gazepoint);
	XML_SetStartElementHandler(gazepoint->parser, handle_element);
	if (XML_Parse(gazepoint->parser, line, (int)length, XML_TRUE) != XML_STATUS_OK) {
		feed_drop(gazepoint->feed, "a line that is cut off, or no XML");
	}
}

static int run(struct feed *feed, const struct options *options) {
	struct gazepoint gazepoint = {
		feed, endpoint_from(options, 4242, "Gazepoint Control"), .parser = XML_ParserCreate(NULL)};
	const struct endpoint *endpoint = &gazepoint.endpoint;
	for (int fd; (fd = network_connect(feed, endpoint)) >= 0;) {
		gazepoint.receiving = false;
		bool ended = write(fd, requests, strlen(requests)) < 0 ||
			lines_read(feed, fd, endpoint->silence_ms, handle_line, &gazepoint);
		close(fd);
		feed_status(feed, "waiting for %s at %s:%d: %s", endpoint->peer, endpoint->host,
			endpoint->port, ended ? "it closed the connection" : "it sends nothing");
		feed_wait(feed, -1, 0, RETRY_MS);
	}
	XML_ParserFree(gazepoint.parser);
	return EXIT_SUCCESS;
}

const struct source gazepoint_source = {
	.name = "gazepoint",
	.summary = "a Gazepoint eye tracker, by the Open Gaze API",
	.options =
		(const struct option_spec[]){
			{"host", "HOST", "where Gazepoint Control runs (127.0.0.1)"},
			{"port", "N", "its TCP port (4242)"},
			{"timeout", "SECONDS", "the silence after which to connect again (3)"},
			{0},
		},
	.run = run,
};
