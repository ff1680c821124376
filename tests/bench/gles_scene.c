#include "bench/gles_scene.h"
#include "support/expect.h"
#include <string.h>
#ifdef WITH_SOFTGL
#include <softgl/gl.h>
#else
#include <GLES2/gl2.h>

#include <GLES2/gl2ext.h>
#endif

GLuint gles_upload(const struct sgl_image *image) {
	GLuint texture;
	glGenTextures(1, &texture);
	glBindTexture(GL_TEXTURE_2D, texture);
	glTexImage2D(GL_TEXTURE_2D, 0, GL_BGRA_EXT, image->width, image->height, 0, GL_BGRA_EXT,
		GL_UNSIGNED_BYTE, image->data);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
	glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
	return texture;
}

GLuint *gles_scene_load(const struct scene *scene) {
	GLuint *textures = calloc(scene->surface_count, sizeof(*textures));
	expect(textures);
	for (int i = 0; i < scene->surface_count; i++) {
		textures[i] = gles_upload(&scene->surfaces[i].source.image);
	}
	glViewport(0, 0, scene->width, scene->height);
	glEnableVertexAttribArray(0);
	glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
	return textures;
}

// Two triangles for each box of the clip, as wlroots' GLES2 renderer draws.
static void draw_surface(const struct scene *scene, const struct surface *surface, float top) {
	int count;
	const pixman_box32_t *boxes = pixman_region32_rectangles(&surface->clip, &count);
	if (count == 0) {
		return;
	}
	float corners[count * 6][4];
	for (int i = 0; i < count * 6; i++) {
		int corner = i % 6 < 3 ? i % 6 : i % 6 - 2;
		float x = corner % 2 ? boxes[i / 6].x2 : boxes[i / 6].x1,
			  y = corner / 2 ? boxes[i / 6].y2 : boxes[i / 6].y1;
		float u = (x - surface->box.x) / surface->box.width,
			  v = (y - surface->box.y) / surface->box.height;
		bool turned = surface->transform == WL_OUTPUT_TRANSFORM_90;
		memcpy(corners[i],
			(float[]){2 * x / scene->width - 1, top * (1 - 2 * y / scene->height),
				turned ? 1 - v : u, turned ? u : v},
			sizeof(corners[i]));
	}
	(surface->blend ? glEnable : glDisable)(GL_BLEND);
	glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, corners);
	glDrawArrays(GL_TRIANGLES, 0, count * 6);
}

void gles_scene_draw(const struct scene *scene, const GLuint *textures, GLuint program, float top) {
	for (int i = 0; i < scene->surface_count; i++) {
		glBindTexture(GL_TEXTURE_2D, textures[i]);
		glUniform1f(glGetUniformLocation(program, "opacity"), scene->surfaces[i].opacity);
		draw_surface(scene, &scene->surfaces[i], top);
	}
	glFinish();
	expect(glGetError() == GL_NO_ERROR);
}

void gles_scene_unload(GLuint *textures, int count) {
	glDeleteTextures(count, textures);
	free(textures);
}
