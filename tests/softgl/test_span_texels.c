// Sampling a whole span at once gives exactly what sampling each vector does.
#include "softgl/fragment.h"
#include "softgl/rig.h"
#include "support/random.h"

enum {
	SIDE = 160,
	ROUNDS = 200,
};
static const uint32_t agreed = 0xff000000, agreed_by_span = 0xff00ff00;

static void place(const struct sgl_vertex_array *attributes, const float *uniforms,
	struct sgl_vertex *vertices, int count) {
	for (int i = 0; i < count; i++) {
		memcpy(vertices[i].position, sgl_attribute(attributes, 0, i), 4 * sizeof(float));
		memcpy(vertices[i].varyings, sgl_attribute(attributes, 1, i), 3 * sizeof(float));
	}
}

SGL_INLINE vi32 differs(const struct sgl_fragment *in, vf32 s, vf32 t, float bias) {
	const struct sgl_mipmap *texture = sgl_unit(in, 0, SGL_TEXTURE_2D);
	return sgl_sample(in, texture, s, t, 0, bias) != sgl_look_up(texture, s, t, 0, bias);
}

// Red where they differ, and green where the span was sampled. The later look-ups are like the
// first but for their bias, their varyings, or the coordinates of some pixels.
SGL_FRAGMENT_SHADER(compare) {
	vf32 s = in->varyings[1], t = in->varyings[2];
	vi32 wrong = differs(in, s, t, 0.25F);
	wrong |= differs(in, s, t, 1) | differs(in, in->varyings[0], s, 0.25F);
	wrong |= differs(in, v_if(v_fract(in->x / 32) > 0.5F, -s, s), t, 0.25F);
	return sgl_rgba(v_if(wrong, 1, 0), in->texels->s ? 1 : 0, 0, 1);
}

static void choose_texture(struct random *random) {
	static const GLint filters[] = {
		GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR};
	static const GLint wraps[] = {GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
	static uint32_t texels[128 * 128];
	int width = 1 << random_int(random, 0, 7), height = 1 << random_int(random, 0, 7);
	image_fill_junk(&(struct sgl_image){texels, width * 4, width, height, SGL_ARGB8888}, random);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
	glGenerateMipmap(GL_TEXTURE_2D);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filters[random_int(random, 0, 3)]);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[random_int(random, 0, 2)]);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[random_int(random, 0, 2)]);
}

// In perspective, so that the level of detail changes across the picture.
static void cover_target(struct random *random) {
	vec4 corners[3] = {{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}};
	float places[3][3];
	double range = 0.1 * (1 << random_int(random, 0, 12));
	for (int i = 0; i < 3; i++) {
		glm_vec4_scale(corners[i], (float)random_real(random, 1, 8), corners[i]);
		for (int j = 0; j < 3; j++) {
			places[i][j] = (float)random_real(random, -range, range);
		}
	}
	rig_array(0, 4, corners);
	rig_array(1, 3, places);
	glDrawArrays(GL_TRIANGLES, 0, 3);
}

int main(void) {
	const int skipped = 77, level = LANES / 8;
	if ((int)sgl_level_best() < level) {
		return skipped;
	}
	struct rig rig = rig_open(level, SIDE, SIDE, (struct sgl_options){0});
	glUseProgram(sglCreateProgram(&(struct sgl_program){place, compare, .varying_count = 3}));
	int by_span = 0;
	for (int seed = 0; seed < ROUNDS; seed++) {
		struct random random = {seed};
		choose_texture(&random);
		cover_target(&random);
		int count = rig_count(&rig, agreed_by_span);
		expect_that(count + rig_count(&rig, agreed) == SIDE * SIDE, "seed %d", seed);
		by_span += count;
	}
	expect(by_span > ROUNDS * SIDE * SIDE / 3);
	rig_close(&rig);
	return 0;
}
