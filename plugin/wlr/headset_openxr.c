// The desktop's side of the link to an OpenXR runtime.
#include "headset/library.h"
#include "headset/openxr.h"
#include "settings/error.h"
#include "shaders/quad.h"
#include "wlr/headset.h"
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>
#include <wlr/util/log.h>
#include <wlr/util/transform.h>

struct openxr_viewer {
	struct viewer base;
	struct fovea_headset *headset;
	const struct xr_module *module;
	struct xr_link *link;
	struct wl_event_source *news;
	struct sgl_context *gl; // for turning screens upright
	struct hung_output *screens[MAX_SCREENS]; // as in the link's room

	// What the compositor has been told.
	bool present, syncing;
	struct fovea_error absence;
};

// Starts black, so that nothing shows of the screen that had this place before.
static void reset_screen(struct xr_screen *screen, struct hung_output *output) {
	free(screen->image.data);
	*screen = (struct xr_screen){0};
	if (output == NULL) {
		return;
	}
	int width, height;
	wlr_output_transformed_resolution(output->scene_output->output, &width, &height);
	void *pixels = calloc((size_t)width * height, 4);
	if (pixels == NULL) {
		wlr_log(WLR_ERROR, "Out of memory for %s", output->scene_output->output->name);
		return;
	}
	*screen = (struct xr_screen){{pixels, width * 4, width, height, SGL_XRGB8888}, 0, height};
	hung_output_damage_whole(output);
}

static void copy_damage(
	const struct openxr_viewer *viewer, struct xr_screen *screen, struct hung_output *output) {
	struct sgl_image source;
	if (!pixman_region32_not_empty(&output->damage) || screen->image.data == NULL ||
		!hung_output_open(output, &source)) {
		return;
	}
	enum wl_output_transform transform = output->scene_output->output->transform;
	const pixman_box32_t *extents = pixman_region32_extents(&output->damage);
	struct wlr_box box = {
		extents->x1, extents->y1, extents->x2 - extents->x1, extents->y2 - extents->y1};
	wlr_box_transform(&box, &box, transform, source.width, source.height);
	const struct sgl_box scissor =
		sgl_box_intersect((struct sgl_box){box.x, box.y, box.x + box.width, box.y + box.height},
			(struct sgl_box){0, 0, screen->image.width, screen->image.height});
	const struct quad quad = {.width = screen->image.width,
		.height = screen->image.height,
		.color = {1},
		.u_length = source.width,
		.v_length = source.height,
		.transform = wlr_output_transform_invert(transform),
		.filter = SGL_NEAREST};
	sgl_bind_target(viewer->gl, &screen->image);
	sgl_scissor(viewer->gl, &scissor, 1);
	quad_draw(viewer->gl, &viewer->headset->renderer->shaders, &quad, &source, &screen->image);
	bool drawn = sgl_finish(viewer->gl);
	hung_output_close(output);
	if (!drawn) {
		hung_output_damage_whole(output);
	}
	screen->first_new_row =
		screen->end_new_row > 0 ? sgl_min(screen->first_new_row, scissor.y1) : scissor.y1;
	screen->end_new_row = sgl_max(screen->end_new_row, scissor.y2);
}

static void share_changes(struct openxr_viewer *viewer) {
	struct fovea_headset *headset = viewer->headset;
	struct xr_link *link = viewer->link;
	struct room *room = &link->room;
	if (headset->room_changed) {
		headset_arrange(headset, room, viewer->screens);
		for (int i = 0; i < MAX_SCREENS; i++) {
			reset_screen(&link->screens[i], i < room->count ? viewer->screens[i] : NULL);
		}
	}
	for (int i = 0; i < room->count; i++) {
		copy_damage(viewer, &link->screens[i], viewer->screens[i]);
	}
	room->focus = headset_focus(headset, room, viewer->screens);
	link->recentre |= headset->recentre;
	link->syncs_asked += headset->wants_sync;
	viewer->syncing |= headset->wants_sync;
	headset->room_changed = headset->recentre = headset->wants_sync = false;
}

static void update(struct viewer *base) {
	struct openxr_viewer *viewer = wl_container_of(base, viewer, base);
	struct xr_link *link = viewer->link;
	pthread_mutex_lock(&link->mutex);
	share_changes(viewer);
	bool changed = link->present != viewer->present ||
		(!link->present && strcmp(link->absence.message, viewer->absence.message) != 0);
	bool synced = viewer->syncing && (!link->present || link->syncs_done == link->syncs_asked);
	viewer->present = link->present;
	viewer->absence = link->absence;
	viewer->syncing &= !synced;
	pthread_mutex_unlock(&link->mutex);

	const struct fovea_headset *headset = viewer->headset;
	if (changed) {
		headset->listener->runtime(headset->data, viewer->present ? NULL : &viewer->absence);
	}
	if (synced) {
		headset->listener->synced(headset->data);
	}
}

static int handle_news(int fd, uint32_t mask, void *data) {
	eventfd_t count;
	eventfd_read(fd, &count);
	headset_wake(data);
	return 0;
}

static void destroy(struct viewer *base) {
	struct openxr_viewer *viewer = wl_container_of(base, viewer, base);
	if (viewer->news) {
		wl_event_source_remove(viewer->news);
	}
	if (viewer->link) {
		viewer->module->destroy_link(viewer->link);
	}
	sgl_destroy(viewer->gl);
	free(viewer);
}

// It is never unloaded, since its thread may outlast the viewer.
static const struct xr_module *load_module(struct fovea_error *error) {
	const char *library;
	int length = library_directory(&library);
	char path[PATH_MAX];
	// The first is where it is built, and the second where it is installed.
	snprintf(path, sizeof(path), "%.*s/headset/openxr.so", length, library);
	if (access(path, F_OK) != 0) {
		snprintf(path, sizeof(path), "%.*s/" MODULE_DIRECTORY "/openxr.so", length, library);
	}
	void *handle = dlopen(path, RTLD_NOW);
	const struct xr_module *module = handle ? dlsym(handle, "xr_module") : NULL;
	if (module == NULL) {
		fail(error, "cannot load the OpenXR module: %s", dlerror());
	}
	return module;
}

struct viewer *openxr_viewer_create(struct fovea_headset *headset, struct fovea_error *error) {
	const struct xr_module *module = load_module(error);
	if (module == NULL) {
		return NULL;
	}
	struct openxr_viewer *viewer = malloc(sizeof(*viewer));
	if (viewer == NULL) {
		fail(error, "out of memory");
		return NULL;
	}
	*viewer = (struct openxr_viewer){{update, destroy}, headset, module, module->create_link(),
		.gl = sgl_create(headset->renderer->level, 1)};
	if (viewer->link) {
		viewer->news = wl_event_loop_add_fd(
			headset->loop, viewer->link->news, WL_EVENT_READABLE, handle_news, headset);
	}
	if (viewer->news == NULL || viewer->gl == NULL) {
		fail(error, "there is no memory or thread to spare for OpenXR");
		destroy(&viewer->base);
		return NULL;
	}
	return &viewer->base;
}
