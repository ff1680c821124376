// Finds where a row of an image is opaque.
#include "softgl/kernel.h"

// A window's shadow is no wider. Looking further would only make translucent rows dear.
enum {
	MAX_MARGIN = 160
};

struct sgl_box sgl_opaque_run(
	enum sgl_level level, const struct sgl_image *image, int x1, int x2, int y) {
	if (image->format != SGL_ARGB8888 && image->format != SGL_ABGR8888) {
		return (struct sgl_box){0};
	}
	const uint8_t *alpha = sgl_image_at(image, 0, y) + SGL_ALPHA;
	struct sgl_box run = {x1, y, x2, y + 1};
	while (run.x1 < sgl_min(x2, x1 + MAX_MARGIN) && alpha[run.x1 * 4] != 0xff) {
		run.x1++;
	}
	while (run.x2 > sgl_max(run.x1, x2 - MAX_MARGIN) && alpha[(run.x2 - 1) * 4] != 0xff) {
		run.x2--;
	}
	struct sgl_rows rows = {sgl_image_at(image, run.x1, y), image->stride, 0};
	bool opaque =
		!sgl_box_empty(run) && sgl_kernels_for(level)->all_opaque(rows, sgl_box_width(run), 1);
	return opaque ? run : (struct sgl_box){0};
}
