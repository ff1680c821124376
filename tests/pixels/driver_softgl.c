// For machines that have no wlroots, as under qemu-user.
#include "pixels/pass.h"
#include "support/expect.h"

struct driver {
	struct sgl_context *gl;
	enum sgl_level level;
};

struct driver *driver_create(enum sgl_level level, int threads) {
	struct driver *driver = malloc(sizeof(*driver));
	expect(driver);
	*driver = (struct driver){sgl_create(level, threads), level};
	expect(driver->gl);
	return driver;
}

void driver_destroy(struct driver *driver) {
	sgl_destroy(driver->gl);
	free(driver);
}

void driver_draw(
	struct driver *driver, const struct test_pass *pass, const struct sgl_image *target) {
	pass_record(pass, driver->gl, driver->level, target);
	expect(sgl_finish(driver->gl));
}
