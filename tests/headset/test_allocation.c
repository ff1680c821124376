// Whichever allocation is refused, the headset says so or tries again, and shows the same picture.
#include "headset/worn.h"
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
static bool wear_with_failure(struct worn *worn, long number) {
	worn_init(worn,
		(const char *[]){"render.threads=2", "balance.gpus=off", "foveation.mode=on",
			"foveation.settle-ms=3600000", NULL},
		360, 200);
	allocations = 0;
	failing = number;
	struct fovea_error error;
	if (!worn_put_on(worn, &error)) {
		expect(allocations > number);
		expect_that(worn->headset || strstr(error.message, "out of memory"), "%s", error.message);
		expect(worn_put_on(worn, &error));
	}

	// The screen's own frame is left out of the count.
	long counted = allocations;
	failing = -1;
	worn_draw_screen(worn);
	allocations = counted;
	failing = number;

	worn_await(worn, &worn->frames);
	failing = -1;
	return allocations > number;
}

int main(void) {
	struct worn worn;
	expect(!wear_with_failure(&worn, INT32_MAX));
	struct test_image expected = worn_picture(&worn);
	worn_finish(&worn);

	long number = 0;
	for (bool failed = true; failed; number += failed) {
		failed = wear_with_failure(&worn, number);
		worn_expect_picture(&worn, &expected.image);
		worn_finish(&worn);
	}
	printf("survived a failure at each of %ld allocations\n", number);
	expect(number > 40);
	image_destroy(&expected);
}
