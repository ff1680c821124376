#include "wlr/redraw.h"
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
	region_init_box(&damage, output->redraw.box);
	output->redraw.box = (struct sgl_box){0};
	wlr_region_transform(&damage, &damage, wlr->transform, wlr->width, wlr->height);
	output_add_damage(output, &damage);
	pixman_region32_fini(&damage);
	return 0;
}

void redraw_soon(struct output *output, struct sgl_box box) {
	struct redraw *redraw = &output->redraw;
	if (redraw->timer == NULL) {
		redraw->timer = wl_event_loop_add_timer(output->wlr->event_loop, handle_timer, output);
	}
	if (redraw->timer) {
		redraw->box = sgl_box_empty(redraw->box) ? box : sgl_box_enclose(redraw->box, box);
		wl_event_source_timer_update(redraw->timer, DELAY_MS);
	}
}

void redraw_finish(struct redraw *redraw) {
	if (redraw->timer) {
		wl_event_source_remove(redraw->timer);
	}
}
