#include "stereo_shaders.h"
#include <softgl/fragment.h>

static void place_in_world(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	const struct stereo_uniforms *u = (const void *)uniforms;
	int view = (int)(u->first_view + *sgl_attribute(attributes, SGL_VIEW_ID, 0));
	for (int i = 0; i < count; i++) {
		sgl_transform(vertices[i].position, 4, u->cameras[view], sgl_attribute(attributes, 0, i));
		memcpy(vertices[i].varyings, sgl_attribute(attributes, 0, i), sizeof(vec3));
	}
}

// Expensive on purpose: each octave bends space by the one before.
SGL_FRAGMENT_SHADER(marble) {
	const struct stereo_uniforms *u = in->uniforms;
	struct sgl_vec3 at = sgl_vec3_at(in->varyings), bent = at;
	for (int octave = 1; octave <= (int)u->octaves; octave++) {
		float frequency = 0.9F * (float)octave, phase = u->seconds * 0.3F + (float)octave;
		struct sgl_vec3 wave = {v_sin(bent.y * frequency + phase),
			v_sin(bent.z * frequency + phase), v_sin(bent.x * frequency + phase)};
		bent = sgl_add(bent, sgl_scale(wave, v_float(0.35F / frequency)));
	}
	vf32 vein = v_pow(v_abs(v_sin(2 * (bent.x + bent.y + bent.z))), 0.4F);
	vf32 light = v_exp2(-0.012F * sgl_dot(at, at));
	return sgl_rgba(light * (0.1F + 0.85F * vein), light * (0.25F + 0.65F * vein),
		light * (0.35F + 0.45F * vein), 1);
}

static void place_at_near_plane(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	for (int i = 0; i < count; i++) {
		const float *corner = sgl_attribute(attributes, 0, i);
		memcpy(vertices[i].position, (vec4){corner[0], corner[1], -1, 1}, sizeof(vec4));
		memcpy(vertices[i].varyings, corner, sizeof(vec2));
	}
}

// Shows an eye's layer of the multiview texture.
SGL_FRAGMENT_SHADER(copy) {
	const struct stereo_uniforms *u = in->uniforms;
	return sgl_texture_array(
		in, 0, in->varyings[0] / 2 + 0.5F, in->varyings[1] / 2 + 0.5F, (int)u->first_view);
}

const struct sgl_program SGL_AT_LEVEL(marble_program) = {
	place_in_world, marble, .varying_count = 3, .uniform_size = sizeof(struct stereo_uniforms)};
const struct sgl_program SGL_AT_LEVEL(copy_program) = {
	place_at_near_plane, copy, .varying_count = 2, .uniform_size = sizeof(struct stereo_uniforms)};
