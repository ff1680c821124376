#ifndef TESTS_PIXELS_DRIVER_WLROOTS_H
#define TESTS_PIXELS_DRIVER_WLROOTS_H

#include "pixels/pass.h"
#include <wlr/render/wlr_renderer.h>

struct driver {
	struct wlr_renderer *renderer;
};

// Like driver_draw(), with any renderer, and returning whether every call succeeded.
bool pass_submit(
	const struct test_pass *pass, struct wlr_renderer *renderer, const struct sgl_image *target);

#endif
