#include "stereo_scene.h"
#include "screen.h"
#include "stereo_shaders.h"

static void attach_views(const struct stereo_scene *scene, GLenum attachment, GLenum format) {
	GLuint texture;
	glGenTextures(1, &texture);
	glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
	glTexStorage3DEXT(GL_TEXTURE_2D_ARRAY, 1, format, scene->side, scene->side, 2);
	glFramebufferTextureMultisampleMultiviewOVR(
		GL_FRAMEBUFFER, attachment, texture, 0, scene->samples, 0, 2);
}

void stereo_scene_init(struct stereo_scene *scene) {
	scene->marble = sglCreateProgram(SGL_PICK(marble_program));
	scene->copy = sglCreateProgram(SGL_PICK(copy_program));
	sglSetTarget(&scene->screen);
	glEnableVertexAttribArray(0);
	if (scene->mode != STEREO_MULTIVIEW) {
		return;
	}
	glGenFramebuffers(1, &scene->framebuffer);
	glBindFramebuffer(GL_FRAMEBUFFER, scene->framebuffer);
	attach_views(scene, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT16);
	attach_views(scene, GL_COLOR_ATTACHMENT0, GL_RGB8_OES);
	glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
	glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
	glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
	glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void use(GLuint program, const struct stereo_uniforms *uniforms) {
	glUseProgram(program);
	glUniform1fv(0, sizeof(*uniforms) / sizeof(float), (const float *)uniforms);
}

static void draw_viewport(GLuint program, const struct stereo_uniforms *uniforms) {
	use(program, uniforms);
	glVertexAttribPointer(0, 2, GL_BYTE, GL_FALSE, 0, (GLbyte[]){-1, -1, 1, -1, -1, 1, 1, 1});
	glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static void draw_box(vec3 centre, vec3 reach) {
	static const GLubyte strip[] = {6, 7, 4, 5, 1, 7, 3, 6, 2, 4, 0, 1, 2, 3};
	vec3 corners[8];
	for (int i = 0; i < 8 * 3; i++) {
		int corner = i / 3, axis = i % 3;
		corners[corner][axis] = centre[axis] + (corner >> axis & 1 ? reach[axis] : -reach[axis]);
	}
	glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, corners);
	glDrawElements(GL_TRIANGLE_STRIP, sizeof(strip), GL_UNSIGNED_BYTE, strip);
}

static void draw_room(const struct stereo_scene *scene, const struct stereo_uniforms *uniforms) {
	use(scene->marble, uniforms);
	draw_box((vec3){0, 1, 0}, (vec3){9, 2.6F, 9});
	for (int i = 0; i < 9; i++) {
		float angle = (float)i * 2 * GLM_PIf / 9;
		draw_box((vec3){4 * cosf(angle), 1, 4 * sinf(angle)}, (vec3){0.3F, 3, 0.3F});
	}
}

static void aim_cameras(struct stereo_uniforms *uniforms) {
	for (int view = 0; view < 2; view++) {
		vec4 *camera = uniforms->cameras[view];
		glm_perspective(GLM_PI_2f, 1, 0.1F, 30, camera);
		glm_translate_x(camera, view ? -0.032F : 0.032F);
		glm_rotate_y(camera, uniforms->seconds * 0.1F, camera);
	}
}

// A target has one gaze, so each eye's half of the screen is a target of its own.
static void draw_foveated(const struct stereo_scene *scene, struct stereo_uniforms *uniforms) {
	float centre = (float)scene->side / 2;
	glViewport(0, 0, scene->side, scene->side);
	for (int eye = 0; eye < 2; eye++) {
		const struct sgl_image half = screen_square(&scene->screen, eye * scene->side, scene->side);
		sglSetTarget(&half);
		sglFoveate(&(struct sgl_foveation){{centre, centre, .radius = centre * (float)scene->ratio},
			scene->ratio, .stencil = scene->stencil, .highlight = scene->red});
		glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
		uniforms->first_view = (float)eye;
		draw_room(scene, uniforms);
	}
}

static void draw_sharp(const struct stereo_scene *scene, struct stereo_uniforms *uniforms) {
	glBindFramebuffer(GL_FRAMEBUFFER, scene->framebuffer);
	glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
	if (scene->mode == STEREO_MULTIVIEW) {
		glViewport(0, 0, scene->side, scene->side);
		draw_room(scene, uniforms);
		glBindFramebuffer(GL_FRAMEBUFFER, 0);
		glDisable(GL_DEPTH_TEST);
	}
	for (int eye = 0; eye < 2; eye++) {
		glViewport(eye * scene->side, 0, scene->side, scene->side);
		uniforms->first_view = (float)eye;
		if (scene->mode == STEREO_REGULAR) {
			draw_room(scene, uniforms);
		} else {
			draw_viewport(scene->copy, uniforms);
		}
	}
}

void stereo_scene_draw(const struct stereo_scene *scene, float seconds) {
	struct stereo_uniforms uniforms = {.seconds = seconds, .octaves = (float)scene->octaves};
	aim_cameras(&uniforms);
	glEnable(GL_DEPTH_TEST);
	if (scene->mode == STEREO_FOVEATED) {
		draw_foveated(scene, &uniforms);
	} else {
		draw_sharp(scene, &uniforms);
	}
	glFinish();
}
