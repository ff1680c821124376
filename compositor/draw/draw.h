// What the desktop draws itself: backdrops, notices and the text in them.
#ifndef COMPOSITOR_DRAW_DRAW_H
#define COMPOSITOR_DRAW_DRAW_H

#include <pango/pangocairo.h>
#include <wlr/types/wlr_scene.h>

struct output;
struct server;

// canvas.c

struct painter {
	PangoFontMap *fonts;
	PangoContext *context;
};

void painter_init(struct painter *painter);
void painter_finish(struct painter *painter);
// Lays out any bytes as plain text, never as markup. Free it with g_object_unref().
PangoLayout *painter_layout(struct server *server, const char *text);

// Starts a picture whose coordinates are the layout's, with `scale` pixels to each.
cairo_t *canvas_begin(int width, int height, double scale);
// Ends the picture and puts it in the node, at the size that it was begun with.
void canvas_show(cairo_t *cairo, struct wlr_scene_buffer *node, int width, int height);
void canvas_set_color(cairo_t *cairo, const float color[4], double alpha);
// A node for pictures that the pointer passes through.
struct wlr_scene_buffer *canvas_node_create(struct wlr_scene_tree *parent);

// card.c

struct card_row {
	const char *label; // may be NULL; stands before the text, in the accent colour
	const char *text;
	bool selected;
};

// Draws rows on a rounded card in the middle of the output. One row wraps; several are cut short.
void card_show(struct output *output, struct wlr_scene_buffer *node, const struct card_row *rows,
	size_t count);

// backdrop.c

// What an output shows where no client covers it.
struct backdrop {
	struct wlr_scene_rect *color;
	struct wlr_scene_buffer *hints, *lock_warning;
};

void backdrop_init(struct backdrop *backdrop, struct server *server);
void backdrop_finish(struct backdrop *backdrop);
void backdrops_update(struct server *server);

// notice.c

enum {
	NOTICE_BRIEF_MS = 700,
	NOTICE_ERROR_MS = 8000
};

struct notice {
	struct wlr_scene_buffer *node;
	struct wl_event_source *timer;
};

void notice_init(struct server *server);
void notice_finish(struct notice *notice);
// Shows a line of text for a while, in place of the last.
void notice_show(struct server *server, const char *text, int duration_ms);

#endif
