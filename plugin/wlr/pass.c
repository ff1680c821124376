#include "wlr/pass.h"
#include "shaders/quad.h"
#include "softgl/array.h"
#include "wlr/formats.h"
#include "wlr/frame.h"
#include "wlr/texture.h"
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wlr/types/wlr_buffer.h>
#include <wlr/util/log.h>

struct command {
	struct quad quad;
	struct wlr_buffer *buffer; // locked; NULL for a plain colour
	size_t first_clip, clip_count; // in struct pass.clips
	// While the pass is drawn.
	struct sgl_image image;
	bool opened; // by this command, not by an earlier one
};

struct timer {
	struct wlr_render_timer base;
	int64_t duration; // -1 until a pass has been submitted
};

struct pass {
	struct wlr_render_pass base;
	struct renderer *renderer;
	struct wlr_buffer *target;
	struct timer *timer; // may be NULL
	struct output_frame *frame; // NULL unless the pass draws an output's scene
	int64_t began;
	bool out_of_memory;
	struct sgl_array commands; // struct command
	struct sgl_array clips; // struct sgl_box
};

static struct pass *pass_from(struct wlr_render_pass *base) {
	struct pass *pass = wl_container_of(base, pass, base);
	return pass;
}

// pixman cuts a region into bands at every corner. Joining each box to its like in the band above
// undoes that, and leaves the upper one empty.
static void copy_joined(struct sgl_box *to, const pixman_box32_t *boxes, int count) {
	for (int i = 0, band = 0, above = 0; i < count; i++) {
		to[i] = (struct sgl_box){boxes[i].x1, boxes[i].y1, boxes[i].x2, boxes[i].y2};
		if (boxes[i].y1 != boxes[band].y1) {
			above = band;
			band = i;
		}
		while (above < band && boxes[above].x1 < boxes[i].x1) {
			above++;
		}
		if (above < band && boxes[above].x1 == boxes[i].x1 && boxes[above].x2 == boxes[i].x2 &&
			boxes[above].y2 == boxes[i].y1) {
			to[i].y1 = to[above].y1;
			to[above].y2 = to[above].y1;
		}
	}
}

static void record(struct pass *pass, const struct quad *quad, struct wlr_buffer *buffer,
	const pixman_region32_t *clip) {
	static const pixman_box32_t everywhere = {0, 0, SGL_MAX_SIZE, SGL_MAX_SIZE};
	int count = 1;
	const pixman_box32_t *boxes = clip ? pixman_region32_rectangles(clip, &count) : &everywhere;
	if (count == 0) {
		return;
	}
	struct command *command = sgl_array_reserve(&pass->commands, 1, sizeof(*command));
	struct sgl_box *clips = sgl_array_reserve(&pass->clips, count, sizeof(*clips));
	if (command == NULL || clips == NULL) {
		pass->out_of_memory = true;
		return;
	}
	copy_joined(clips, boxes, count);
	*command = (struct command){
		.quad = *quad,
		.buffer = buffer ? wlr_buffer_lock(buffer) : NULL,
		.first_clip = pass->clips.count,
		.clip_count = count,
	};
	pass->commands.count++;
	pass->clips.count += count;
}

static struct quad quad_at(struct wlr_box box, enum wlr_render_blend_mode mode) {
	return (struct quad){box.x, box.y, box.width, box.height,
		.blend = mode == WLR_RENDER_BLEND_MODE_NONE ? SGL_BLEND_NONE : SGL_BLEND_OVER};
}

static void add_texture(
	struct wlr_render_pass *base, const struct wlr_render_texture_options *options) {
	struct pass *pass = pass_from(base);
	struct wlr_box box;
	struct wlr_fbox source;
	wlr_render_texture_options_get_dst_box(options, &box);
	wlr_render_texture_options_get_src_box(options, &source);
	struct quad quad = quad_at(box, options->blend_mode);
	quad.color[0] = wlr_render_texture_options_get_alpha(options);
	quad.full_rate = pass->frame && output_frame_is_cursor(pass->frame, options->texture);
	quad.u = source.x;
	quad.v = source.y;
	quad.u_length = source.width;
	quad.v_length = source.height;
	quad.transform = options->transform;
	quad.filter = options->filter_mode == WLR_SCALE_FILTER_NEAREST ? SGL_NEAREST : SGL_LINEAR;
	record(pass, &quad, texture_from(options->texture)->buffer, options->clip);
}

static void add_rect(struct wlr_render_pass *base, const struct wlr_render_rect_options *options) {
	struct pass *pass = pass_from(base);
	struct wlr_box box;
	wlr_render_rect_options_get_box(options, pass->target, &box);
	struct quad quad = quad_at(box, options->blend_mode);
	const struct wlr_render_color *color = &options->color;
	memcpy(quad.color, (float[]){color->r, color->g, color->b, color->a}, sizeof(quad.color));
	record(pass, &quad, NULL, options->clip);
}

// wlroots lets a buffer be open only once.
static bool open_texture(
	struct pass *pass, struct command *command, const struct sgl_image *target) {
	if (!command->buffer->accessing_data_ptr) {
		command->opened =
			buffer_open(command->buffer, WLR_BUFFER_DATA_PTR_ACCESS_READ, &command->image);
		return command->opened;
	}
	for (const struct command *earlier = command; earlier != pass->commands.data;) {
		if ((--earlier)->buffer == command->buffer) {
			command->image = earlier->image;
			return command->image.data != NULL;
		}
	}
	if (command->buffer == pass->target) {
		command->image = *target;
	}
	return command->image.data != NULL;
}

static bool draw(struct pass *pass, const struct sgl_image *target) {
	struct sgl_context *gl = pass->renderer->gl;
	struct command *commands = pass->commands.data;
	sgl_bind_target(gl, target);
	for (size_t i = 0; i < pass->commands.count; i++) {
		struct command *command = &commands[i];
		// One unreadable buffer must not stop the whole output.
		if (command->buffer == NULL || open_texture(pass, command, target)) {
			sgl_scissor(
				gl, (struct sgl_box *)pass->clips.data + command->first_clip, command->clip_count);
			quad_draw(gl, &pass->renderer->shaders, &command->quad,
				command->buffer ? &command->image : NULL, target);
		}
	}
	return pass->frame ? output_frame_draw(pass->frame, pass->began) : sgl_finish(gl);
}

static void release(struct pass *pass) {
	// In reverse, because wlroots searches its list of open buffers from the newest.
	struct command *commands = pass->commands.data;
	for (size_t i = pass->commands.count; i-- > 0;) {
		if (commands[i].opened) {
			wlr_buffer_end_data_ptr_access(commands[i].buffer);
		}
		wlr_buffer_unlock(commands[i].buffer);
	}
}

static bool submit(struct wlr_render_pass *base) {
	struct pass *pass = pass_from(base);
	struct sgl_image target;
	bool opened = !pass->out_of_memory &&
		buffer_open(pass->target,
			WLR_BUFFER_DATA_PTR_ACCESS_READ | WLR_BUFFER_DATA_PTR_ACCESS_WRITE, &target);
	bool drawn = opened && draw(pass, &target);
	release(pass);
	if (opened) {
		wlr_buffer_end_data_ptr_access(pass->target);
	}
	wlr_buffer_unlock(pass->target);
	if (!drawn && (opened || pass->out_of_memory)) {
		wlr_log(WLR_ERROR, "Out of memory while drawing a frame");
	}
	if (pass->timer) {
		pass->timer->duration = now_ns() - pass->began;
	}
	pass_free(pass->renderer->spare_pass);
	pass->renderer->spare_pass = pass;
	return drawn;
}

struct wlr_render_pass *pass_begin(struct wlr_renderer *base, struct wlr_buffer *target,
	const struct wlr_buffer_pass_options *options) {
	static const struct wlr_render_pass_impl pass_impl = {
		.submit = submit, .add_texture = add_texture, .add_rect = add_rect};
	struct renderer *renderer = renderer_from(base);
	struct pass *pass = renderer->spare_pass ? renderer->spare_pass : calloc(1, sizeof(*pass));
	if (pass == NULL) {
		return NULL;
	}
	*pass = (struct pass){
		.renderer = renderer,
		.target = wlr_buffer_lock(target),
		.timer = options->timer ? wl_container_of(options->timer, pass->timer, base) : NULL,
		.frame = output_frame_claim(renderer),
		.commands = {pass->commands.data, 0, pass->commands.capacity},
		.clips = {pass->clips.data, 0, pass->clips.capacity},
	};
	if (pass->timer || pass->frame) {
		pass->began = now_ns();
	}
	wlr_render_pass_init(&pass->base, &pass_impl);
	renderer->spare_pass = NULL;
	return &pass->base;
}

void pass_free(struct pass *pass) {
	if (pass) {
		sgl_array_finish(&pass->commands);
		sgl_array_finish(&pass->clips);
		free(pass);
	}
}

static int timer_get_duration(struct wlr_render_timer *base) {
	struct timer *timer = wl_container_of(base, timer, base);
	return timer->duration < INT_MAX ? (int)timer->duration : INT_MAX;
}

static void timer_destroy(struct wlr_render_timer *base) {
	struct timer *timer = wl_container_of(base, timer, base);
	free(timer);
}

struct wlr_render_timer *pass_timer_create(struct wlr_renderer *base) {
	static const struct wlr_render_timer_impl timer_impl = {timer_get_duration, timer_destroy};
	struct timer *timer = malloc(sizeof(*timer));
	if (timer == NULL) {
		return NULL;
	}
	*timer = (struct timer){.base.impl = &timer_impl, .duration = -1};
	return &timer->base;
}
