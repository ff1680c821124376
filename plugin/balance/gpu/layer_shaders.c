#include "balance/gpu/layer_shaders.h"
#include "glsl.h"
#include <stdlib.h>

static const struct gpu_program solid_program = {GLSL_QUAD, GLSL_AXIS GLSL_FINISH GLSL_SOLID},
								surface_program = {GLSL_QUAD, GLSL_AXIS GLSL_FINISH GLSL_SURFACE},
								reduce_program = {GLSL_QUAD, GLSL_AXIS GLSL_FINISH GLSL_REDUCE},
								merge_program = {GLSL_QUAD, GLSL_AXIS GLSL_MERGE};

// As axis.glsl names them.
struct uniforms {
	float origins[2][4], steps[2][4];
	float limits[4];
	float first[2], opacity, transposed;
	float filter[4];
	float disc[4];
};

void quads_add(struct quads *quads, struct sgl_box box, int shift_x, int shift_y) {
	float *vertex = sgl_array_reserve(&quads->vertices, 6 * 4, sizeof(float));
	if (vertex == NULL) {
		quads->out_of_memory = true;
		return;
	}
	struct sgl_box shaded = {
		box.x1 + shift_x, box.y1 + shift_y, box.x2 + shift_x, box.y2 + shift_y};
	quads->extents = quads->vertices.count ? sgl_box_enclose(quads->extents, shaded) : shaded;
	quads->vertices.count += 6 * 4;
	for (const char *corner = "012213"; *corner; corner++, vertex += 4) {
		vertex[0] = (float)(*corner & 1 ? box.x2 : box.x1);
		vertex[1] = (float)(*corner & 2 ? box.y2 : box.y1);
		vertex[2] = (float)shift_x;
		vertex[3] = (float)shift_y;
	}
}

static void flush(struct gpu_commands *commands, struct quads *quads, struct gpu_draw draw) {
	draw.vertices = quads->vertices.data;
	draw.vertex_count = (int)quads->vertices.count / 4;
	draw.attribute_count = 1;
	gpu_commands_draw(commands, &draw);
	quads->vertices.count = 0;
}

// A float holds each of these parts exactly, and their products with a pixel's number fit an int.
static void split_fixed(float parts[4], int64_t value) {
	parts[0] = (float)(value >> 32);
	parts[1] = (float)(value >> 22 & 0x3ff);
	parts[2] = (float)(value >> 11 & 0x7ff);
	parts[3] = (float)(value & 0x7ff);
}

// The shader counts samples from the pixel `first`. With `pairs`, it reads the two texels around a
// sample, and otherwise the one under it.
static void set_axis(struct uniforms *uniforms, int index, const struct sgl_axis *axis, int first,
	int taps, bool pairs) {
	struct sgl_axis samples = sgl_axis_subdivide(*axis, taps);
	split_fixed(
		uniforms->origins[index], sgl_axis_at(&samples, first * taps) - (pairs ? SGL_ONE / 2 : 0));
	split_fixed(uniforms->steps[index], samples.step);
	uniforms->limits[index] = (float)axis->min;
	uniforms->limits[index + 2] = (float)axis->max;
	uniforms->first[index] = (float)first;
	uniforms->filter[index] = pairs;
}

// The first texel, and the one after the last, that the pixels from `first` to `end` may read.
static void reach(const struct sgl_axis *axis, int first, int end, int *low, int *high) {
	int64_t a = sgl_axis_at(axis, first), b = sgl_axis_at(axis, end - 1);
	int64_t margin = llabs(axis->step) / 2;
	*low = sgl_max(sgl_axis_texel(axis, (a < b ? a : b) - margin) - 1, axis->min);
	*high = sgl_min(sgl_axis_texel(axis, (a < b ? b : a) + margin) + 1, axis->max) + 1;
}

static struct uniforms sample_layer(
	const struct sgl_layer *layer, struct sgl_box box, struct gpu_texture *texture) {
	box = layer->transposed ? sgl_box_transpose(box) : box;
	texture->image = layer->sampler.image;
	reach(&layer->u, box.x1, box.x2, &texture->needed.x1, &texture->needed.x2);
	reach(&layer->v, box.y1, box.y2, &texture->needed.y1, &texture->needed.y2);

	bool reduces = layer->kernel == SGL_KERNEL_REDUCE;
	int taps = reduces ? layer->taps : 1;
	struct uniforms uniforms = {
		.opacity = layer->opacity, .transposed = layer->transposed, .filter[2] = (float)taps};
	for (int i = 0; i < 2; i++) {
		const struct sgl_axis *axis = i ? &layer->v : &layer->u;
		bool pairs =
			reduces ? llabs(axis->step / taps) > SGL_ONE : layer->kernel == SGL_KERNEL_BILINEAR;
		set_axis(&uniforms, i, axis, i ? box.y1 : box.x1, taps, pairs);
	}
	return uniforms;
}

void glsl_draw_layer(struct gpu_commands *commands, struct quads *quads,
	const struct sgl_layer *layer, const struct gpu_texture *texture, enum gpu_canvas canvas) {
	struct uniforms uniforms = {0};
	const struct gpu_texture front = {
		.scratch = canvas == GPU_SCRATCH ? GPU_OTHER_SCRATCH : GPU_SCRATCH};
	struct gpu_texture textures[2] = {front, front};
	struct gpu_draw draw = {.program = &solid_program,
		.canvas = canvas,
		.blend = layer->blend && canvas == GPU_TARGET ? SGL_BLEND_OVER : SGL_BLEND_NONE,
		.uniforms = (const float *)&uniforms,
		.uniform_count = offsetof(struct uniforms, disc) / sizeof(uniforms.disc),
		.textures = textures,
		.texture_count = canvas == GPU_TARGET ? 1 : 2};
	if (layer->kernel == SGL_KERNEL_FILL) {
		for (int i = 0; i < 4; i++) {
			uniforms.origins[0][i] = (float)layer->color[i] / 0xff00;
		}
	} else {
		textures[0] = *texture;
		uniforms = sample_layer(layer, quads->extents, &textures[0]);
		draw.program = layer->kernel == SGL_KERNEL_REDUCE ? &reduce_program : &surface_program;
	}
	uniforms.filter[3] = canvas == GPU_TARGET ? 0 : SGL_NEARLY_OPAQUE;
	flush(commands, quads, draw);
}

void glsl_draw_merge(
	struct gpu_commands *commands, struct quads *quads, const struct sgl_foveation *foveation) {
	const struct sgl_disc *disc = &foveation->inset;
	struct uniforms uniforms = {.disc = {disc->x, disc->y, disc->radius, disc->band},
		.filter = {0, 0, foveation->ratio == 0.5, (float)foveation->highlight}};
	struct sgl_axis axis = sgl_enlarging_axis(foveation->ratio, 0, 0);
	set_axis(&uniforms, 0, &axis, 0, 1, true);
	set_axis(&uniforms, 1, &axis, 0, 1, true);
	flush(commands, quads,
		(struct gpu_draw){.program = &merge_program,
			.blend = SGL_BLEND_OVER,
			.uniforms = (const float *)&uniforms,
			.uniform_count = sizeof(uniforms) / sizeof(uniforms.disc),
			.textures = &(struct gpu_texture){.scratch = GPU_SCRATCH},
			.texture_count = 1});
}

bool glsl_can_draw(const struct sgl_layer *layer) {
	return layer->kernel != SGL_KERNEL_BOX_SHADER && !sgl_layer_is_deep_copy(layer);
}
