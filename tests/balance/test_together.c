// usage: test_together COUNT
// Frames that are under way at once share the workers and their memory, and must not disturb each
// other.
#include "balance/balancer.h"
#include "pixels/pass.h"
#include "support/expect.h"
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
	STREAMS = 4,
	// Every such seed makes a pass that is large enough to share.
	LARGE_SEEDS = 64,
};

struct flight {
	struct stream *stream;
	struct test_pass pass;
	struct test_image target, expected;
};

static void prepare(struct flight *flight, struct sgl_gl *alone, uint64_t seed) {
	flight->target = pass_make_random(&flight->pass, seed * LARGE_SEEDS);
	flight->expected = image_clone(&flight->target);
	pass_record(&flight->pass, alone, &flight->expected.image);
	expect(quad_finish());
	pass_record(&flight->pass, stream_gl(flight->stream), &flight->target.image);
}

static void check(struct flight *flight) {
	expect(stream_finish(flight->stream));
	const struct sgl_image *expected = &flight->expected.image;
	expect(memcmp(expected->data, flight->target.image.data, image_size(expected)) == 0);
	image_destroy(&flight->target);
	image_destroy(&flight->expected);
	pass_finish(&flight->pass);
}

int main(int argc, char **argv) {
	expect(argc == 2);
	struct balancer *balancer =
		balancer_create(&(struct balancer_options){sgl_level_best(), 3, .gpus = GPUS_OFF});
	struct sgl_gl *alone = quad_context_create(sgl_level_best(), NULL);
	int wake_fd = eventfd(0, 0);
	static struct flight flights[STREAMS];
	for (int i = 0; i < STREAMS; i++) {
		flights[i].stream = stream_create(balancer, "output");
	}
	for (long round = strtol(argv[1], NULL, 10); round > 0; round--) {
		for (int i = 0; i < STREAMS; i++) {
			prepare(&flights[i], alone, round * STREAMS + i);
		}
		// Each is more urgent than the one before, and the last takes the caller's thread.
		for (int i = 0; i < STREAMS; i++) {
			stream_start(flights[i].stream,
				&(struct stream_frame){.period = (STREAMS - i) * 4000000,
					.background = i < STREAMS - 1,
					.wake_fd = wake_fd});
		}
		check(&flights[STREAMS - 1]);
		check(&flights[0]);
		for (int i = 1; i < STREAMS - 1; i++) {
			for (eventfd_t count; !stream_is_drawn(flights[i].stream);) {
				eventfd_read(wake_fd, &count);
			}
			check(&flights[i]);
		}
	}
	for (int i = 0; i < STREAMS; i++) {
		stream_destroy(flights[i].stream);
	}
	quad_context_destroy(alone);
	balancer_destroy(balancer);
	return close(wake_fd);
}
