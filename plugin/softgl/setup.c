// Turns a primitive into a layer, picking the span shader that suits it, and scissors it.
#include "softgl/setup.h"
#include "softgl/context.h"
#include "softgl/rect/cost.h"
#include <math.h>
#include <string.h>

// A varying across the target; `at` is that of the centre of pixel (0, 0).
struct plane {
	double at, dx, dy;
};

// Divides last, so that the step of an unscaled texture is exact.
static struct plane fit_varying(const struct sgl_corner c[3], int index) {
	double v0 = c[0].varyings[index], v1 = c[1].varyings[index], v2 = c[2].varyings[index];
	double area = (double)sgl_double_area(c) / SGL_SUBPIXELS;
	double dx = ((v1 - v0) * (c[2].y - c[0].y) - (v2 - v0) * (c[1].y - c[0].y)) / area;
	double dy = ((v2 - v0) * (c[1].x - c[0].x) - (v1 - v0) * (c[2].x - c[0].x)) / area;
	double rise = dx * (SGL_HALF_PIXEL - c[0].x) + dy * (SGL_HALF_PIXEL - c[0].y);
	return (struct plane){v0 + rise / SGL_SUBPIXELS, dx, dy};
}

// Fails for positions so far outside any texture that fixed point would overflow.
static bool fit_axis(struct sgl_axis *axis, double at, double step, int first, int end) {
	double start = at + step * first;
	if (!(fabs(step) <= SGL_MAX_SIZE / 4.0 && fabs(start) <= 2 * SGL_MAX_SIZE &&
			fabs(at + step * end) <= 2 * SGL_MAX_SIZE)) {
		return false;
	}
	axis->step = llrint(step * SGL_ONE);
	axis->origin = llrint(start * SGL_ONE) - first * axis->step;
	return true;
}

// Succeeds where the texture's axes run along the target's.
static bool fit_axes(struct sgl_layer *layer, const struct sgl_corner corners[3]) {
	struct plane u = fit_varying(corners, 0), v = fit_varying(corners, 1);
	struct sgl_box box = layer->bounds;
	if (u.dy == 0 && v.dx == 0) {
		return fit_axis(&layer->u, u.at, u.dx, box.x1, box.x2) &&
			fit_axis(&layer->v, v.at, v.dy, box.y1, box.y2);
	}
	layer->transposed = u.dx == 0 && v.dy == 0 && fit_axis(&layer->u, u.at, u.dy, box.y1, box.y2) &&
		fit_axis(&layer->v, v.at, v.dx, box.x1, box.x2);
	return layer->transposed;
}

// A shading, with what it points to.
struct shaded_primitive {
	struct sgl_shading shading;
	struct sgl_corner corners[3];
	float varyings[];
};

static const struct sgl_shading *keep_shading(
	struct sgl_context *gl, const struct sgl_corner corners[3]) {
	const struct sgl_state *state = &gl->state;
	int count = state->program->varying_count;
	struct shaded_primitive *kept =
		sgl_arena_take(&gl->frame.layers, sizeof(*kept) + 3 * count * sizeof(float));
	if (kept == NULL) {
		return NULL;
	}
	for (int i = 0; i < 3; i++) {
		kept->corners[i] = corners[i];
		kept->corners[i].varyings =
			memcpy(kept->varyings + i * count, corners[i].varyings, count * sizeof(float));
	}
	struct sgl_shading *shading = &kept->shading;
	shading->fragment = state->program->fragment;
	memcpy(shading->uniforms, state->uniforms, sizeof(shading->uniforms));
	memcpy(shading->samplers, state->samplers, sizeof(shading->samplers));
	shading->corners = kept->corners;
	shading->varying_count = count;
	return shading;
}

static bool pick_shader(
	struct sgl_context *gl, struct sgl_layer *layer, const struct sgl_corner corners[3]) {
	const struct sgl_state *state = &gl->state;
	enum sgl_idiom idiom = state->program->idiom;
	if (idiom == SGL_IDIOM_SOLID) {
		sgl_layer_set_color(layer, state->uniforms);
		return true;
	}
	if (idiom == SGL_IDIOM_TEXTURE && layer->edges == NULL && fit_axes(layer, corners)) {
		sgl_layer_set_texture(layer, &state->samplers[0], state->uniforms[0]);
		return true;
	}
	layer->kernel = SGL_KERNEL_SHADE;
	layer->shading = keep_shading(gl, corners);
	return layer->shading != NULL;
}

static bool add_pieces(struct sgl_context *gl, const struct sgl_layer *layer) {
	struct sgl_frame *frame = &gl->frame;
	const struct sgl_box *scissor = gl->state.scissor ? gl->state.scissor : &layer->bounds;
	size_t count = gl->state.scissor ? gl->state.scissor_count : 1;
	struct sgl_piece *piece = sgl_array_reserve(&frame->pieces, count, sizeof(*piece));
	if (piece == NULL) {
		return false;
	}
	int64_t area = 0;
	for (size_t i = 0; i < count; i++) {
		struct sgl_box box = sgl_box_intersect(scissor[i], layer->bounds);
		if (!sgl_box_empty(box)) {
			frame->extents = frame->pieces.count++ ? sgl_box_enclose(frame->extents, box) : box;
			*piece++ = (struct sgl_piece){box, layer};
			area += sgl_box_area(box);
		}
	}
	frame->area += area;
	frame->transposed_area += layer->transposed ? area : 0;
	frame->plain_area += sgl_layer_is_plain(layer) ? area : 0;
	frame->work += (double)area * sgl_layer_cost(layer, gl->level);
	return true;
}

bool sgl_record_primitive(
	struct sgl_context *gl, const struct sgl_corner corners[3], bool rectangle) {
	struct sgl_box target = {0, 0, gl->target.width, gl->target.height};
	struct sgl_box bounds = sgl_box_intersect(
		sgl_triangle_bounds(corners, 0), sgl_box_intersect(gl->state.viewport, target));
	if (sgl_box_empty(bounds) || sgl_double_area(corners) == 0) {
		return true;
	}
	struct sgl_layer *layer = sgl_arena_take(&gl->frame.layers, sizeof(*layer));
	if (layer == NULL) {
		return false;
	}
	*layer = (struct sgl_layer){
		.blend = gl->state.blend == SGL_BLEND_OVER,
		.full_rate = gl->state.full_rate,
		.bounds = bounds,
	};
	if (!rectangle) {
		struct sgl_edge *edges = sgl_arena_take(&gl->frame.layers, 3 * sizeof(*edges));
		if (edges == NULL) {
			return false;
		}
		sgl_triangle_edges(edges, corners, 0, 0);
		layer->edges = edges;
	}
	return pick_shader(gl, layer, corners) && add_pieces(gl, layer);
}

void sgl_draw_boxes(struct sgl_context *gl, sgl_box_shader *shader, const void *data) {
	struct sgl_layer *layer = sgl_arena_take(&gl->frame.layers, sizeof(*layer));
	if (layer) {
		*layer = (struct sgl_layer){SGL_KERNEL_BOX_SHADER,
			.bounds = {0, 0, gl->target.width, gl->target.height}, .box_shader = shader,
			.box_shader_data = data};
	}
	if (layer == NULL || !add_pieces(gl, layer)) {
		gl->out_of_memory = true;
	}
}
