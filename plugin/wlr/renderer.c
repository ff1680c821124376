#include "wlr/renderer.h"
#include "foveation/views.h"
#include "settings/error.h"
#include "wlr/formats.h"
#include "wlr/output.h"
#include "wlr/pass.h"
#include "wlr/texture.h"
#include <assert.h>
#include <stdlib.h>
#include <time.h>
#include <wlr/types/wlr_buffer.h>
#include <wlr/util/log.h>

static const struct wlr_renderer_impl renderer_impl;

int64_t now_ns(void) {
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 * NS_PER_MS + now.tv_nsec;
}

struct renderer *renderer_try_from(struct wlr_renderer *base) {
	struct renderer *renderer;
	return base && base->impl == &renderer_impl ? wl_container_of(base, renderer, base) : NULL;
}

struct renderer *renderer_from(struct wlr_renderer *base) {
	struct renderer *renderer = renderer_try_from(base);
	assert(renderer);
	return renderer;
}

static const struct wlr_drm_format_set *get_texture_formats(
	struct wlr_renderer *base, uint32_t buffer_caps) {
	return buffer_caps & WLR_BUFFER_CAP_DATA_PTR ? &renderer_from(base)->formats : NULL;
}

static const struct wlr_drm_format_set *get_render_formats(struct wlr_renderer *base) {
	return &renderer_from(base)->formats;
}

static void destroy(struct wlr_renderer *base) {
	struct renderer *renderer = renderer_from(base);
	globals_finish(&renderer->globals);
	outputs_finish(renderer);
	gaze_finish(&renderer->gaze);
	textures_finish(renderer);
	pass_free(renderer->spare_pass);
	views_destroy(renderer->views);
	sgl_destroy(renderer->gl);
	wlr_drm_format_set_finish(&renderer->formats);
	config_finish(&renderer->config);
	free(renderer);
}

static const struct wlr_renderer_impl renderer_impl = {
	.get_texture_formats = get_texture_formats,
	.get_render_formats = get_render_formats,
	.destroy = destroy,
	.texture_from_buffer = texture_from_buffer,
	.begin_buffer_pass = pass_begin,
	.render_timer_create = pass_timer_create,
};

static bool choose_level(enum sgl_level *level, struct fovea_error *error) {
	const char *forced = getenv("FOVEA_SIMD");
	*level = sgl_level_best();
	if (forced == NULL || *forced == '\0' ||
		(sgl_level_parse(forced, level) && sgl_level_supported(*level))) {
		return true;
	}
	fail(error, "FOVEA_SIMD cannot be '%.100s'; this CPU runs:", forced);
	for (int i = 0; i <= (int)sgl_level_best(); i++) {
		explain(error, " %s", sgl_level_name(i));
	}
	return false;
}

static bool start(
	struct renderer *renderer, const struct fovea_options *options, struct fovea_error *error) {
	struct fovea_error warning;
	if (!choose_level(&renderer->level, error) ||
		!config_init(&renderer->config, options, &warning, error)) {
		return false;
	}
	if (*warning.message) {
		wlr_log(WLR_ERROR, "%s. Starting without that file.", warning.message);
	}
	renderer->shaders = shaders_for_level(renderer->level);
	renderer->gl = sgl_create(renderer->level, renderer->config.settings.fixed.threads);
	renderer->views = renderer->gl ? views_create(renderer->gl, renderer->shaders.merge) : NULL;
	if (renderer->views == NULL || !formats_list(&renderer->formats)) {
		return fail(error, "out of memory");
	}
	wlr_log(WLR_INFO, "fovea renders on %d threads with %s", sgl_thread_count(renderer->gl),
		sgl_level_name(renderer->level));
	return true;
}

struct wlr_renderer *fovea_renderer_create(
	const struct fovea_options *options, struct fovea_error *error) {
	struct renderer *renderer = calloc(1, sizeof(*renderer));
	if (renderer == NULL) {
		fail(error, "out of memory");
		return NULL;
	}
	wlr_renderer_init(&renderer->base, &renderer_impl, WLR_BUFFER_CAP_DATA_PTR);
	wl_list_init(&renderer->textures);
	outputs_init(renderer);
	gaze_init(&renderer->gaze);
	globals_init(&renderer->globals);
	if (!start(renderer, options ? options : &(struct fovea_options){0}, error)) {
		destroy(&renderer->base);
		return NULL;
	}
	return &renderer->base;
}

bool fovea_reload(struct wlr_renderer *renderer, struct fovea_error *error) {
	return config_reload(&renderer_from(renderer)->config, error);
}
