// Text files of numbers: gaze recordings, calibrations, and the example viewer's OBJ models.
#include "correction.h"
#include "lone_feed.h"
#include "model.h"
#include "sources/recording.h"
#include "target.h"

static bool read_recording(const char *text, size_t length, const struct options *options) {
	struct feed feed = {0};
	g_autofree char *error = NULL;
	g_autoptr(GArray) samples = recording_parse("file", text, length, options, &feed, &error);
	if (samples == NULL) {
		expect(g_str_has_prefix(error, "file"));
		return false;
	}
	const struct sample *all = (const struct sample *)samples->data;
	expect(samples->len > 0 && all[0].time == 0);
	for (guint i = 0; i < samples->len; i++) {
		expect(i == 0 || all[i].time >= all[i - 1].time);
		feed_sample(&feed, all[i]);
	}
	return true;
}

static bool read_calibration(const char *text) {
	struct correction correction;
	if (correction_parse(&correction, text)) {
		return false;
	}
	struct sample sample = {correction.kind, .x = 100, .y = -100};
	correction_apply(&correction, &sample);
	expect(sample_fault(&sample) == NULL);
	return true;
}

static bool read_model(const uint8_t *bytes, size_t size) {
	FILE *file = fmemopen((void *)bytes, size, "r");
	expect(file);
	struct model model;
	bool taken = model_read(&model, file, &(int){0}) == NULL;
	for (size_t i = 0; taken && i < model.index_count; i++) {
		expect(model.indices[i] < model.vertex_count);
		expect(glm_vec3_norm(model.vertices[model.indices[i]].position) < 1.01F);
	}
	model_free(&model);
	fclose(file);
	return taken;
}

#define OPTION(word) \
	&(const struct option_spec) { \
		.name = (word) \
	}

static const struct options plain;
static const struct options two_eyes = {
	.specs = {OPTION("x"), OPTION("y"), OPTION("confidence"), OPTION("size"), OPTION("flip-y"),
		OPTION("decimal-comma")},
	.values = {"lx,rx", "ly,ry", "ok", "800x600", "", ""},
};

bool fuzz_one(const uint8_t *bytes, size_t size) {
	// text_file_open() refuses zero bytes, and gives no terminator.
	const char *start = (const char *)bytes;
	size_t length = strnlen(start, size);
	g_autofree char *text = g_strndup(start, length);
	return read_recording(start, length, &plain) || read_recording(start, length, &two_eyes) ||
		read_calibration(text) || read_model(bytes, size);
}
