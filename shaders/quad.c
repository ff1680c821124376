#include "shaders/quad.h"
#include "softgl/rect/cell.h"
#include <math.h>

struct corner {
	float position[2], texel[2];
};

void quad_vertices(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	const float *size = uniforms + QUAD_TARGET_SIZE;
	for (int i = 0; i < count; i++) {
		const float *position =
			attributes[QUAD_POSITION].data + i * attributes[QUAD_POSITION].stride;
		const float *texel = attributes[QUAD_TEXEL].data + i * attributes[QUAD_TEXEL].stride;
		for (int axis = 0; axis < 2; axis++) {
			vertices[i].position[axis] = (2 * position[axis] - size[axis]) / size[axis];
			vertices[i].varyings[axis] = texel[axis];
		}
		vertices[i].position[2] = 0;
		vertices[i].position[3] = 1;
	}
}

// Multiplying first keeps the texels of an unscaled texture exact.
static float texel_at(double start, double length, bool mirror, double offset, int side) {
	return (float)(start + (mirror ? side - offset : offset) * length / side);
}

// `x` and `y` count from the box's corner.
static void find_texel(float texel[2], const struct quad *quad, double x, double y) {
	// From the box to the texture: x and y change places first, then u and v are mirrored.
	static const struct {
		bool swap, mirror_u, mirror_v;
	} orientations[8] = {
		{0, 0, 0}, {1, 1, 0}, {0, 1, 1}, {1, 0, 1}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {1, 1, 1}};
	bool swap = orientations[quad->transform].swap;
	texel[0] = texel_at(quad->u, quad->u_length, orientations[quad->transform].mirror_u,
		swap ? y : x, swap ? quad->height : quad->width);
	texel[1] = texel_at(quad->v, quad->v_length, orientations[quad->transform].mirror_v,
		swap ? x : y, swap ? quad->width : quad->height);
}

// The box is cut to the target here, in double precision: a client can make it far larger than
// a float can place to the pixel.
static double cut(int start, int length, bool far_side, int limit) {
	double position = far_side ? (double)start + length : start;
	return position < 0 ? 0 : position > limit ? limit : position;
}

struct sgl_box quad_bounds(const struct quad *quad, int width, int height) {
	int x1 = (int)cut(quad->x, quad->width, false, width);
	int x2 = (int)cut(quad->x, quad->width, true, width);
	int y1 = (int)cut(quad->y, quad->height, false, height);
	int y2 = (int)cut(quad->y, quad->height, true, height);
	return (struct sgl_box){sgl_min(x1, x2), sgl_min(y1, y2), sgl_max(x1, x2), sgl_max(y1, y2)};
}

static int texel_index(float position, int size) {
	return (int)fminf(fmaxf(position, 0), (float)size - 1);
}

// The filter reaches half a texel past the box's corners.
struct sgl_box quad_texels(
	const struct quad *quad, struct sgl_box box, const struct sgl_image *texture) {
	float a[2], b[2];
	find_texel(a, quad, (double)box.x1 - quad->x, (double)box.y1 - quad->y);
	find_texel(b, quad, (double)box.x2 - quad->x, (double)box.y2 - quad->y);
	return (struct sgl_box){
		texel_index(fminf(a[0], b[0]) - 0.5F, texture->width),
		texel_index(fminf(a[1], b[1]) - 0.5F, texture->height),
		texel_index(fmaxf(a[0], b[0]) + 0.5F, texture->width) + 1,
		texel_index(fmaxf(a[1], b[1]) + 0.5F, texture->height) + 1,
	};
}

void quad_draw(struct sgl_context *gl, const struct shaders *shaders, const struct quad *quad,
	const struct sgl_image *texture, const struct sgl_image *target) {
	struct corner corners[4];
	for (int i = 0; i < 4; i++) {
		double x = cut(quad->x, quad->width, i % 2, target->width);
		double y = cut(quad->y, quad->height, i / 2, target->height);
		corners[i].position[0] = (float)x;
		corners[i].position[1] = (float)y;
		find_texel(corners[i].texel, quad, x - quad->x, y - quad->y);
	}

	if (texture) {
		sgl_bind_texture(gl, 0, &(struct sgl_sampler){*texture, quad->filter});
	}
	sgl_use_program(gl, texture ? shaders->surface : shaders->solid);
	sgl_uniforms(gl, QUAD_COLOR, 4, quad->color);
	sgl_uniforms(gl, QUAD_TARGET_SIZE, 2, (float[]){target->width, target->height});
	sgl_blend(gl, quad->blend);
	sgl_full_rate(gl, quad->full_rate);
	int stride = sizeof(*corners) / sizeof(float);
	sgl_vertex_array(gl, QUAD_POSITION, (struct sgl_vertex_array){corners->position, stride});
	sgl_vertex_array(gl, QUAD_TEXEL, (struct sgl_vertex_array){corners->texel, stride});
	sgl_draw_arrays(gl, SGL_TRIANGLE_STRIP, 0, 4);
}
