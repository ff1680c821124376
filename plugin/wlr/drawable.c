#include "wlr/drawable.h"
#include "wlr/buffer.h"
#include "wlr/formats.h"
#include "wlr/transfer.h"
#include <stdlib.h>
#include <wlr/util/log.h>

// Kept with the buffer for its life.
struct drawable {
	struct wlr_addon addon;
	struct copy *copy;
	int users;
	struct transfer *transfer; // one that was late; may be NULL
	struct wl_list link; // struct renderer.drawables
};

static void drawable_destroy(struct wlr_addon *addon) {
	struct drawable *drawable = wl_container_of(addon, drawable, addon);
	wlr_addon_finish(addon);
	wl_list_remove(&drawable->link);
	wlr_buffer_drop(&drawable->copy->base);
	free(drawable);
}

static const struct wlr_addon_interface drawable_interface = {"fovea_drawable", drawable_destroy};

static struct drawable *find(struct renderer *renderer, struct wlr_buffer *buffer) {
	struct wlr_addon *addon = wlr_addon_find(&buffer->addons, renderer, &drawable_interface);
	struct drawable *drawable;
	return addon ? wl_container_of(addon, drawable, addon) : NULL;
}

static struct drawable *create(struct renderer *renderer, struct wlr_buffer *buffer) {
	struct wlr_dmabuf_attributes dmabuf;
	struct sgl_image shape = {.width = buffer->width, .height = buffer->height};
	if (!buffer_size_is_allowed(buffer) || !wlr_buffer_get_dmabuf(buffer, &dmabuf) ||
		!format_from_drm(dmabuf.format, &shape.format)) {
		return NULL;
	}
	struct drawable *drawable = calloc(1, sizeof(*drawable));
	struct copy *copy = drawable ? copy_create(renderer, &shape) : NULL;
	if (copy == NULL) {
		wlr_log(WLR_ERROR, "Out of memory for drawing to a dmabuf");
		free(drawable);
		return NULL;
	}
	drawable->copy = copy;
	wlr_addon_init(&drawable->addon, &buffer->addons, renderer, &drawable_interface);
	wl_list_insert(&renderer->drawables, &drawable->link);
	return drawable;
}

// This unlocks the buffer, and so may destroy the drawable.
static bool end_transfer(struct drawable *drawable) {
	struct transfer *transfer = drawable->transfer;
	drawable->transfer = NULL;
	return transfer_end(transfer);
}

static void end_late_transfers(struct renderer *renderer, bool even_if_undone) {
	struct drawable *drawable, *next;
	wl_list_for_each_safe(drawable, next, &renderer->drawables, link) {
		if (drawable->transfer && (even_if_undone || transfer_wait(drawable->transfer, 0))) {
			end_transfer(drawable);
		}
	}
}

bool drawable_open(struct renderer *renderer, struct wlr_buffer *buffer, struct sgl_image *image) {
	struct client_gpu *gpu = &renderer->client_gpu;
	end_late_transfers(renderer, false);
	bool idle = client_gpu_await_fences(gpu, buffer, true);
	if (!client_gpu_transfers(gpu, buffer)) {
		return buffer_open(buffer, true, image);
	}
	struct drawable *drawable = find(renderer, buffer);
	drawable = drawable ? drawable : create(renderer, buffer);
	if (drawable == NULL) {
		return false;
	}
	if (drawable->transfer || !idle) {
		wlr_log(WLR_ERROR, "A dmabuf cannot be drawn to while the GPU still uses it");
		return false;
	}
	drawable->users++;
	*image = drawable->copy->image;
	return true;
}

bool drawable_close(struct renderer *renderer, struct wlr_buffer *buffer) {
	struct client_gpu *gpu = &renderer->client_gpu;
	struct drawable *drawable = find(renderer, buffer);
	if (drawable == NULL) {
		buffer_close(buffer);
		return true;
	}
	if (--drawable->users > 0) {
		return true;
	}
	drawable->transfer = transfer_write(gpu->transfers, drawable->copy, buffer);
	if (drawable->transfer == NULL) {
		return false;
	}
	bool done = transfer_wait(drawable->transfer, client_gpu_begin_wait(gpu, true));
	client_gpu_end_wait(gpu);
	// A late picture is better than a failure, at which most recorders stop.
	return !done || end_transfer(drawable);
}

void drawables_finish(struct renderer *renderer) {
	end_late_transfers(renderer, true);
	struct drawable *drawable, *next;
	wl_list_for_each_safe(drawable, next, &renderer->drawables, link) {
		drawable_destroy(&drawable->addon);
	}
}
