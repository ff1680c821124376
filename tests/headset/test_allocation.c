// Whichever allocation is refused, the headset says so or tries again, and shows the same picture.
#include "headset/fixture.h"
#include "softgl/failing.h"
#include "support/expect.h"
#include <string.h>
#include <sys/mman.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
WRAP(char *, strdup, (const char *text), (text), NULL)
WRAP(void *, mmap64, (void *at, size_t size, int access, int flags, int fd, off_t offset),
	(at, size, access, flags, fd, offset), MAP_FAILED)
// NOLINTEND(bugprone-reserved-identifier)

// Runs it to its first frame. Returns whether the failure came early enough to matter.
static bool start_with_failure(struct fixture *fixture, long number) {
	fixture_init(fixture,
		(const char *[]){"render.threads=2", "balance.gpus=off", "foveation.mode=on",
			"foveation.settle-ms=3600000", NULL},
		360, 200);
	allocations = 0;
	failing = number;
	struct fovea_error error;
	if (!fixture_start_headset(fixture, &error)) {
		expect(allocations > number);
		expect_that(
			fixture->headset || strstr(error.message, "out of memory"), "%s", error.message);
		expect(fixture_start_headset(fixture, &error));
	}

	// The screen's own frame is left out of the count.
	long counted = allocations;
	failing = -1;
	fixture_draw_screen(fixture);
	allocations = counted;
	failing = number;

	fixture_await(fixture, &fixture->frames);
	failing = -1;
	return allocations > number;
}

int main(void) {
	struct fixture fixture;
	expect(!start_with_failure(&fixture, INT32_MAX));
	struct test_image expected = fixture_picture(&fixture);
	fixture_finish(&fixture);

	long number = 0;
	for (bool failed = true; failed; number += failed) {
		failed = start_with_failure(&fixture, number);
		fixture_expect_picture(&fixture, &expected.image);
		fixture_finish(&fixture);
	}
	printf("survived a failure at each of %ld allocations\n", number);
	expect(number > 40);
	image_destroy(&expected);
}
