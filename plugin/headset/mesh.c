#include "headset/mesh.h"
#include "softgl/rect/reduced.h"
#include <assert.h>
#include <stdlib.h>

struct sgl_box mesh_box(const struct mesh *mesh, struct sgl_box panel) {
	return mesh->options.ratio > 0 ? sgl_reduced_box(mesh->options.ratio, panel) : panel;
}

struct corners mesh_rays(const struct mesh *mesh, int column, int row) {
	float *first = mesh->rays + (ptrdiff_t)(row - mesh->blocks.y1) * 2 * CHANNELS * mesh->stride +
		(column - mesh->blocks.x1);
	struct corners rays;
	for (int channel = 0; channel < CHANNELS; channel++) {
		rays.x[channel] = first + 2 * channel * mesh->stride;
		rays.y[channel] = rays.x[channel] + mesh->stride;
	}
	return rays;
}

static struct point point_at(const struct mesh *mesh, const struct optics *optics, int x, int y) {
	double ratio = mesh->options.ratio;
	struct point centre = {x + 0.5, y + 0.5};
	return optics_to_lens(
		optics, ratio > 0 ? (struct point){centre.x / ratio - 1, centre.y / ratio - 1} : centre);
}

static void trace_row(struct mesh *mesh, const struct optics *optics, int row) {
	struct corners rays = mesh_rays(mesh, mesh->blocks.x1, row);
	for (int i = 0; i <= sgl_box_width(mesh->blocks); i++) {
		struct point point = point_at(mesh, optics, (mesh->blocks.x1 + i) * BLOCK, row * BLOCK);
		for (int channel = 0; channel < CHANNELS; channel++) {
			struct point ray = lens_ray(
				&optics->lens, mesh->options.color_correction ? channel : SGL_GREEN, point);
			rays.x[channel][i] = (float)ray.x;
			rays.y[channel][i] = (float)ray.y;
		}
	}
}

// The reduced image's margin lies beyond the panel, and must not darken the panel's edge.
static bool is_lit(const struct mesh *mesh, const struct optics *optics, int x, int y) {
	struct point point = point_at(mesh, optics, x, y);
	const double edge = 1e-6;
	point.x = point.x < edge ? edge : point.x > 1 - edge ? 1 - edge : point.x;
	point.y = point.y < edge ? edge : point.y > 1 - edge ? 1 - edge : point.y;
	return lens_shows(&optics->lens, point);
}

// The first lit pixel on the way from `start` to `end`, which is left out; or else `end`.
static int find_lit(
	const struct mesh *mesh, const struct optics *optics, int start, int end, int y) {
	int step = start < end ? 1 : -1, x = start;
	while ((end - x) * step > BLOCK && !is_lit(mesh, optics, x + step * BLOCK, y)) {
		x += step * BLOCK;
	}
	while (x != end && !is_lit(mesh, optics, x, y)) {
		x += step;
	}
	return x;
}

static struct span lit_span(const struct mesh *mesh, const struct optics *optics, int y) {
	struct span span = {mesh->pixels.x1, mesh->pixels.x2};
	if (mesh->options.mask) {
		span.x1 = find_lit(mesh, optics, span.x1, span.x2, y);
		span.x2 = find_lit(mesh, optics, span.x2 - 1, span.x1 - 1, y) + 1;
	}
	return span;
}

bool mesh_update(struct mesh *mesh, const struct optics *optics, struct mesh_options options) {
	if (mesh->rays && mesh->options.ratio == options.ratio && mesh->options.mask == options.mask &&
		mesh->options.color_correction == options.color_correction) {
		return true;
	}
	mesh_finish(mesh);
	*mesh = (struct mesh){.options = options};
	mesh->pixels = mesh_box(mesh, optics->box);
	assert(sgl_box_height(mesh->pixels) > 0);
	mesh->blocks = blocks_around(mesh->pixels);
	mesh->stride = sgl_box_width(mesh->blocks) + 1;
	size_t arrays = (size_t)(sgl_box_height(mesh->blocks) + 1) * 2 * CHANNELS;
	mesh->rays = calloc(arrays * mesh->stride + SGL_GROUP, sizeof(*mesh->rays));
	mesh->lit = calloc(sgl_box_height(mesh->pixels), sizeof(*mesh->lit));
	if (mesh->rays == NULL || mesh->lit == NULL) {
		mesh_finish(mesh);
		return false;
	}
	for (int row = mesh->blocks.y1; row <= mesh->blocks.y2; row++) {
		trace_row(mesh, optics, row);
	}
	for (int y = mesh->pixels.y1; y < mesh->pixels.y2; y++) {
		mesh->lit[y - mesh->pixels.y1] = lit_span(mesh, optics, y);
	}
	return true;
}

void mesh_finish(struct mesh *mesh) {
	free(mesh->rays);
	free(mesh->lit);
	free(mesh->triangles);
	mesh->rays = mesh->triangles = NULL;
	mesh->lit = NULL;
}
