#include "source.h"
#include <stddef.h>

// A source that is built overrides the weak definition that stands for it.
#define OPTIONAL_SOURCE(word, libraries) \
	__attribute__((weak)) const struct source word##_source = { \
		.name = #word, .summary = "not in this build: it needs " libraries}

OPTIONAL_SOURCE(gazepoint, "expat");
OPTIONAL_SOURCE(openxr, "the OpenXR loader");
OPTIONAL_SOURCE(osc, "liblo");
OPTIONAL_SOURCE(pupil, "ZeroMQ and msgpack");
OPTIONAL_SOURCE(webcam, "libv4l2");
extern const struct source opentrack_source, replay_source, stdin_source;

const struct source *const sources[] = {&gazepoint_source, &pupil_source, &osc_source,
	&opentrack_source, &openxr_source, &webcam_source, &stdin_source, &replay_source, NULL};
