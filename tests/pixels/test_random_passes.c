// usage: test_random_passes COUNT [FIRST-SEED]
// Every SIMD level that the CPU has draws the same random passes, and must match the reference.
#include "pixels/pass.h"
#include "support/expect.h"

int main(int argc, char **argv) {
	expect(argc > 1);
	long count = strtol(argv[1], NULL, 10), first = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
	int levels = (int)sgl_level_best() + 1;
	struct driver *drivers[SGL_LEVEL_COUNT] = {0};
	for (int level = 0; level < levels; level++) {
		drivers[level] = driver_create(level, 3);
	}
	for (long seed = first; seed < first + count; seed++) {
		struct test_pass pass;
		struct test_image before = pass_make_random(&pass, seed);
		struct reference *reference = reference_create(&pass, &before.image);
		for (int level = 0; level < levels; level++) {
			char what[64];
			snprintf(what, sizeof(what), "seed %ld on %s", seed, sgl_level_name(level));
			struct test_image after = image_clone(&before);
			driver_draw(drivers[level], &pass, &after.image);
			reference_check(reference, &after.image, what);
			image_destroy(&after);
		}
		reference_destroy(reference);
		image_destroy(&before);
		pass_finish(&pass);
	}
	for (int level = 0; level < levels; level++) {
		printf("%ld passes match on %s\n", count, sgl_level_name(level));
		driver_destroy(drivers[level]);
	}
	return 0;
}
