// For machines that have no wlroots, as under qemu-user.
#include "pixels/pass.h"
#include "softgl/run/pool.h"
#include "support/expect.h"

struct driver {
	struct sgl_pool *pool;
	struct sgl_gl *gl;
};

struct driver *driver_create(enum sgl_level level, int threads) {
	struct driver *driver = malloc(sizeof(*driver));
	expect(driver);
	driver->pool = sgl_pool_create(threads, false);
	driver->gl = quad_context_create(level, driver->pool);
	expect(driver->pool && driver->gl);
	return driver;
}

void driver_destroy(struct driver *driver) {
	sglDestroyContext(driver->gl);
	sgl_pool_destroy(driver->pool);
	free(driver);
}

void driver_draw(
	struct driver *driver, const struct test_pass *pass, const struct sgl_image *target) {
	pass_record(pass, driver->gl, target);
	expect(quad_finish());
}
