#include "softgl/fragment.h"
#include "softgl/programs.h"

// Where the varyings begin, in programs that have both.
enum {
	COLOR = 0,
	PLACE = 4
};

SGL_INLINE void transform(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count, bool colored, bool placed) {
	const struct program_uniforms *u = (const void *)uniforms;
	// The second view is the first one mirrored.
	float mirror = *sgl_attribute(attributes, SGL_VIEW_ID, 0) == 1 ? -1 : 1;
	for (int i = 0; i < count; i++) {
		float *position = vertices[i].position;
		sgl_transform(position, 4, u->matrix, sgl_attribute(attributes, 0, i));
		position[0] = position[0] * mirror + u->jitter[0] * position[3];
		position[1] += u->jitter[1] * position[3];
		for (int j = 0; colored && j < 4; j++) {
			vertices[i].varyings[COLOR + j] = sgl_attribute(attributes, 1, i)[j] * u->tint[j];
		}
		if (placed) {
			memcpy(vertices[i].varyings + (colored ? PLACE : 0), sgl_attribute(attributes, 2, i),
				sizeof(vec3));
			vertices[i].point_size = sgl_attribute(attributes, 2, i)[3];
		}
	}
}

#define VERTEX_SHADER(name, colored, placed) \
	static void name(const struct sgl_vertex_array *attributes, const float *uniforms, \
		struct sgl_vertex *vertices, int count) { \
		transform(attributes, uniforms, vertices, count, colored, placed); \
	}
VERTEX_SHADER(colored, true, false)
VERTEX_SHADER(placed, false, true)
VERTEX_SHADER(both, true, true)

SGL_FRAGMENT_SHADER(color) {
	return sgl_rgba(in->varyings[0], in->varyings[1], in->varyings[2], in->varyings[3]);
}

SGL_FRAGMENT_SHADER(lattice) {
	sgl_discard(in, v_sin(3 * in->varyings[PLACE]) * v_sin(3 * in->varyings[PLACE + 1]) > 0.2F);
	return color_body(in);
}

SGL_FRAGMENT_SHADER(builtins) {
	return sgl_rgba(
		(in->x + 2 * in->y) / 512, in->z, in->inverse_w / 2, v_if(in->front_facing, 1, 0.5));
}

SGL_FRAGMENT_SHADER(derivatives) {
	vf32 s = in->varyings[0] / 2, t = in->varyings[1] / 2;
	return sgl_rgba(sgl_dfdx(in, s) + 0.5F, sgl_dfdx(in, t) + 0.5F, sgl_dfdy(in, s) + 0.5F,
		sgl_dfdy(in, t) + 0.5F);
}

SGL_FRAGMENT_SHADER(point) {
	return sgl_rgba(in->point_s, in->point_t, in->varyings[2], in->varyings[3]);
}

SGL_FRAGMENT_SHADER(texture) {
	const struct program_uniforms *u = in->uniforms;
	return sgl_texture_2d_bias(in, (int)u->picture, in->varyings[0], in->varyings[1], u->jitter[2]);
}

SGL_FRAGMENT_SHADER(cube) {
	const struct program_uniforms *u = in->uniforms;
	return sgl_texture_cube(in, (int)u->picture, sgl_vec3_at(in->varyings));
}

#define UNIFORMS .uniform_size = sizeof(struct program_uniforms)

const struct sgl_program SGL_AT_LEVEL(c_programs)[PROGRAM_COUNT] = {
	[PROGRAM_COLOR] = {colored, color, 4, UNIFORMS},
	[PROGRAM_DISCARD] = {both, lattice, 7, UNIFORMS, .discards = true},
	[PROGRAM_BUILTINS] = {colored, builtins, 0, UNIFORMS},
	[PROGRAM_DERIVATIVES] = {placed, derivatives, 2, UNIFORMS, .derivatives = true},
	[PROGRAM_POINT] = {both, point, 7, UNIFORMS},
	[PROGRAM_TEXTURE] = {placed, texture, 2, UNIFORMS},
	[PROGRAM_FLOOR] = {placed, texture, 2, UNIFORMS},
	[PROGRAM_CUBE] = {placed, cube, 3, UNIFORMS},
};
