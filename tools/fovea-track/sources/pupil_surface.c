#include "pupil_surface.h"
#include <math.h>
#include <msgpack.h>

// Pupil Player's own cut-off.
static const double min_confidence = 0.6;

static msgpack_object member(msgpack_object map, const char *name) {
	for (uint32_t i = 0; map.type == MSGPACK_OBJECT_MAP && i < map.via.map.size; i++) {
		msgpack_object key = map.via.map.ptr[i].key;
		if (key.type == MSGPACK_OBJECT_STR && key.via.str.size == strlen(name) &&
			memcmp(key.via.str.ptr, name, key.via.str.size) == 0) {
			return map.via.map.ptr[i].val;
		}
	}
	return (msgpack_object){.type = MSGPACK_OBJECT_NIL};
}

static double number(msgpack_object object) {
	switch (object.type) {
	case MSGPACK_OBJECT_FLOAT32:
	case MSGPACK_OBJECT_FLOAT64:
		return object.via.f64;
	case MSGPACK_OBJECT_POSITIVE_INTEGER:
		return (double)object.via.u64;
	case MSGPACK_OBJECT_NEGATIVE_INTEGER:
		return (double)object.via.i64;
	default:
		return NAN;
	}
}

static void take_gaze(struct feed *feed, struct device_clock *clock, msgpack_object gaze) {
	msgpack_object position = member(gaze, "norm_pos");
	if (position.type != MSGPACK_OBJECT_ARRAY || position.via.array.size != 2) {
		feed_drop(feed, "a gaze without norm_pos");
		return;
	}
	double confidence = number(member(gaze, "confidence"));
	feed_sample(feed,
		(struct sample){
			SAMPLE_GAZE,
			device_clock_time(clock, number(member(gaze, "timestamp"))),
			number(position.via.array.ptr[0]),
			1 - number(position.via.array.ptr[1]),
			.confidence = confidence < min_confidence ? 0 : confidence,
		});
}

void pupil_take_surface(
	struct feed *feed, struct device_clock *clock, const char *bytes, size_t size) {
	msgpack_unpacked unpacked;
	msgpack_unpacked_init(&unpacked);
	bool whole = msgpack_unpack_next(&unpacked, bytes, size, NULL) == MSGPACK_UNPACK_SUCCESS;
	msgpack_object list = member(unpacked.data, "gaze_on_surfaces");
	if (!whole || list.type != MSGPACK_OBJECT_ARRAY) {
		feed_drop(feed, "a message that is cut off, or holds no gaze");
	} else {
		for (uint32_t i = 0; i < list.via.array.size; i++) {
			take_gaze(feed, clock, list.via.array.ptr[i]);
		}
	}
	msgpack_unpacked_destroy(&unpacked);
}
