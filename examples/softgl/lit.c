#include "lit.h"
#include <softgl/fragment.h>

// Where the varyings begin. Both are in the eye's space.
enum {
	POSITION = 0,
	NORMAL = 3,
	VARYING_COUNT = 6
};

static void place(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	const struct lit_uniforms *u = (const void *)uniforms;
	for (int i = 0; i < count; i++) {
		const float *normal = sgl_attribute(attributes, 1, i);
		float position[4];
		sgl_transform(position, 4, u->model_view, sgl_attribute(attributes, 0, i));
		sgl_transform(vertices[i].position, 4, u->projection, position);
		memcpy(vertices[i].varyings + POSITION, position, sizeof(vec3));
		sgl_transform(vertices[i].varyings + NORMAL, 3, u->model_view,
			(vec4){normal[0], normal[1], normal[2], 0});
	}
}

SGL_FRAGMENT_SHADER(light) {
	const struct lit_uniforms *u = in->uniforms;
	struct sgl_vec3 normal = sgl_normalize(sgl_vec3_at(in->varyings + NORMAL));
	normal = sgl_scale(normal, v_if(in->front_facing, 1, -1));
	struct sgl_vec3 from_eye = sgl_normalize(sgl_vec3_at(in->varyings + POSITION));
	struct sgl_vec3 to_lamp = sgl_vec3_of((vec3){0.48F, 0.6F, 0.64F});
	struct sgl_vec3 halfway = sgl_normalize(sgl_subtract(to_lamp, from_eye));

	vf32 diffuse = 0.15F + 0.85F * v_clamp(sgl_dot(normal, to_lamp), 0, 1);
	vf32 shine = 0.4F * v_pow(sgl_dot(normal, halfway), 40);
	return sgl_rgba(u->color[0] * diffuse + shine, u->color[1] * diffuse + shine,
		u->color[2] * diffuse + shine, 1);
}

const struct sgl_program SGL_AT_LEVEL(lit_program) = {
	.vertex = place,
	.fragment = light,
	.varying_count = VARYING_COUNT,
	.uniform_size = sizeof(struct lit_uniforms),
};
