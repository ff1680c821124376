// Copies parts of a frame, on the CPUs.
#include "foveation/region_box.h"
#include "wlr/capture.h"
#include "wlr/formats.h"

enum {
	MAX_BOXES = 64
};

bool frame_copy(struct wlr_renderer *renderer, struct wlr_buffer *source,
	const pixman_region32_t *region, const struct sgl_image *target, int x, int y) {
	struct wlr_texture *texture = wlr_texture_from_buffer(renderer, source);
	bool copied = texture != NULL;
	int count;
	const pixman_box32_t *boxes = region_few_boxes(region, MAX_BOXES, &count);
	for (const pixman_box32_t *box = boxes; copied && box < boxes + count; box++) {
		copied = wlr_texture_read_pixels(texture,
			&(struct wlr_texture_read_pixels_options){
				.data = target->data,
				.format = format_to_drm(target->format),
				.stride = (uint32_t)target->stride,
				.dst_x = box->x1 - x,
				.dst_y = box->y1 - y,
				.src_box = {box->x1, box->y1, box->x2 - box->x1, box->y2 - box->y1},
			});
	}
	wlr_texture_destroy(texture);
	return copied;
}
