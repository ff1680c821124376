// A texture is a client's buffer, locked and read in place.
#ifndef FOVEA_WLR_TEXTURE_H
#define FOVEA_WLR_TEXTURE_H

#include "wlr/renderer.h"

struct texture {
	struct wlr_texture base;
	struct wlr_buffer *buffer;
	enum sgl_format format;
	struct gpu_source source;
	struct wl_list link; // struct renderer.textures
};

struct wlr_texture *texture_from_buffer(struct wlr_renderer *base, struct wlr_buffer *buffer);
struct texture *texture_from(struct wlr_texture *base);
void textures_finish(struct renderer *renderer);

#endif
