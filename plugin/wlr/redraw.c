// Has parts of an output drawn again.
#include "foveation/region_box.h"
#include "wlr/output.h"
#include <wlr/util/region.h>

// Damage that is added before the frame's commit would count as drawn.
enum {
	DELAY_MS = 1
};

static int handle_timer(void *data) {
	struct output *output = data;
	const struct wlr_output *wlr = output->wlr;
	pixman_region32_t damage;
	region_init_box(&damage, output->redraw_box);
	output->redraw_box = (struct sgl_box){0};
	wlr_region_transform(&damage, &damage, wlr->transform, wlr->width, wlr->height);
	output_add_damage(output, &damage);
	pixman_region32_fini(&damage);
	return 0;
}

void output_redraw_soon(struct output *output, struct sgl_box box) {
	if (output->redraw_timer == NULL) {
		output->redraw_timer =
			wl_event_loop_add_timer(output->wlr->event_loop, handle_timer, output);
	}
	if (output->redraw_timer) {
		output->redraw_box =
			sgl_box_empty(output->redraw_box) ? box : sgl_box_enclose(output->redraw_box, box);
		wl_event_source_timer_update(output->redraw_timer, DELAY_MS);
	}
}
