// A program of another project's, built from libsoftgl's public headers alone.
#include <softgl/fragment.h>
#include <softgl/gl.h>
#include <stdlib.h>

int main(void) {
	uint32_t pixel = 0;
	struct sgl_gl *gl = sglCreateContext(NULL);
	if (gl == NULL) {
		return EXIT_FAILURE;
	}
	sglSetTarget(&(struct sgl_image){&pixel, sizeof(pixel), 1, 1, SGL_ARGB8888});
	glClearColor(0, 1, 0, 1);
	glClear(GL_COLOR_BUFFER_BIT);
	glFinish();
	sglDestroyContext(gl);
	return pixel == 0xff00ff00 ? EXIT_SUCCESS : EXIT_FAILURE;
}
