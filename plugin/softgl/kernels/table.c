#include "softgl/kernels/kernels.h"

static void draw(const struct sgl_layer *layer, const struct sgl_block *block) {
	static sgl_kernel_function *const kernels[SGL_KERNEL_COUNT] = {
		[SGL_KERNEL_FILL] = draw_fill,
		[SGL_KERNEL_COPY] = draw_copy,
		[SGL_KERNEL_NEAREST] = draw_nearest,
		[SGL_KERNEL_BILINEAR] = draw_bilinear,
		[SGL_KERNEL_REDUCE] = draw_reduce,
		[SGL_KERNEL_DOUBLE] = draw_double,
	};
	if (layer->transposed) {
		draw_turned(layer, block, kernels[layer->kernel]);
	} else {
		kernels[layer->kernel](layer, block);
	}
}

static bool all_opaque(struct sgl_rows rows, int width, int height) {
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x += LANES) {
			int count = sgl_min(width - x, LANES);
			if (!v_all_opaque(v_load_part(rows.data + y * rows.stride + x * 4, count), count)) {
				return false;
			}
		}
	}
	return true;
}

const struct sgl_kernels SGL_AT_LEVEL(sgl_kernels) = {
	.draw = draw,
	.merge = merge_rows,
	.convert = convert_image,
	.fade = fade_inset,
	.all_opaque = all_opaque,
};
