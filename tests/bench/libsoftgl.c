// Uses only what libsoftgl installs, and is linked to the shared library.
#include "bench/contender.h"
#include "bench/gles_scene.h"
#include "softgl/corner_shader.h"
#include "support/expect.h"
#include <softgl/fragment.h>
#include <softgl/gl.h>

struct libsoftgl {
	struct contender base;
	struct sgl_gl *context;
	GLuint program;
	GLuint *textures;
	int texture_count;
};

SGL_FRAGMENT_SHADER(paint) {
	struct sgl_vec4 color = sgl_texture_2d(in, 0, in->varyings[0], in->varyings[1]);
	float opacity = *(const float *)in->uniforms;
	return sgl_rgba(color.r * opacity, color.g * opacity, color.b * opacity, color.a * opacity);
}

static void load(struct contender *contender, const struct scene *scene) {
	struct libsoftgl *gl = (struct libsoftgl *)contender;
	sglSetTarget(&scene->targets[0].image);
	gl->textures = gles_scene_load(scene);
	gl->texture_count = scene->surface_count;
}

static void draw(struct contender *contender, const struct scene *scene, int target) {
	struct libsoftgl *gl = (struct libsoftgl *)contender;
	sglSetTarget(&scene->targets[target].image);
	gles_scene_draw(scene, gl->textures, gl->program, 1);
}

static void unload(struct contender *contender) {
	struct libsoftgl *gl = (struct libsoftgl *)contender;
	gles_scene_unload(gl->textures, gl->texture_count);
}

static void destroy(struct contender *contender) {
	sglDestroyContext(((struct libsoftgl *)contender)->context);
	free(contender);
}

__attribute__((visibility("default"))) struct contender *contender_libsoftgl(const char *simd) {
	static const struct sgl_name uniforms[] = {{"opacity", 0}, {0}};
	struct libsoftgl *gl = malloc(sizeof(*gl));
	expect(gl);
	*gl = (struct libsoftgl){
		.base = {.load = load, .draw = draw, .unload = unload, .destroy = destroy},
		.context = sglCreateContext(&(struct sgl_options){.simd = simd})};
	expect(gl->context);
	gl->program = sglCreateProgram(&(struct sgl_program){place_corners, paint, .varying_count = 2,
		.idiom = SGL_IDIOM_TEXTURE, .uniform_size = sizeof(float), .uniform_names = uniforms});
	glUseProgram(gl->program);
	return &gl->base;
}
