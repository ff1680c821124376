// A program may use libsoftgl beside libfovea, whose own copy of softgl must stay out of its way.
#include "support/expect.h"
#include <drm_fourcc.h>
#include <fovea.h>
#include <softgl/gl.h>
#include <wlr/render/wlr_renderer.h>
#include <wlr/render/wlr_texture.h>

int main(void) {
	uint32_t ours = 0, texel = 0xff123456, theirs = 0;
	struct sgl_gl *gl = sglCreateContext(NULL);
	sglSetTarget(&(struct sgl_image){&ours, 4, 1, 1, SGL_ARGB8888});

	// The renderer makes a context current, and draws with it.
	struct fovea_error error;
	struct wlr_renderer *renderer =
		fovea_renderer_create(&(struct fovea_options){.config_path = "/dev/null"}, &error);
	expect_that(renderer, "%s", error.message);
	struct wlr_texture *texture =
		wlr_texture_from_pixels(renderer, DRM_FORMAT_ARGB8888, 4, 1, 1, &texel);
	expect(wlr_texture_read_pixels(texture,
		&(struct wlr_texture_read_pixels_options){
			.data = &theirs, .format = DRM_FORMAT_ARGB8888, .stride = 4}));

	glClearColor(0, 1, 0, 1);
	glClear(GL_COLOR_BUFFER_BIT);
	glFinish();
	expect(ours == 0xff00ff00 && theirs == texel);
	wlr_renderer_destroy(renderer);
	sglDestroyContext(gl);
	return 0;
}
